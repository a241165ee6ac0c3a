"""Which deck a question is about: the table's, unless another is plainly meant."""

import re
from contextlib import suppress
from itertools import pairwise

from referee.rulebook.asking import lexicon
from referee.rulebook.asking.retelling import Part, Retelling
from referee.rules.agreement import Agreement
from referee.rules.cards import Kind, Side
from referee.rules.decks import DEFAULT_DECK, Deck, all_decks
from referee.rules.refusal import Refusal
from referee.words.language import fold, tidy
from referee.words.typed import read_card

# What stands beside the name of an edition, and tells it from "wheel" in a story.
_EDITION = ("uno", "game-name", "deck", "box", "version", "rule")


def deck_meant(retelling: Retelling, table: Agreement) -> str:
    """The deck that is named, or else the one that has the cards that are."""
    named = [part.deck_id for part in retelling.parts if part.deck_id]
    if names_own_box(retelling, table):
        return table.deck_id
    if named:
        # "How is Flip different from classic?" is about Flip.
        return next((deck_id for deck_id in named if deck_id != DEFAULT_DECK), DEFAULT_DECK)
    if not table.box.rules_known:
        # Its box may hold any card at all.
        return table.deck_id
    draws = set() if _may_be_totals(retelling, table) else _odd_draws(retelling)
    dark = _speaks_of_dark_side(retelling)
    # A Hit 2 is asked about as a +2 is, but only one deck has it.
    pressed = any(part.kind and _is_pressed_for(part.kind) for part in retelling.parts)
    aside = retelling.set_aside
    for deck in (table.box, *(d for d in all_decks().values() if f"{d.id}-deck" not in aside)):
        has_sizes = draws <= {kind.draw for kind in deck.kinds.values()}
        if has_sizes and dark <= (Side.DARK in deck.sides) and pressed <= deck.launcher:
            return deck.id
    return table.deck_id


def names_own_box(retelling: Retelling, table: Agreement) -> bool:
    """By the table's name for it, which may hold another deck's: "Flip Express"."""
    name = " ".join(re.findall(r"[\w+]+", fold(tidy(table.box_name))))
    return bool(name) and f" {name} " in f" {' '.join(retelling.words)} "


def _is_pressed_for(kind: Kind) -> bool:
    decks = [deck for deck in all_decks().values() if kind.id in deck.kinds]
    return bool(kind.draw and decks) and all(deck.launcher for deck in decks)


def _speaks_of_dark_side(retelling: Retelling) -> bool:
    """A purple 7 is plainly Flip's. A child who calls "purple", or a dark room, is not."""
    parts = [part for part in retelling.parts if part.concept != "hue"]
    return any(
        first.concept == "dark" and bool(then.concept == "side" or then.kind or then.number)
        for first, then in pairwise(parts)
    )


def _odd_draws(retelling: Retelling) -> set[int]:
    return {part.kind.draw for part in retelling.parts if part.kind and part.concept == "plus"}


def _may_be_totals(retelling: Retelling, table: Agreement) -> bool:
    """Whether a "+6" that nobody plays or holds may be what the table's own draw cards came to."""
    parts = [part for part in retelling.parts if part.concept]
    odd = [at for at, part in enumerate(parts) if part.concept == "plus" and part.kind]
    ours = {kind.draw for kind in table.box.kinds.values() if kind.draw}
    for at in odd:
        before = [part.concept for part in parts[max(at - 2, 0) : at]]
        after = [part.concept for part in parts[at + 1 : at + 2]]
        if "wild" in parts[at].text or after == ["card"] or before[-1:] in (["play"], ["on"]):
            return False
    stacked = any(part.kind and part.kind.draw in ours for part in parts[: min(odd, default=0)])
    drawn = any(parts[at - 1].concept in ("draw", "get") for at in odd if at)
    return stacked or (drawn and not {"stack", "total"}.isdisjoint(retelling.concepts))


def names_other_edition(retelling: Retelling) -> bool:
    """Whether it plainly names an edition that the rulebook does not cover.

    There are more of them than any list has, so a question that ends "in uno zorblax" counts too.
    """
    *_, before, last = Part("", ""), Part("", ""), *retelling.parts
    strange = not (last.concept or last.opens or lexicon.is_known(last.text, retelling.language))
    parts = [part for part in retelling.parts if part.concept]
    beside = ({first.concept, second.concept} for first, second in pairwise([Part("", ""), *parts]))
    editions = lexicon.any_of("game", retelling.language)
    return (
        any(part.deck_id and not all_decks()[part.deck_id].rules_known for part in parts)
        or (strange and before.concept == "game-name")
        or any("other-deck" in pair and not pair.isdisjoint(_EDITION) for pair in beside)
        or any(part.concept == "other-deck" and editions.search(part.text) for part in parts)
    )


def kind_in(part: Part, deck: Deck, language: str | None = None) -> Kind | None:
    """The card of this deck that some words name. A "+4" is not the same card in every deck."""
    named = kind_named(part.text if part.kind else str(part.number), deck, language)
    return named or (deck.kinds.get(part.kind.id) if part.kind else None)


def kind_named(text: str, deck: Deck, language: str | None) -> Kind | None:
    for side in deck.sides:
        with suppress(Refusal):
            return read_card(text, deck, side, language).kind
    return None
