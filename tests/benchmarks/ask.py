"""How well, and how fast, questions are understood; or all that Ask shows for each, for a judge.

    python -m tests.benchmarks.ask [--misses] [FILE.jsonl ...]
    python -m tests.benchmarks.ask --show FILE.jsonl

A file has one question a line: {"lang", "deck", "q", "topic"}, and perhaps "also", a list of other
topics that would do. Without a file, those in questions/. Only held-back.jsonl was never tuned on,
so no other file's figures say how well Ask does, and its misses are not for mending.

`--show` needs only "q" and "lang". "rules" holds the deck and house rules as the new-game form
takes them, and "players" (a count, or names with commas) asks at a table that has just been dealt.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode

from referee.rulebook.asking.lexicon import OUT_OF_SCOPE
from referee.rulebook.asking.replies import load, replies
from referee.rulebook.asking.understanding import understand
from referee.rules.agreement import agree
from referee.rules.refusal import Refusal
from referee.settings import Settings
from referee.web.app import create_app
from tests.driver import Phone

QUESTIONS = Path(__file__).parent / "questions"
START_UP = """
import time
import referee.rulebook.answers, referee.rules.play, referee.words.typed
start = time.process_time()
from referee.rulebook.asking.replies import load
imported = time.process_time()
load("en")
print(f"import: {imported - start:.2f} s; loading: {time.process_time() - imported:.2f} s")
"""
# Every part of the page that says something, in the order of the page, with a name for a judge.
PARTS = {
    ".rule-question": "question",
    ".rule-pinned": "own rule",
    ".rule-premise": "provided",
    ".rule-headline": "ANSWER",
    ".rule-reason, .rule-agreed li": "reason",
    ".rule-tags": "basis",
    ".rule-box, .rule-notes li": "note",
    "#results > .notice, #results > p.hint": "notice",
    ".ask-others a": "other",
}


def read(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def ask_all(path):
    return [ask(row) for row in read(path)]


def ask(row):
    table, start = agree(row["deck"]), time.process_time()
    try:
        shown = replies(understand(row["q"], table, row["lang"]), row["lang"])
    except Refusal:
        shown = []
    topics = tuple(said.topic for said in shown)
    return row | {"topics": topics, "ms": (time.process_time() - start) * 1000}


def is_first(row):
    return row["topics"][:1] == (row["topic"],)


def would_do(row):
    return is_first(row) or any(topic in row.get("also", ()) for topic in row["topics"][:1])


def counts(rows):
    """Each figure as a count and what it is out of."""
    inside = [row for row in rows if row["topic"] != OUT_OF_SCOPE]
    outside = [row for row in rows if row["topic"] == OUT_OF_SCOPE]
    tests = {
        "first": (inside, is_first),
        "first or as good": (inside, would_do),
        "top three": (inside, lambda row: row["topic"] in row["topics"]),
        "answered": (inside, lambda row: bool(row["topics"])),
        "out of scope declined": (outside, lambda row: not row["topics"]),
    }
    return {name: (sum(map(holds, of)), len(of)) for name, (of, holds) in tests.items() if of}


def report(rows):
    groups = {code: [row for row in rows if row["lang"] == code] for code in ("en", "ru")}
    for name, asked in (groups | {"all": rows}).items():
        figures = (f"{what} {n / of:.1%} ({n}/{of})" for what, (n, of) in counts(asked).items())
        print(f"  {name}:", "; ".join(figures))
    times = statistics.quantiles((row["ms"] for row in rows), n=20)
    print(f"  processor time: median {times[9]:.1f} ms, p95 {times[18]:.1f} ms")


def page_for(app, row):
    rules = {key: str(text) for key, text in (row.get("rules") or {}).items()}
    phone, rules = Phone(app), {"deck": row.get("deck", ""), **rules}
    if players := rules.pop("players", None) or str(row.get("players", "")):
        count = range(int(players)) if players.isdecimal() else ()
        phone.deal(", ".join(f"Player {seat + 1}" for seat in count) or players, rules)
    query = {"q": row["q"], "lang": row["lang"], **({} if players else rules)}
    return phone.open(f"{phone.table or ''}/ask?{urlencode(query)}")


def shown_on(page):
    """Each thing that the page says, and then where its button for a ruling leads."""
    names = {id(part): name for parts, name in PARTS.items() for part in page.html.select(parts)}
    for part in page.html.select(", ".join(PARTS)):
        yield names[id(part)], " ".join(part.get_text(" ").split())
    for button in page.html.select(".rule > .button"):
        yield "ruling", button["href"]


def show(path):
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(data=Path(folder), tables_per_hour=10_000))
        for number, row in enumerate(read(path), 1):
            setting = {key: row[key] for key in ("deck", "rules", "players") if row.get(key)}
            print(f"\n{number}. {row['q']}  {json.dumps(setting, ensure_ascii=False)}")
            page = page_for(app, row)
            for name, text in shown_on(page) if page.status == 200 else [("refused", page.text)]:
                print(f"  {name:>8}: {text}")
        app.extensions["store"].database.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the questions that it missed")
    parser.add_argument("--show", type=Path, help="print every sentence shown for these questions")
    options = parser.parse_args()
    if options.show:
        return show(options.show)
    subprocess.run([sys.executable, "-c", START_UP], check=True)
    load("en")
    for path in options.files or sorted(QUESTIONS.glob("[!.]*.jsonl")):
        rows = ask_all(path)
        print(path.name)
        report(rows)
        for row in rows if options.misses else ():
            if row["topics"] if row["topic"] == OUT_OF_SCOPE else not is_first(row):
                print(f"  {row['topic']}, not {row['topics']}: {row['q']}")
    return None


if __name__ == "__main__":
    main()
