import pytest

from referee.rules.refusal import Refusal
from referee.rules.turn import rule_on_turn
from tests.rules.positions import card, said, table

# A plays the card while play runs clockwise. For 2, 3, 4 and 5 players: who is next, with "<"
# if play has turned round, then who draws.
PLAIN = "B B B B"
SKIP = "A C C C"
DRAW = "A+B C+B C+B C+B"
REVERSE = "A< C< D< E<"
AGAIN = "A A A A"
CLASSIC = {"skip": SKIP, "reverse": REVERSE, "+2": DRAW, "w+4": DRAW}
TURNS = {
    **dict.fromkeys(("classic", "minimalista", "modern", "minecraft", "harry-potter"), CLASSIC),
    "flex": CLASSIC,
    "junior": {"skip": SKIP, "reverse": REVERSE, "+1": DRAW, "+2": DRAW},
    "quatro": {},
    "flip": {"skip": SKIP, "reverse": REVERSE, "skip-everyone": AGAIN}
    | dict.fromkeys(("+1", "+5", "w+2", "w+color"), DRAW),
    "no-mercy": {"skip": SKIP, "reverse": REVERSE, "skip-everyone": AGAIN}
    | {"wr+4": "B<+A B<+C C<+D D<+E"}
    | dict.fromkeys(("+2", "+4", "w+6", "w+10", "roulette"), DRAW),
    "all-wild": {"wild-skip": SKIP, "wild-reverse": REVERSE, "wild-skip-two": "B A D D"}
    | dict.fromkeys(("w+2", "w+4"), DRAW),
}


def rule(rules, played, players=4, seat=0, clockwise=True, **more):
    agreement = table(rules)
    return rule_on_turn(card(played, agreement).kind, seat, clockwise, players, agreement, **more)


def check_from_every_seat(deck, played, row, **more):
    for players, expected in enumerate(row.split()[: table(deck).box.max_players - 1], 2):
        for seat in range(players):
            for clockwise in (True, False):
                ring = [*range(seat, players), *range(seat)]
                order = ring if clockwise else [seat, *reversed(ring[1:])]
                letter = dict(zip(order, "ABCDE", strict=False))
                turn = rule(deck, played, players, seat, clockwise, **more).turn
                found = letter[turn.seat] + "<" * (turn.clockwise != clockwise)
                found += "" if turn.victim is None else "+" + letter[turn.victim]
                assert found == expected, (played, players, seat, clockwise)


@pytest.mark.slow
@pytest.mark.parametrize("deck", TURNS)
def test_who_is_next_after_every_card_from_every_seat_in_both_directions(deck):
    rows = {card(played, table(deck)).kind.id: row for played, row in TURNS[deck].items()}
    for kind_id in table(deck).deck.kinds:
        check_from_every_seat(deck, kind_id, rows.get(kind_id, PLAIN))


@pytest.mark.parametrize(
    ("played", "row"),
    [("skip", AGAIN), ("reverse", "A< B< C< D<"), ("+2", PLAIN), ("w+4", PLAIN)],
)
def test_who_is_next_after_a_flex_side(played, row):
    check_from_every_seat("flex", played, row, flex_side=True)


def test_the_ruling_names_who_is_skipped_round_a_full_table():
    assert rule("", "skip", players=10, seat=9).turn.skipped == (0,)
    assert rule("all-wild", "wild-skip-two", 10, 1, clockwise=False).turn.skipped == (0, 9)


@pytest.mark.parametrize(
    ("rules", "played", "players", "reasons"),
    [
        ("", "reverse", 3, "reverse"),
        ("", "reverse", 2, "reverse-skips"),
        ("flip", "reverse", 2, "reverse-skips(U)"),
        ("", "7", 3, "play-goes-on"),
        ("", "+2", 3, "draw"),
        ("stacking=same deflect=yes", "+2", 3, "draw victim-may-stack(H) victim-may-deflect(H)"),
        ("deflect=yes", "w+4", 3, "draw"),
        ("no-mercy", "wr+4", 2, "reverse-draw-comes-back victim-may-stack"),
        ("no-mercy", "roulette", 3, "roulette"),
        ("all-wild", "wild-skip-two", 2, "skip-two-of-two(U)"),
        ("all-wild", "wild-targeted-draw-two", 3, "targeted-draw"),
        ("modern", "customizable", 3, "as-written-on-it(H)"),
    ],
)
def test_each_part_of_the_verdict_has_its_basis(rules, played, players, reasons):
    assert said(rule(rules, played, players).reasons) == reasons


def test_the_box_is_quoted_when_it_differs_on_whether_a_penalty_can_be_answered():
    assert rule("stacking=same", "+2").box_reason.code == "no-stacking"
    assert rule("no-mercy stacking=off", "+2").box_reason.code == "victim-may-stack"
    assert rule("stacking=same", "skip").box_reason is None


@pytest.mark.parametrize(
    ("rules", "more", "code"),
    [
        ("", {"players": 1}, "player-count"),
        ("no-mercy", {"players": 25}, "player-count"),
        ("", {"seat": 4}, "out-of-range"),
        ("", {"flex_side": True}, "no-flex-side"),
    ],
)
def test_an_impossible_table_is_refused_with_its_cause(rules, more, code):
    with pytest.raises(Refusal, match=code):
        rule(rules, "skip", **more)


def test_a_victim_who_plays_is_next():
    check_from_every_seat("victim_plays=yes", "+2", "B+B B+B B+B B+B")
    check_from_every_seat("no-mercy victim_plays=yes", "wr+4", "A<+A C<+C D<+D E<+E")
    assert rule("victim_plays=yes", "+2").box_turn.seat == 2


@pytest.mark.parametrize(
    ("deck", "played", "seat"),
    [
        ("", "skip", 2),
        ("", "reverse", 2),
        ("flip", "skip-everyone", 1),
        ("all-wild", "wild-skip-two", 1),
    ],
)
def test_under_places_a_last_card_has_its_effect_among_those_who_are_left(deck, played, seat):
    assert rule(f"{deck} scoring=places", played, players=3, last=True).turn.seat == seat


@pytest.mark.parametrize(
    ("deck", "reason"),
    [
        ("no-mercy", "reverse-skips"),
        ("harry-potter", "reverse-skips(C)"),
        ("flex", "reverse-skips(C)"),
    ],
)
def test_the_rule_for_two_players_is_printed_only_where_a_sheet_was_seen_to_have_it(deck, reason):
    assert said(rule(deck, "reverse", players=2).reasons) == reason
