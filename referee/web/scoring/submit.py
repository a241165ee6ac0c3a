"""The one handler of commands, whether they come from a phone's outbox or from a plain form."""

import re
import secrets
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import Annotated

import msgspec
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.game.commands import Command, Kind, Receipt, Sight, Way
from referee.game.situations import Cause
from referee.rules.refusal import Refusal
from referee.store.games import GameId
from referee.store.receipts import Sender
from referee.store.submissions import Answer, Choice
from referee.web.core.changes import changes
from referee.web.core.forms import asked_number, flag, form_key
from referee.web.core.gate import TABLE, revisit, store, visit
from referee.web.core.pages import is_partial, saved, saved_then
from referee.web.rulings.recording import as_recorded
from referee.web.scoring.board_state import base_now
from referee.web.scoring.forms import ScoreForm
from referee.web.scoring.scoreboard import board

blueprint = Blueprint("submit", __name__)

# A phone's clock that is further back than this is wrong.
_LONGEST_WAIT = 400 * 24 * 60 * 60
_MOST_AT_ONCE = 100
_BASE = re.compile(r"(\d{1,9})\.(\d{1,9})\.(\d{1,9})\.(\d{1,15})(?:\.(.{1,64}))?", re.ASCII)
_NOT_FIELDS = ("csrf_token", "key", "base", "game")


class Sent(msgspec.Struct):
    """A command as phones store it. Fields only get added."""

    key: Annotated[str, msgspec.Meta(min_length=1, max_length=64)]
    base: str
    at: int
    kind: Kind
    fields: dict[str, str]


@blueprint.post(f"{TABLE}/submit")
def receive() -> ResponseReturnValue:
    """Any number of commands, perhaps with a choice about the one that was held."""
    try:
        sent = msgspec.json.decode(request.form.get("commands", ""), type=list[Sent])
        way = request.form.get("way")
        choice = Choice(request.form["of"], request.form["base"], Way(way)) if way else None
    except (ValueError, RecursionError):
        raise Refusal("unreadable-round") from None
    answer = _submit(sent[:_MOST_AT_ONCE], choice)
    if not is_partial():
        return _page(sent, answer)
    shown = board() if "board" in request.form else {}
    leads_to = _leads_to(answer.last)
    return render_template("scoring/_answer.html", answer=answer, leads_to=leads_to, **shown)


def submit_form(kind: Kind, **more: str) -> ResponseReturnValue:
    """This request's form, as a command. What could be mended on the form is raised."""
    posted = {name: ",".join(texts) for name, texts in request.form.lists()} | more
    fields = {name: text for name, text in posted.items() if text and name not in _NOT_FIELDS}
    # A form that is changed and sent again is another command.
    key = sha256(repr((form_key() or secrets.token_hex(), kind, fields)).encode()).hexdigest()
    sent = [Sent(key[:24], request.form.get("base") or base_now(sees_all=True), 0, kind, fields)]
    answer = _submit(sent, None)
    if (clash := answer.clash) and clash.cause is Cause.REFUSED and clash.refusal:
        raise clash.refusal
    return _page(sent, answer)


@blueprint.post(f"{TABLE}/rematch")
def rematch() -> ResponseReturnValue:
    try:
        # A script sends no base, and deals again whether or not the game is over.
        return submit_form(Kind.REMATCH, insists="" if "base" in request.form else "y")
    except Refusal:
        return saved("agreement.deal.next_game")


@blueprint.post(f"{TABLE}/referee/<topic>/record")
def record(topic: str) -> ResponseReturnValue:
    return submit_form(Kind.RULING, topic=topic, query=request.query_string.decode("latin-1"))


@blueprint.post(f"{TABLE}/count/cancel")
def start_over() -> ResponseReturnValue:
    return submit_form(Kind.DROP)


@blueprint.post(f"{TABLE}/told")
def told() -> ResponseReturnValue:
    store().receipts.mark_told(visit().phone, asked_number("receipt") or 0)
    return saved("scoring.board.show", **visit().pin)


def _submit(sent: Sequence[Sent], choice: Choice | None) -> Answer:
    here, commands = visit(), [_read(each) for each in sent]
    sender = Sender(here.table, here.phone, here.name, "waited" in request.form)
    newest = store().receipts.newest(here.table)
    try:
        return store().submissions.submit(sender, commands, choice)
    finally:
        # A held command is sent again at each change, so it must not be one itself.
        if store().receipts.newest(here.table) != newest:
            changes().announce(here.table)
        revisit()


def _page(sent: list[Sent], answer: Answer) -> ResponseReturnValue:
    if not answer.clash:
        return saved_then(_leads_to(answer.last))
    echo = msgspec.json.encode(sent).decode()
    return render_template("scoring/clash.html", answer=answer, echo=echo), 409


def _leads_to(receipt: Receipt | None) -> str:
    number = receipt.sight.game if receipt else visit().latest
    game = None if number == visit().latest else number
    if receipt and receipt.kind is Kind.RULING and receipt.entry:
        return url_for("referee.recorded", entry=receipt.entry, game=game)
    if receipt and receipt.kind in (Kind.CORRECT, Kind.DROP) and receipt.entry:
        rounds = store().games.load(GameId(visit().table, number)).game.rounds
        if game or receipt.entry not in [line.id for line in rounds[-1:]]:
            return url_for("scoring.sheet.show", game=game)
    return url_for("scoring.board.show", game=game)


def _read(sent: Sent) -> Command:
    """One that cannot be read still becomes a command, so that a person can mend or drop it."""
    here, now, of = visit(), int(time.time()), sent.fields.get("of")
    command = Command(
        (of, sent.key) if of else (sent.key,),
        sent.kind,
        sent.at if now - _LONGEST_WAIT < sent.at < now else now,
        Sight(here.latest, here.latest, 1),
        is_dropped=bool(of) and sent.kind is Kind.DROP,
    )
    found = _BASE.fullmatch(sent.base)
    if found and store().games.has(GameId(here.table, int(found[1]))):
        game, latest, version, receipt = map(int, found.groups()[:4])
        base = Sight(game, latest, version)
        command = replace(command, base=base, receipt=receipt, follows=found[5] or "")
    else:
        command = replace(command, refusal=Refusal("game-unknown"))
    try:
        return _with_fields(command, sent.fields)
    except Refusal as refusal:
        return replace(command, refusal=refusal)


def _with_fields(command: Command, fields: dict[str, str]) -> Command:
    is_change = command.kind in (Kind.CORRECT, Kind.DROP)
    named = is_change and re.fullmatch("[0-9]{1,9}", fields.get("round", ""))
    saved_round = int(named[0]) if named else None
    command = replace(command, round=saved_round, insists=flag(fields.get("insists", "")))
    if command.kind is Kind.RULING:
        asked = (fields.get("topic", ""), fields.get("query", ""), fields.get("seen"))
        return replace(command, ruling=partial(as_recorded, *asked))
    if command.kind in (Kind.DROP, Kind.REMATCH) or "nobody" in fields:
        return command
    game = store().games.load(GameId(visit().table, command.base.game)).game
    played = game.find_round(saved_round or 0) or game
    form = ScoreForm(game, played.agreement, played.teams, fields)
    if not (result := form.result()):
        raise next(iter(form.refusals), Refusal("unreadable-round"))
    return replace(command, result=result, shown=form.shown.data)
