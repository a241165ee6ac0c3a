"""What the ranker learns from: each phrasing as written, and as it comes from people."""

import random
import re
from collections.abc import Iterator, Mapping
from typing import Any

from referee.languages import folders, read_table
from referee.rulebook.asking import lexicon
from referee.rulebook.asking.ranker import has_own_weights
from referee.rulebook.entries import all_entries
from referee.rulebook.wording import wording
from referee.words.language import read_in

_MOST_ASIDES = 3
# Asked of one deck, the others are questions about that deck as a whole.
_ANY_DECK = {topic for topic, entry in all_entries().items() if not entry.home} - {
    *("how-to-play", "choosing-a-deck", "other-decks", "our-rules", "house-rules")
}


def phrased() -> list[tuple[str, str, str]]:
    """Each phrasing of the shared languages, with its topic and its case."""
    return [each for code in read_in() for each in lexicon.written_phrasings(code)]


def asides(language: str | None = None) -> dict[str, list[str]]:
    """By language, what people say around a question that has no bearing on it."""
    paths = {code: folders()[code] / "asides.txt" for code in fitted_together(language)}
    return {
        code: path.read_text("utf-8").splitlines() if path.is_file() else []
        for code, path in paths.items()
    }


def examples(language: str | None = None) -> Iterator[tuple[str, str]]:
    """Each phrasing with its topic: alone, amid chatter, with a word lost, and with a deck named.

    A deck's name says whose rules are meant, and should not by itself choose the topic.
    """
    for code, chatter in asides(language).items():
        within = read_table(code, "concepts.toml").get("training", {}).get("in_a_deck", [])
        for phrasing, topic, _ in lexicon.written_phrasings(code):
            # Seeded one by one, so that a new phrasing does not reshuffle the rest.
            chance = random.Random(phrasing)
            yield phrasing, topic
            if topic != lexicon.OUT_OF_SCOPE and chatter:
                scene = chance.choices(chatter, k=chance.randint(1, _MOST_ASIDES))
                yield f"{'. '.join(scene)}. {phrasing}", topic
                yield f"{phrasing}, {chance.choice(chatter)}", topic
            if len(words := phrasing.split()) > 6:
                del words[chance.randrange(len(words))]
                yield " ".join(words), topic
            elif within and topic in _ANY_DECK:
                yield f"{phrasing} {chance.choice(within)}", topic


def rulebook_texts() -> Iterator[tuple[str, str]]:
    """Each title, headline and reason with its topic, without the facts that it quotes."""

    def texts(table: Mapping[str, Any]) -> Iterator[str]:
        for each in table.values():
            yield from [re.sub(r"\{.*?\}", "", each)] if isinstance(each, str) else texts(each)

    for code in read_in():
        for entry in all_entries().values():
            yield from (
                (text, entry.id) for text in texts(wording(code).table(entry.section, entry.id))
            )


def fitted_together(language: str | None) -> tuple[str, ...]:
    return (language,) if language and has_own_weights(language) else read_in()
