"""Ask: a rule question in, the rule for this deck and table out. It gives no verdicts."""

from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from referee.game.state import Game
from referee.rulebook.answers import Answer, is_about
from referee.rulebook.asking.replies import replies, reply
from referee.rulebook.asking.understanding import (
    MAX_QUESTION_LENGTH,
    Understanding,
    picked,
    understand,
)
from referee.rulebook.entries import all_entries
from referee.rules.agreement import Agreement, agree
from referee.rules.basis import Basis
from referee.rules.decks import all_decks
from referee.rules.house import OPTIONS
from referee.rules.refusal import Refusal
from referee.web.core.gate import anywhere, visit_if_any
from referee.web.core.language import _, language
from referee.web.core.pages import render_live, wants_json
from referee.web.core.rules_asked import asked_agreement
from referee.web.rulebook import text
from referee.web.rulebook.links import AskLinks

blueprint = Blueprint("ask", __name__)

COMMONEST = 6


@dataclass(frozen=True)
class Shown:
    answer: Answer
    # What it depends on, if it is not simply true at this table.
    premise: str
    # It rests on house rules that the question stated. Without them, it may be another.
    assumed: bool = False
    otherwise: str = ""


@anywhere(blueprint, "/ask")
def ask() -> ResponseReturnValue:
    table, question, ignore = asked_agreement(), request.args.get("q", ""), _ignored()
    game = here.game if (here := visit_if_any()) else None
    players = {player.name: player.handicap for player in game.still_here} if game else {}
    try:
        found = understand(question, table, language(), ignore, players)
    except Refusal as refusal:
        return _no_answer(question, table, text.help_line(refusal), refusal.code)
    if topic := request.args.get("topic"):
        found = picked(found, topic, request.args.get("case"))
    if not found.topics:
        return _no_answer(question, table, text.nothing_fits(), "nothing-fits")
    shown = [_shown(said, found, table, game) for said in replies(found, language(), game)]
    ours = _with_our_deck(shown[0].answer, found, table, game)
    if wants_json():
        return _as_json(shown, found, ours)
    links = AskLinks(question, found, table, ignore)
    return _page(question, table, found=found, shown=shown, ours=ours, links=links)


@blueprint.app_template_global()
def longest_question() -> int:
    return MAX_QUESTION_LENGTH


def _ignored() -> tuple[str, ...]:
    keys = tuple(filter(None, request.args.get("ignore", "").split(",")))
    for key in keys:
        if key not in OPTIONS:
            raise Refusal("unknown-choice", "ignore", text=key[:60], choices=tuple(OPTIONS))
    return keys


def _shown(said: Answer, found: Understanding, table: Agreement, game: Game | None) -> Shown:
    if not found.assumed:
        return Shown(said, text.premise(said, table, {}))
    deck_id = found.agreement.deck_id
    unassumed = replace(found, agreement=table if deck_id == table.deck_id else agree(deck_id))
    plain = reply(said.topic, unassumed, language(), game)
    # Of any answer but the first, only the headline is shown.
    is_same = plain.headline == said.headline and said.topic != found.topics[0]
    if is_same or (plain.text, plain.notes) == (said.text, said.notes):
        return Shown(plain, text.premise(plain, table, {}))
    otherwise = text.difference(plain, said)
    return Shown(replace(said, box=None), text.premise(said, table, found.assumed), True, otherwise)


def _with_our_deck(lead: Answer, found: Understanding, table: Agreement, game: Game | None) -> str:
    """An answer for another deck is never left without the table's own."""
    if lead.deck.id == table.deck_id or lead.from_game:
        return ""
    ours = reply(lead.topic, replace(found, agreement=table), language(), game)
    return text.with_our_deck(ours, lead)


def _no_answer(question: str, table: Agreement, line: str, why: str) -> ResponseReturnValue:
    if wants_json():
        nothing: dict[str, Any] = {"topics": [], "understood": None, "shown": [], "assumed": {}}
        return {"status": "declined", "answer": line, "deck": table.deck_id, **nothing}
    commonest = [topic for topic, each in all_entries().items() if is_about(each, table)]
    return _page(question, table, line=line, why=why, commonest=commonest[:COMMONEST])


def _page(question: str, table: Agreement, **context: Any) -> str:
    context |= {"question": question, "agreement": table, "decks": all_decks().values()}
    return render_live("rulebook/ask.html", "rulebook/_results.html", **context)


def _as_json(shown: list[Shown], found: Understanding, ours: str) -> dict[str, Any]:
    lead = shown[0].answer
    own = _("This table's own rule: %(rule)s", rule=lead.pinned) + " —" if lead.pinned else ""
    lines = [own, shown[0].premise, lead.text, *text.agreed(lead), ours]
    return {
        "status": "answered",
        "topics": [each.answer.topic for each in shown],
        "answer": " ".join(filter(None, lines)),
        "understood": lead.title,
        "deck": lead.deck.id,
        "shown": [_in_json(shown[0], ours), *map(_in_json, shown[1:])],
        "assumed": dict(found.assumed),
    }


def _in_json(shown: Shown, ours: str = "") -> dict[str, Any]:
    said = shown.answer
    headline, reason, basis = (
        f"{shown.premise} {said.headline}".strip(),
        text.reason(said),
        said.basis,
    )
    if shown.otherwise:
        reason = " ".join([reason, _("Without that rule:"), shown.otherwise])
    reason = f"{reason} {ours}".strip()
    if said.pinned:
        book = f"{headline}. {reason}"
        reason = _("Otherwise: %(rule)s", rule=book)
        headline, basis = said.pinned, Basis.HOUSE
    return {
        "topic": said.topic,
        "case": said.case,
        "title": said.title,
        "headline": headline,
        "text": reason,
        "basis": basis,
    }
