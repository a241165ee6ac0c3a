"""A ruling in the round's history: putting it there, seeing it again, and taking it out."""

from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl

from flask import render_template
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from referee.game.events import Deleted, RulingRecorded, Undone
from referee.game.log import Log
from referee.game.names import MAX_NAME_LENGTH, tidy
from referee.game.state import Game, Ruling
from referee.rules.refusal import Refusal
from referee.store.export_file import bad_value
from referee.web.core.forms import form_key
from referee.web.core.gate import visit
from referee.web.core.pages import saved
from referee.web.rulings.dispute import SEAT_KEYS, Dispute
from referee.web.rulings.hearing import Decision, Hearing, Question
from referee.web.rulings.queries import (
    check_keys,
    hear,
    open_dispute_at_table,
    public_query,
    reopen,
    seated,
)
from referee.web.rulings.registry import RULINGS
from referee.web.rulings.text import FINDINGS, RECORDED_NAME, name_in_line
from referee.web.rulings.verdict import render_verdict, version_of


def as_recorded(topic: str, query: str, seen: str | None, game: Game) -> RulingRecorded:
    """The verdict at a ruling's address. `seen` is the version of it that was on the screen."""
    if topic not in RULINGS:
        raise Refusal("out-of-date")
    asked = MultiDict(parse_qsl(query, keep_blank_values=True))
    check_keys(topic, asked, scripted=False)
    dispute = open_dispute_at_table(topic, asked, game)
    decision = _decided(dispute)[1]
    # Seats and rules may have changed under a verdict that was left open.
    if seen not in (None, version_of(dispute, decision)):
        raise Refusal("out-of-date")
    return _as_event(dispute, decision, game)


def already_recorded(dispute: Dispute, decision: Decision) -> Ruling | None:
    game = visit().game
    return game.given_in_this_round(_as_event(dispute, decision, game))


def _as_event(dispute: Dispute, decision: Decision, game: Game) -> RulingRecorded:
    ids = [player.id for player in seated(game)]
    accused, challenger = (
        None if seat is None else ids[seat] for seat in (decision.accused, decision.challenger)
    )
    answers, finding = tuple(public_query(dispute, decision).items()), decision.verdict.finding
    ruling = RulingRecorded(dispute.topic, answers, finding, decision.cards, accused, challenger)
    if name := name_in_line(ruling, game.names):
        return replace(ruling, answers=(*answers, (RECORDED_NAME, name)))
    return ruling


def recorded(entry: int) -> ResponseReturnValue:
    """The verdict under the rules and names of the moment when it was given."""
    here = visit()
    if (ruling := _find(entry)) is None:
        return saved(".index", **here.pin)
    then = Log.of(here.log.entries[:entry]).game
    with suppress(Refusal):
        dispute = _reopened(ruling.verdict)
        hearing, decision = _decided(dispute)
        if (decision.verdict.finding, decision.cards) == (
            ruling.verdict.finding,
            ruling.verdict.cards,
        ):
            outdated = not _still_stands(dispute, decision)
            return render_verdict(
                dispute, hearing, decision, then.agreement, recorded=ruling, outdated=outdated
            )
    # Its answers no longer give what was found, so only that is shown, and never another verdict.
    return render_template("rulings/finding.html", recorded=ruling, names=then.names)


def undo(entry: int) -> ResponseReturnValue:
    here = visit()
    if (ruling := _find(entry)) is None:
        return saved(".index", **here.pin)
    try:
        here.record(Undone(entry), form_key())
    except Refusal:
        # Only the newest change can be undone, but a ruling can be deleted at any time.
        here.record(Deleted(entry), form_key())
    with suppress(Refusal):
        given = _reopened(ruling.verdict)
        answers = {key: text for key, text in given.answers.items() if key != "players"}
        dispute = open_dispute_at_table(given.topic, answers, here.game)
        if dispute.names != given.names and (given.names or len(dispute.names) != given.players):
            # The same seat numbers would now name other people.
            answers = {k: text for k, text in answers.items() if k not in (*SEAT_KEYS, "out")}
        hear(replace(dispute, answers=answers))
        return saved(dispute.endpoint, **answers, **here.pin)
    return saved(".index", **here.pin)


def check_recorded(ruling: RulingRecorded) -> None:
    """Refuse an imported ruling that no release can have recorded."""
    if ruling.topic not in RULINGS:
        raise bad_value("data.topic")
    if ruling.finding not in FINDINGS:
        raise bad_value("data.finding")
    name = name_in_line(ruling, {})
    if name != tidy(name) or len(name) > MAX_NAME_LENGTH:
        raise bad_value("data.answers")
    if isinstance(hear(_reopened(ruling)).step, Question):
        raise bad_value("data.answers")


def _find(entry: int) -> Ruling | None:
    return next((ruling for ruling in visit().game.rulings if ruling.id == entry), None)


def _reopened(ruling: RulingRecorded) -> Dispute:
    if ruling.topic not in RULINGS:
        raise Refusal("out-of-date")
    return reopen(ruling.topic, dict(ruling.answers), ruling.finding)


def _still_stands(dispute: Dispute, given: Decision) -> bool:
    """Whether the same answers would get the same verdict today, with nothing more asked."""
    with suppress(Refusal):
        return _decided(replace(dispute, recorded_finding=""))[1].json == given.json
    return False


def _decided(dispute: Dispute) -> tuple[Hearing, Decision]:
    hearing = hear(dispute)
    if isinstance(hearing.step, Question):
        raise Refusal("answer-needed", hearing.step.key, text=hearing.step.key)
    return hearing, hearing.step
