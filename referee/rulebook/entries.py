"""The rulebook's entries: which answer applies when, on what basis, and what it links to."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from referee.rulebook.wording import wording
from referee.rules.basis import Basis

# The basis of advice, and of anything that is left to the leaflet.
_NO_BASIS = "none"
# Where cases are listed, the entry's own answer.
WHOLE_ENTRY = "whole"


@dataclass(frozen=True)
class Case:
    """One thing that an entry may say. Its id names the text in each language."""

    id: str
    when: str = "true"
    basis: Basis | None = Basis.PRINTED
    # An entry that says more about it.
    see: str | None = None
    # The referee's code for the same rule, where a deck's file may give it another basis.
    code: str = ""
    # For a note that is an exception: the cases that must never be shown without it.
    under: tuple[str, ...] = ()


@dataclass(frozen=True)
class Particular:
    """A particular case of an entry, such as a missed UNO by a player who has gone out."""

    id: str
    # The first that holds is its answer. If none does, the case cannot arise at that table.
    answers: tuple[Case, ...]


@dataclass(frozen=True)
class Entry:
    id: str
    section: str
    # The first that holds is the answer.
    answers: tuple[Case, ...]
    # Every one that holds follows the answer.
    notes: tuple[Case, ...] = ()
    related: tuple[str, ...] = ()
    # The referee's ruling that settles it, as the last part of its address.
    ruling: str | None = None
    ruling_when: str = "true"
    # The key of the house rule that it is about.
    house_rule: str | None = None
    # A deck for which `needs` does not hold gets the answer for the `home` deck.
    needs: str = "true"
    home: str | None = None
    # It has an answer of its own for a game played with tiles.
    tiles: bool = False
    # It is only about draw cards, which a deck may lack.
    draw_cards: bool = False
    # It is only about the draw pile, which a deck with a launcher lacks.
    draw_pile: bool = False
    # When it holds even for a box whose rules are not known, as the table or the app decides it.
    any_box: str = "false"
    cases: tuple[Particular, ...] = ()
    # The cases that are answered for the deck in play, even if the entry is not about it.
    any_deck: tuple[str, ...] = ()
    # The cases that are read off the scoreboard, so that no rule decides them.
    from_game: tuple[str, ...] = ()
    # By case: the ruling that a story of it opens, and the answers that it implies, as an address.
    opens: Mapping[str, str] = field(default_factory=dict, compare=False)

    def title(self, language: str) -> str:
        """The question that it answers."""
        return wording(language).text(self.section, self.id, "title")


@cache
def all_entries() -> Mapping[str, Entry]:
    """Every entry by topic id, the most asked first."""
    entries = {entry.id: entry for section in sections().values() for entry in section}
    return {topic: entries[topic] for topic in _read("contents.toml")["most_asked"]} | entries


@cache
def sections() -> Mapping[str, tuple[Entry, ...]]:
    """The entries in the order for browsing."""
    return {
        section: tuple(
            _read_entry(topic, section, source)
            for topic, source in _read(f"entries/{section}.toml").items()
        )
        for section in _read("contents.toml")["sections"]
    }


def commonest_topics() -> tuple[str, ...]:
    return tuple(_read("contents.toml")["commonest"])


@cache
def card_cases() -> tuple[Case, ...]:
    """What the picture guide may say about a card; the first that holds is said."""
    return tuple(_read_case(**case) for case in _read("cards.toml")["cases"])


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files("referee.rulebook") / "data" / name).read_text("utf-8"))


def _read_entry(topic: str, section: str, source: dict[str, Any]) -> Entry:
    read: dict[str, Any] = {
        part: tuple(_read_case(**case) for case in source.get(part, ()))
        for part in ("answers", "notes")
    }
    read["cases"] = tuple(
        Particular(name, tuple(_read_case(**case) for case in answers))
        for name, answers in source.get("cases", {}).items()
    )
    read |= {part: tuple(source.get(part, ())) for part in ("related", "any_deck", "from_game")}
    return Entry(topic, section, **source | read)


def _read_case(basis: str = Basis.PRINTED, under: str = "", **rest: str) -> Case:
    read = None if basis == _NO_BASIS else Basis(basis)
    return Case(basis=read, under=tuple(under.split()), **rest)
