"""Making a new table from an exported file: all of it, or nothing."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

from referee.game import events as e
from referee.game.audit import Audit
from referee.game.events import Entry
from referee.game.log import Log
from referee.game.names import MAX_NAME_LENGTH, tidy
from referee.game.past import Caption
from referee.game.summary import Summary, summarize
from referee.rules.agreement import Agreement
from referee.rules.decks import all_decks
from referee.rules.refusal import Refusal
from referee.rules.scoring import Result
from referee.store.export_file import FileGame, bad_value, read_table
from referee.store.games import GameId, Row, as_row
from referee.store.long_work import paced
from referee.store.store import Store
from referee.store.tables import GAMES_AT_ONCE

RulingCheck = Callable[[e.RulingRecorded], None]


class _Checked(NamedTuple):
    rows: list[Row]
    summary: Summary
    caption: Caption
    was_added: bool


def import_table(
    store: Store,
    content: bytes,
    host_cookie_hash: str,
    check_ruling: RulingCheck,
    key: str = "",
    later_parts: Iterable[bytes] = (),
) -> str:
    """The new table's id. `check_ruling` refuses a ruling that the screens cannot show.

    One form, named by `key`, that is sent twice with the same file makes one table.
    The games of `later_parts` follow. Each part is read in its turn, which bounds the memory used.
    """
    receipt = key and hashlib.sha256(f"{host_cookie_hash}/{key}/".encode() + content).hexdigest()
    if table := store.tables.imported_with(receipt):
        return table
    name, season, written = read_table(content)
    check_ruling = cache(check_ruling)
    numbers = count(1)

    def check(part: Iterable[FileGame]) -> list[_Checked]:
        return [_game(next(numbers), game, check_ruling) for game in paced(part)]

    games = check(written)

    def fill(table: str) -> None:
        nonlocal games
        store.tables.start_season(table, season)
        up, down = count(1), count(-1, -1)
        for part in later_parts:
            _write(store, table, games, [next(down if game.was_added else up) for game in games])
            games = check(read_table(part)[2])
        # The last is the current game, whatever it says of itself.
        earlier = [next(down if game.was_added else up) for game in games[:-1]]
        _write(store, table, games, [*earlier, next(up)])

    return store.tables.bring_in(tidy(name), host_cookie_hash, receipt, fill)


def _write(store: Store, table: str, games: list[_Checked], numbers: list[int]) -> None:
    for first in paced(range(0, len(games), GAMES_AT_ONCE)):
        with store.database.writing():
            for at, game in enumerate(games[first : first + GAMES_AT_ONCE], first):
                game_id = GameId(table, numbers[at])
                store.games.insert_rows(game_id, game.rows)
                store.games.set_caption(game_id, game.caption)
                store.summaries.keep(game_id, len(game.rows), game.summary)


def _game(number: int, written: FileGame, check_ruling: RulingCheck) -> _Checked:
    audit, caption = None, written.caption()
    try:
        for position, line in enumerate(paced(written.entries), 1):
            if line.id != position:
                raise bad_value("id")
            entry = line.entry()
            _check_as_a_form_would(entry)
            if audit:
                audit.add(entry)
            elif isinstance(entry.event, e.Started):
                audit = Audit(entry)
            else:
                raise bad_value("type")
            if isinstance(entry.event, e.RulingRecorded):
                check_ruling(entry.event)
        assert audit
        rows, summary = list(map(as_row, paced(audit.entries))), summarize(_replayed(audit.entries))
        return _Checked(rows, summary, caption, written.was_added and summary.is_past)
    except Refusal as cause:
        raise Refusal("file-entry", game=number, entry=position, cause=cause) from cause


def _replayed(entries: Sequence[Entry]) -> Log:
    try:
        return Log.of(entries)
    except (LookupError, ValueError) as error:
        # The audit judges each entry alone, not what a correction does to those after it.
        raise Refusal("out-of-date") from error


def _check_as_a_form_would(entry: Entry) -> None:
    """Refuse what `checks` takes for granted, because no form can send it."""
    event = entry.event
    if len(entry.by) > MAX_NAME_LENGTH:
        raise bad_value("by")
    _check_tidy([entry.by], "by")
    if isinstance(event, e.Started | e.Amended):
        _check_agreement(event.agreement)
    if isinstance(event, e.Amended) and event.waiting:
        _check_agreement(event.waiting)
    if isinstance(event, e.RoundScored | e.RoundCorrected):
        _check_result(event.result)
    if isinstance(event, e.Adjusted):
        _check_tidy([event.reason], "data.reason")


def _check_agreement(agreement: Agreement) -> None:
    if agreement.deck_id not in all_decks():
        raise Refusal("unknown-deck", text=agreement.deck_id)
    if sorted(kind for kind, _ in agreement.values) != sorted(agreement.box.kinds):
        raise bad_value("data.agreement.values")
    for card in agreement.own_cards:
        _check_tidy([card.name, card.rule], "data.agreement.own_cards")
    _check_tidy([agreement.box_name], "data.agreement.box_name")
    _check_tidy(agreement.own_rules, "data.agreement.own_rules")
    _check_tidy((rule.text for rule in agreement.pinned_rules), "data.agreement.pinned_rules")


def _check_result(result: Result) -> None:
    if len(dict(result.hands)) != len(result.hands):
        raise bad_value("data.result.hands")
    if len(set(result.knocked_out)) != len(result.knocked_out):
        raise bad_value("data.result.knocked_out")


def _check_tidy(texts: Iterable[str], where: str) -> None:
    if any(text != tidy(text) for text in texts):
        raise bad_value(where)
