"""The pages that a phone keeps, so that the main rulings can be had with no network."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

from flask import url_for

from referee.web.core.gate import visit
from referee.web.rulings.hearing import Question
from referee.web.rulings.queries import hear, open_dispute_at_table
from referee.web.rulings.registry import RULINGS

MOST_ADDRESSES = 70


def addresses() -> list[str]:
    """The Referee tab, and every page on the way from its tiles to a verdict, as they link to it.

    Then, while there is room, the same from each optional answer on a ruling's first page, such
    as the size of a stack. Naming the players is left out.
    """
    here = visit()
    found = {url_for("referee.index", **here.pin): None}
    optional: list[tuple[str, str]] = []
    for topic, kind in RULINGS.items():
        dispute = replace(open_dispute_at_table(topic, {}, here.game), setting=here.pin)
        for tile in kind.tiles(dispute.agreement) if kind.tiles else ():
            found |= dict.fromkeys(_leading_to_verdicts(topic, dispute.link(**tile.answers)))
            first = hear(replace(dispute, answers=tile.answers))
            questions = (*first.shown, *first.folded)
            optional += [(topic, link.url) for question in questions for link in question.choices]
    for topic, address in optional:
        # A question is kept only together with all of its answers.
        more = found | dict.fromkeys(_leading_to_verdicts(topic, address))
        if len(more) <= MOST_ADDRESSES:
            found = more
    return list(found)


def _leading_to_verdicts(topic: str, address: str) -> Iterator[str]:
    yield address
    here, query = visit(), dict(parse_qsl(urlsplit(address).query))
    step = hear(replace(open_dispute_at_table(topic, query, here.game), setting=here.pin)).step
    if isinstance(step, Question):
        for link in step.choices:
            yield from _leading_to_verdicts(topic, link.url)
