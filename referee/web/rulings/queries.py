"""Opening a dispute from a query, and writing one out as a query that needs no table."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from werkzeug.datastructures import MultiDict

from referee.game.names import check_name, spelling_key, split_names, tidy
from referee.game.state import Game, Player
from referee.rules.agreement import Agreement, OwnCard, agree
from referee.rules.decks import find_deck, most_own_cards
from referee.rules.house import HouseRules
from referee.rules.refusal import Refusal
from referee.web.core.rules_asked import RULE_KEYS, shared_query
from referee.web.rulings import leaflet
from referee.web.rulings.cards import read_cards, spelled
from referee.web.rulings.dispute import SEAT_KEYS, Dispute
from referee.web.rulings.hearing import Decision, Hearing
from referee.web.rulings.registry import RULINGS
from referee.web.rulings.text import RECORDED_NAME

_OWN_CARD_KEYS = tuple(f"own-{position}" for position in range(1, most_own_cards() + 1))
# Besides the rules, what a link says about the table that it came from.
_TABLE_KEYS = (*_OWN_CARD_KEYS, "own_rules")
# What is in a ruling's address or form for the sake of something else.
_OTHER_KEYS = frozenset(
    ("lang", "game", "changed", "was", "check", "assumed", "csrf_token", RECORDED_NAME)
)


def hear(dispute: Dispute) -> Hearing:
    kind = RULINGS[dispute.topic]
    if not kind.is_heard(dispute.agreement):
        return leaflet.hear(dispute)
    for key, read in {"players": _count, **kind.keys}.items():
        if key in dispute.answers:
            read(dispute, key)
    return kind.hear(dispute)


def check_keys(
    topic: str, query: MultiDict[str, str], scripted: bool, private: Collection[str] = ()
) -> None:
    """Refuse what would otherwise be passed over in silence. The view reads the `private` keys.

    A browser may carry keys that no ruling knows, as chat apps add their own to a link.
    """
    taken = (*RULINGS[topic].keys, "players")
    read = {*taken, *RULE_KEYS, *_TABLE_KEYS}
    known = {"hand", "enter", *(key for kind in RULINGS.values() for key in kind.keys)}
    for key, texts in query.lists():
        given = {tidy(text) for text in texts} - {""}
        if key in read:
            if len(given) > 1:
                raise Refusal("two-answers", key, text=key)
        elif given and key not in {*private, *_OTHER_KEYS} and (scripted or key in known):
            raise Refusal("unknown-answer", key, text=tidy(key), choices=taken)


def open_dispute(topic: str, query: Mapping[str, str], rules: Mapping[str, str]) -> Dispute:
    """With no table: any names are in the query, and `rules` hold the deck and the house rules."""
    setting = _answers(query, _TABLE_KEYS)
    own = {key: name for key, name in setting.items() if key in _OWN_CARD_KEYS}
    if missing := set(_OWN_CARD_KEYS[: len(own)]) - own.keys():
        raise Refusal("answer-needed", text=min(missing))
    if setting.get("own_rules", "yes") != "yes":
        raise Refusal("unknown-choice", "own_rules", text=setting["own_rules"], choices=("yes",))
    agreement = agree(rules.get("deck", ""), rules, own_cards=[OwnCard(n, 0) for n in own.values()])
    keys = (*RULINGS[topic].keys_for(agreement), "players")
    answers = _answers(query, keys)
    names = _read_names(answers.get("players", ""), agreement)
    return Dispute(topic, agreement, answers, keys, names, setting=setting)


def open_dispute_at_table(topic: str, query: Mapping[str, str], game: Game) -> Dispute:
    """The table's own rules hold, whatever the query says of them."""
    find_deck(query.get("deck", ""))
    HouseRules().changed(query)
    players, keys = seated(game), RULINGS[topic].keys_for(game.agreement)
    names = tuple(player.name for player in players)
    said = tidy(query.get("players", ""))
    if said not in ("", str(len(names))) and split_names(said) != names:
        raise Refusal("other-players", "players")
    # Once the game is over the deal has moved on, so who dealt its last round is not known.
    dealing = (at for at, p in enumerate(players) if game.outcome is None and p.id == game.dealer)
    excused = frozenset(at for at, player in enumerate(players) if player.handicap.excused)
    answers = _answers(query, keys)
    return Dispute(topic, game.agreement, answers, keys, names, next(dealing, None), excused)


def reopen(topic: str, answers: Mapping[str, str], finding: str) -> Dispute:
    """A recorded ruling, which depends on nothing but what was stored with it."""
    dispute = open_dispute(topic, answers, answers)
    try:
        _count(dispute, "players")
    except Refusal:
        # After the game, release 1.0 counted those who had left too, even past the deck's most.
        dispute = replace(dispute, answers=_answers(answers, tuple(RULINGS[topic].keys)))
    setting = {**shared_query(dispute.agreement), **dispute.setting}
    return replace(dispute, setting=setting, recorded_finding=finding)


def seated(game: Game) -> tuple[Player, ...]:
    """Who is dealt in. After the game, those who were in its last round, which is still argued."""
    played = [line for line in game.rounds if line.counted]
    if played and (game.outcome or len(game.playing) < 2):
        return tuple(player for player in game.players if player.id in played[-1].teams)
    return game.playing if len(game.playing) > 1 else game.still_here


def public_query(dispute: Dispute, decision: Decision) -> dict[str, str]:
    """Everything that gives this verdict again, for anyone. Names go only where they are used."""
    agreement, read = dispute.agreement, read_cards(dispute)
    answers = dict(dispute.answers)
    answers |= {key: spelled(*cards) for key, cards in read.cards.items()}
    answers |= {key: color.value for key, color in read.colors.items()}
    answers |= decision.implied
    if dispute.names:
        named = answers.keys() & set(SEAT_KEYS)
        answers["players"] = ",".join(dispute.names) if named else str(len(dispute.names))
    query = shared_query(agreement)
    if any(card.kind.id in _OWN_CARD_KEYS for cards in read.cards.values() for card in cards):
        query |= zip(_OWN_CARD_KEYS, (card.name for card in agreement.own_cards), strict=False)
    pinned = any(rule.topic == decision.entry for rule in agreement.pinned_rules)
    if (
        pinned
        or agreement.own_rules
        or any(card.rule for card in agreement.own_cards)
        or "own_rules" in dispute.setting
    ):
        query["own_rules"] = "yes"
    return query | answers


def _count(dispute: Dispute, key: str) -> int | None:
    return dispute.players


def _read_names(text: str, agreement: Agreement) -> tuple[str, ...]:
    """The names in a link's `players`, which may instead be just their number."""
    if not text or text.isdecimal():
        return ()
    names = split_names(text)
    agreement.deck.check_player_count(len(names))
    for at, name in enumerate(names):
        # An older game can hold both Пётр and Петр, and its rulings must still open.
        check_name(name, names[:at], "players", spelling_key)
    return names


def _answers(query: Mapping[str, str], keys: tuple[str, ...]) -> dict[str, str]:
    return {key: text for key in keys if (text := tidy(query.get(key, "")))}
