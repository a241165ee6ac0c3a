"""What the scoreboard's scripts are told, so that they need only add up. See state.js."""

from collections.abc import Mapping
from typing import Any

from referee import photo
from referee.game.checks import check_start, is_full
from referee.game.events import Entry, Presence
from referee.game.names import name_key
from referee.game.next_game import rematch
from referee.game.replay import start
from referee.game.state import Game
from referee.rules import scoring
from referee.rules.agreement import Agreement
from referee.rules.refusal import Refusal
from referee.rules.scoring import Result
from referee.store.phones import Phone
from referee.web.agreement.rules_text import goal
from referee.web.core.cookies import csrf_token
from referee.web.core.gate import store, visit
from referee.web.scoring.history_text import describe_round
from referee.web.scoring.taps import as_entry
from referee.web.scoring.text import handicap_notes


def wins_tonight() -> dict[int, int]:
    """The games that each player has won this evening, this one included."""
    here = visit()
    won = store().summaries.wins_before(here.game_id, here.log.entries[0].at)
    winners = here.game.winners
    return {p.id: won[name_key(p.first_name)] + (p in winners) for p in here.game.players}


def board_state(phones: list[Phone], count: Result | None, stars: Mapping[int, int]) -> Any:
    here = visit()
    game, log = here.game, here.log
    others = [phone for phone in phones if phone.id != here.phone.id and here.is_latest]
    by_name = {player.name: stars[player.id] for player in game.players}
    last = game.rounds[-1] if game.rounds else None
    return {
        "game": here.game_id.number,
        "latest": here.latest,
        "version": log.version,
        "slot": log.last_scored,
        "round": game.round_number,
        "open": game.in_play and not is_full(log),
        "deciding": game.deciding,
        "mixed": game.mixes_decks,
        "terms": [terms(agreement) for agreement in editions(game)],
        **_seating(game, by_name),
        "again": _again(game, by_name),
        "count": count and as_entry(count),
        "last": last
        and {"id": last.id, "winner": last.result.winner, "text": describe_round(last, log)},
        "gone": store().rounds.gone_out(here.game_id, log),
        "me": here.phone.player if here.is_latest else None,
        "others": [phone.player for phone in others],
        "received": store().waiting.last_received(here.game_id, here.phone.id),
        "token": csrf_token(),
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


def _seating(game: Game, stars: Mapping[str, int]) -> dict[str, Any]:
    players = [
        {
            "id": player.id,
            "name": player.name,
            "team": player.team,
            "color": player.color,
            "total": game.total(player),
            "away": "" if player.presence is Presence.SEATED else player.presence,
            "notes": handicap_notes(player.handicap, head_start=False),
            "stars": stars[player.name],
        }
        for player in game.players
    ]
    return {"players": players, "deal": game.deal}


def _again(game: Game, stars: Mapping[str, int]) -> dict[str, Any] | None:
    """The seats of a rematch, unless there cannot be one without a change."""
    started = rematch(game)
    try:
        check_start(started)
    except Refusal:
        return None
    return _seating(start(Entry(1, started)), stars)
