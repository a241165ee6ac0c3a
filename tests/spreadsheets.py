"""Score files in the layouts that people keep, and a person who imports them."""

import io

import openpyxl

POINTS = """Date,Ana,Ben,Cy,Comment
2024-05-18,0,0,61,
2024-05-18,0,45,0,
2024-05-18,130,0,0,ended on a wild
2024-05-19,8,0,0,
2024-05-19,0,77,0,
"""
RUNNING = """Счёт в поезде;;;
;;;
Раунд;Оля;Пётр;Ян
1;0;40;0
2;95;40;0
3;95;40;310
4;95;40;505
"""
RUNNING_WINS = """date,time,wins_k,wins_m
2023-11-20,19:00,1,0
2023-11-20,19:10,1,1
2023-11-20,19:25,1,2
2023-11-27,20:00,2,2
2023-11-27,20:15,3,2
"""
OWN_HANDS = "ana\tben\tcy\n20\t0\t55\n0\t9\t31\n\n64\t0\t3\n"
TOTALS = "Date;Ana;Ben;Cy\n14.02.2025;505;260;\n21.02.2025;120;333;540\n"
WINNERS = 'When,Players,Winner\n4/18/2025,"Ana, Ben, Cy",cy\n4/25/2025,"Ben, Cy",Ben\n'


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def preview(phone, content, at=""):
    """Text is pasted, and bytes are a file. `at` is a table's address."""
    given = {"rows": content} if isinstance(content, str) else {"file": (io.BytesIO(content), "f")}
    page = phone.open(f"{at}/import")
    return page.submit(page.html.select_one(".actions .primary"), given)


def redraw(page, fields=None, **more):
    return page.submit(page.html.select_one("#preview > .button"), (fields or {}) | more)


def confirm(page, fields=None, **more):
    return page.submit(page.html.select_one("[name=confirm]"), (fields or {}) | more)


def bring(phone, content, at="", **choices):
    """Import it, and put the phone at the new table if there is one."""
    page = preview(phone, content, at)
    page = confirm(redraw(page, choices) if choices else page)
    assert page.status == 200, page.errors
    phone.table = at or page.path
    return page


def standings(phone, **query):
    """Games and wins by name."""
    players = phone.json(f"{phone.table}/records", **query)["players"]
    return {each["name"]: (each["games"], each["wins"]) for each in players}
