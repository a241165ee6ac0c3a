import pytest

from referee.web.rulings.offline import MOST_ADDRESSES, addresses
from tests.web.rulings.tables import excuse


def kept_by(app, phone):
    cookie = f"uno_referee_phone={phone.client.get_cookie('uno_referee_phone').value}"
    with app.test_request_context(f"{phone.table}/referee", headers={"Cookie": cookie}):
        app.preprocess_request()
        return addresses()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "excused"),
    [
        ({}, []),
        ({"deck": "flip", "stacking": "any", "late_call": "penalty"}, [1, 2, 3]),
        ({"deck": "no-mercy"}, [1, 2, 3, 4]),
        ({"deck": "quatro"}, []),
    ],
)
def test_every_question_on_the_way_to_a_main_verdict_is_kept_with_all_its_answers(
    app, phone, store, rules, excused
):
    phone.deal("Ana, Ben, Cy" if rules.get("deck") == "quatro" else "A, B, C, D, E", **rules)
    excuse(phone, store, *excused)
    kept = kept_by(app, phone)
    assert kept[0] == f"{phone.table}/referee"
    assert len(set(kept)) == len(kept) <= MOST_ADDRESSES
    linked = {kept[0]}
    for address in kept:
        page = phone.open(address)
        assert page.status == 200
        needed = page.html.select(".main-rulings a, .answers a, .rare a")
        assert {link["href"] for link in needed} <= set(kept)
        assert needed or page.all(".verdict")
        linked |= {link["href"] for link in page.html.select("main a")}
    assert set(kept) <= linked


def test_a_stack_and_a_last_card_are_kept_where_there_is_room(app, phone):
    phone.deal(stacking="same")
    challenge = f"{phone.table}/referee/draw-four"
    assert {f"{challenge}?held=no&pending=8", f"{challenge}?last=yes"} <= set(kept_by(app, phone))
