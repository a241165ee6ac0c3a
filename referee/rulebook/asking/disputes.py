"""A story as the answers to a ruling's questions, for a person to check before any verdict."""

from collections.abc import Iterator
from urllib.parse import parse_qsl

from referee.rulebook.answers import Answer
from referee.rulebook.asking.cases import cued, likely_cases
from referee.rulebook.asking.moments import patterns, shows
from referee.rulebook.asking.plays import bottom_first, cards_named, color_beneath
from referee.rulebook.asking.stacks import stack_told
from referee.rulebook.asking.story import Story
from referee.rulebook.entries import WHOLE_ENTRY, all_entries
from referee.rules.cards import Card

_CHALLENGE, _SEVERAL_CARDS = "wild4-challenge", "one-card-per-turn"


def dispute_told(story: Story, said: Answer) -> tuple[str, dict[str, Card | str]]:
    """The ruling that an answer leads to, and what the story says of its questions.

    What the accused held is never read. It decides a challenge, so the ruling always asks it.
    """
    opens = all_entries()[said.topic].opens
    case = said.case if said.case and said.case in opens else WHOLE_ENTRY
    ruling, _, implied = opens.get(case, str(said.ruling)).partition("?")
    answers: dict[str, Card | str] = dict(_said(story, said.topic, case, implied))
    return ruling, answers | dict(_read(story, ruling, said))


def _said(story: Story, topic: str, case: str, implied: str) -> Iterator[tuple[str, str]]:
    """The answer shown may be a guess, so what it implies counts only if the story has it too."""
    whole, unsaid = story.whole, patterns("moments")["unsaid"]
    if topic in whole.moments if case == WHOLE_ENTRY else case in cued(topic, whole):
        for key, value in parse_qsl(implied):
            if not shows(unsaid.get(f"{key}={value}", ()), whole.concepts, whole.moments):
                yield key, value


def _read(story: Story, ruling: str, said: Answer) -> Iterator[tuple[str, Card | str]]:
    named = cards_named(story.whole, said.deck)
    cards = [each.card for each in named]
    if ruling == "draw-four":
        yield from (("card", card) for card in cards if card.kind.challengeable)
        yield from _challenge(story)
    elif ruling == "play" and said.topic == _SEVERAL_CARDS:
        yield from zip(("card", "also"), cards[-2:], strict=False)
    elif ruling == "play" and len(named) == 2:
        yield from zip(("top", "card"), bottom_first(*named), strict=True)
    elif ruling != "missed-uno" and len({card.kind for card in cards}) == 1:
        yield "card", cards[0]


def _challenge(story: Story) -> Iterator[tuple[str, str]]:
    """Several circumstances can hold at once, whichever of them the answer is about."""
    told = {*likely_cases(_CHALLENGE, story)} & {*cued(_CHALLENGE, story.whole)}
    for case, address in all_entries()[_CHALLENGE].opens.items():
        yield from parse_qsl(address.partition("?")[2] if case in told else "")
    if stack := stack_told(story.whole):
        yield "pending", str(stack)
    if color := color_beneath(story.whole):
        yield "color", color.value
