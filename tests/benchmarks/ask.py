"""How well, and how fast, questions are understood.

    python tests/benchmarks/ask.py [--misses] [FILE.jsonl ...]

A file has one question a line: {"lang", "deck", "q", "topic"}, and perhaps "also", a list of other
topics that would do. Without a file, those in questions/. Only held-back.jsonl was never tuned on,
so no other file's figures say how well Ask does, and its misses are not for mending.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from referee.rulebook.asking.lexicon import OUT_OF_SCOPE
from referee.rulebook.asking.replies import load, replies
from referee.rulebook.asking.understanding import Status, understand
from referee.rules.agreement import agree
from referee.rules.refusal import Refusal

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


def ask_all(path):
    return [ask(json.loads(line)) for line in path.read_text("utf-8").splitlines()]


def ask(row):
    table, start = agree(row["deck"]), time.process_time()
    try:
        found = understand(row["q"], table, row["lang"])
        replies(found, row["lang"])
        status, topics = found.status, found.topics
    except Refusal:
        status, topics = Status.DECLINED, ()
    return row | {"status": status, "topics": topics, "ms": (time.process_time() - start) * 1000}


def is_first(row):
    return row["topics"][:1] == (row["topic"],)


def would_do(row):
    return is_first(row) or any(topic in row.get("also", ()) for topic in row["topics"][:1])


def is_answered(row):
    return row["status"] is Status.ANSWERED


def counts(rows):
    """Each figure as a count and what it is out of."""
    inside = [row for row in rows if row["topic"] != OUT_OF_SCOPE]
    outside = [row for row in rows if row["topic"] == OUT_OF_SCOPE]
    tests = {
        "first": (inside, is_first),
        "first or as good": (inside, would_do),
        "top three": (inside, lambda row: row["topic"] in row["topics"]),
        "answered": (inside, is_answered),
        "sure and wrong": (inside, lambda row: is_answered(row) and not would_do(row)),
        "out of scope unanswered": (outside, lambda row: not is_answered(row)),
    }
    return {name: (sum(map(holds, of)), len(of)) for name, (of, holds) in tests.items() if of}


def report(rows):
    groups = {code: [row for row in rows if row["lang"] == code] for code in ("en", "ru")}
    for name, asked in (groups | {"all": rows}).items():
        figures = (f"{what} {n / of:.1%} ({n}/{of})" for what, (n, of) in counts(asked).items())
        print(f"  {name}:", "; ".join(figures))
    times = statistics.quantiles((row["ms"] for row in rows), n=20)
    print(f"  processor time: median {times[9]:.1f} ms, p95 {times[18]:.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the questions that it missed")
    options = parser.parse_args()
    subprocess.run([sys.executable, "-c", START_UP], check=True)
    load("en")
    for path in options.files or sorted(QUESTIONS.glob("[!.]*.jsonl")):
        rows = ask_all(path)
        print(path.name)
        report(rows)
        for row in rows if options.misses else ():
            if is_answered(row) if row["topic"] == OUT_OF_SCOPE else not is_first(row):
                print(f"  {row['topic']}, not {row['status']} {row['topics']}: {row['q']}")


if __name__ == "__main__":
    main()
