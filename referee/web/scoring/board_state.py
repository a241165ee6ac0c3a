"""What the scoreboard's scripts are told, so that they need only add up. See state.js."""

from collections.abc import Mapping
from typing import Any

from flask import g

from referee import photo
from referee.game.checks import MAX_ENTRIES, SPARE_ENTRIES, check_start, is_full
from referee.game.events import Entry, Presence
from referee.game.names import name_key
from referee.game.next_game import rematch
from referee.game.replay import played_after, start
from referee.game.state import Game, Round
from referee.rules import scoring
from referee.rules.agreement import Agreement
from referee.rules.refusal import Refusal
from referee.rules.scoring import Result
from referee.store.phones import Phone, Role
from referee.web.agreement.rules_text import goal
from referee.web.agreement.sentence import in_words
from referee.web.core.assets import VERSION
from referee.web.core.cookies import csrf_token
from referee.web.core.gate import store, visit
from referee.web.scoring.forms import as_entered, seats_by_id
from referee.web.scoring.history_text import describe_round
from referee.web.scoring.text import handicap_notes


def wins_tonight() -> dict[int, int]:
    """The games that each player has won this evening, this one included."""
    here = visit()
    won = store().summaries.wins_before(here.game_id, here.log.entries[0].at)
    winners = here.game.winners
    return {p.id: won[name_key(p.first_name)] + (p in winners) for p in here.game.players}


def base_now(sees_all: bool = False) -> str:
    """What a command says that its sender was looking at. A script that says nothing sees all."""
    here = visit()
    newest = store().receipts.newest(here.table)
    version = MAX_ENTRIES + SPARE_ENTRIES if sees_all else here.log.version
    return f"{here.game_id.number}.{here.latest}.{version}.{newest}"


def open_count() -> Result | None:
    return store().receipts.kept(visit().game_id).open_in(visit().game)


def board_state(phones: list[Phone], count: Result | None, stars: Mapping[int, int]) -> Any:
    here = visit()
    game, log, seats = here.game, here.log, seats_by_id(here.game)
    others = [phone for phone in phones if phone.id != here.phone.id and here.is_latest]
    in_turn = (
        line for line in game.rounds[::-1] if not played_after(log.entries[line.id - 1].event)
    )
    last = next(in_turn, None)
    return {
        "base": base_now(),
        "stamp": g.stamp,
        "game": here.game_id.number,
        "version": log.version,
        "round": game.round_number,
        "open": game.in_play and not is_full(log),
        "deciding": game.deciding,
        "mixed": game.mixes_decks,
        "terms": [terms(agreement) for agreement in editions(game)],
        "seats": ",".join(map(str, seats)),
        **_seating(game, game, stars),
        "again": _again(game, stars),
        "count": count and as_entered(count, seats),
        "last": last
        and {
            "id": last.id,
            "winner": seats[last.result.winner],
            "text": describe_round(last, log),
        },
        "me": seats.get(here.phone.player or 0) if here.is_latest else None,
        "others": [seats.get(phone.player or 0) for phone in others],
        "token": csrf_token(),
        # For carrying what waits to the server's new address, where this phone has no cookie.
        "link": here.can_score and f"/j/{store().links.token(here.table, Role.PLAYER)}",
        # A page that has another of these lacks what this board needs.
        "page": f"{VERSION[:8]}.{here.can_score}",
    }


def as_correction(line: Round) -> dict[str, Any]:
    game = visit().game
    seats = seats_by_id(game)
    return {
        "base": base_now(),
        "game": visit().game_id.number,
        "number": line.number,
        "revision": line.revision,
        "fields": as_entered(line.result, seats) | {"round": str(line.id)},
        "terms": terms(line.agreement),
        "playing": [
            {"seat": seats[player], "name": game.names[player], "team": team}
            for player, team in line.teams.items()
        ],
    }


def editions(game: Game) -> list[Agreement]:
    """The agreement for this round, and the one for later rounds if that is another."""
    return [game.agreement, *([game.waiting] if game.waiting else [])]


def terms(agreement: Agreement) -> dict[str, Any]:
    rules = agreement.rules
    return {
        "scoring": rules.scoring,
        "target": rules.target,
        "limit": 1 if rules.scoring == "single" else rules.round_limit,
        "goal": goal(rules),
        "cards": scoring.counts_cards(rules),
        "own": scoring.lowest_wins(rules),
        "values": agreement.points,
        "knockout": agreement.knockout_bonus if agreement.deck.knockout_at else None,
        "photo": agreement.box.photo and photo.available(),
    }


def _seating(game: Game, source: Game, stars: Mapping[int, int]) -> dict[str, Any]:
    """A command numbers people as in the game of its base, even when it is for a rematch."""
    ids, seats = {name: player for player, name in source.names.items()}, seats_by_id(source)
    players = [
        {
            "id": ids[player.name],
            "seat": seats[ids[player.name]],
            "name": player.name,
            "team": player.team,
            "color": player.color,
            "total": game.total(player),
            "away": "" if player.presence is Presence.SEATED else player.presence,
            "notes": handicap_notes(player.handicap, head_start=False),
            "stars": stars[ids[player.name]],
        }
        for player in game.players
    ]
    return {"players": players, "deal": seats[ids[game.names[game.deal]]]}


def _again(game: Game, stars: Mapping[int, int]) -> dict[str, Any] | None:
    """The seats of a rematch, unless there cannot be one without a change."""
    started = rematch(game)
    try:
        check_start(started)
    except Refusal:
        return None
    sentence = in_words(started.agreement, game.still_here)
    return {**_seating(start(Entry(1, started)), game, stars), "sentence": sentence}
