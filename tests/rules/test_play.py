"""Every expectation here is written out from the rules, not computed by the code under test."""

from itertools import product

import pytest

from referee.rules.agreement import OwnCard, agree
from referee.rules.cards import Card, Color
from referee.rules.decks import all_decks
from referee.rules.matching import may_play
from referee.rules.play import Play, rule_on_play
from referee.rules.refusal import Refusal
from tests.rules.positions import card, said, table

LIGHT = ("red", "yellow", "green", "blue")
DARK = ("pink", "teal", "orange", "purple")
CLASSIC = "0 1 2 3 4 5 6 7 8 9 skip reverse +2"
# Deck, colors, colored cards and wild cards, for every side of every deck of cards.
SIDES = [
    ("classic", LIGHT, CLASSIC, "wild w+4"),
    ("minimalista", LIGHT, CLASSIC, "wild w+4"),
    ("modern", LIGHT, CLASSIC, "wild w+4 customizable swap-hands shuffle-hands"),
    ("minecraft", LIGHT, CLASSIC, "wild w+4 creeper"),
    ("harry-potter", LIGHT, CLASSIC, "wild w+4 sorting-hat"),
    ("junior", LIGHT, f"{CLASSIC} +1", "wild"),
    ("flip", LIGHT, "1 2 3 4 5 6 7 8 9 +1 reverse skip flip", "wild w+2"),
    ("flip", DARK, "1 2 3 4 5 6 7 8 9 +5 reverse skip-everyone flip", "wild w+color"),
    ("no-mercy", LIGHT, f"{CLASSIC} +4 skip-everyone discard-all", "wr+4 w+6 w+10 roulette"),
    (
        "flex",
        LIGHT,
        "1 2 3 4 5 6 7 8 skip reverse +2",
        "w+4 wild-target-draw-two wild-all-draw wild-all-flip",
    ),
    (
        "all-wild",
        LIGHT,
        "",
        "wild w+2 w+4 wild-reverse wild-skip wild-skip-two wild-targeted-draw-two wild-forced-swap",
    ),
]


def rule(rules, played, top, color=None, **more):
    agreement = table(rules)
    first, *also = (card(text, agreement) for text in played.split(","))
    play = Play(first, card(top, agreement), color and Color(color), also=tuple(also), **more)
    return rule_on_play(play, agreement)


def test_the_sides_above_hold_every_card_of_their_decks():
    listed = {
        (deck, card(text, table(deck)).kind.id)
        for deck, _, colored, wild in SIDES
        for text in f"{colored} {wild}".split()
    }
    decks = [all_decks()[deck] for deck, *_ in SIDES]
    assert listed == {(deck.id, kind) for deck in decks for kind in deck.kinds}


@pytest.mark.slow
@pytest.mark.parametrize(("deck", "colors", "colored", "wild"), SIDES)
def test_a_card_goes_on_its_color_or_face_and_a_wild_on_anything(deck, colors, colored, wild):
    agreement, wilds = table(deck), wild.split()
    tops = list(product(colors, colored.split() + wilds))
    hand = list(product(colors, colored.split())) + [("", face) for face in wilds]
    for (color, face), (top_color, top_face) in product(hand, tops):
        top = card(top_face if top_face in wilds else f"{top_color} {top_face}", agreement)
        play = Play(card(f"{color} {face}", agreement), top, Color(top_color))
        expected = face in wilds or color == top_color or face == top_face
        assert rule_on_play(play, agreement).allowed is expected, play
        assert may_play(play.card, top.kind, play.color, agreement.rules) is expected, play


# For each draw card on the pile, its size and what may be stacked under same, up and any.
NO_MERCY_ALL = "+2 +4 wr+4 w+6 w+10"
ALL_WILD_ALL = "w+2 wild-targeted-draw-two w+4"
STACKS = [
    *(
        (deck, "red", top, size, *answers)
        for deck in ("classic", "minimalista", "modern", "minecraft", "harry-potter", "flex")
        for top, size, *answers in (
            ("+2", 2, "+2", "+2 w+4", "+2 w+4"),
            ("w+4", 4, "w+4", "w+4", "+2 w+4"),
        )
    ),
    ("junior", "red", "+1", 1, "+1", "+1 +2", "+1 +2"),
    ("junior", "red", "+2", 2, "+2", "+2", "+1 +2"),
    ("flip", "red", "+1", 1, "+1", "+1 w+2", "+1 w+2"),
    ("flip", "red", "w+2", 2, "w+2", "w+2", "+1 w+2"),
    ("flip", "pink", "+5", 5, "+5", "+5", "+5"),
    ("flip", "pink", "w+color", 1, "", "", ""),
    ("no-mercy", "red", "+2", 2, "+2", NO_MERCY_ALL, NO_MERCY_ALL),
    ("no-mercy", "red", "+4", 4, "+4", "+4 wr+4 w+6 w+10", NO_MERCY_ALL),
    ("no-mercy", "red", "wr+4", 4, "wr+4", "+4 wr+4 w+6 w+10", NO_MERCY_ALL),
    ("no-mercy", "red", "w+6", 6, "w+6", "w+6 w+10", NO_MERCY_ALL),
    ("no-mercy", "red", "w+10", 10, "w+10", "w+10", NO_MERCY_ALL),
    ("no-mercy", "red", "roulette", 1, "", "", ""),
    ("all-wild", "red", "w+2", 2, "w+2", ALL_WILD_ALL, ALL_WILD_ALL),
    ("all-wild", "red", "w+4", 4, "w+4", "w+4", ALL_WILD_ALL),
]


@pytest.mark.slow
@pytest.mark.parametrize(("deck", "color", "top", "size", "same", "up", "any_card"), STACKS)
def test_only_the_agreed_draw_cards_answer_a_penalty(deck, color, top, size, same, up, any_card):
    _, colors, colored, wild = next(side for side in SIDES if side[0] == deck and color in side[1])
    hand = [f"{c} {face}" for c in colors for face in colored.split()] + wild.split()
    for stacking, answers in (("off", ""), ("same", same), ("up", up), ("any", any_card)):
        for played in hand:
            ruling = rule(f"{deck} stacking={stacking}", played, top, color, pending=size)
            assert ruling.allowed is (played.split()[-1] in answers.split()), (stacking, played)


@pytest.mark.parametrize(
    ("rules", "played", "top", "pending", "penalty"),
    [
        ("", "red +2", "red 7", 0, 2),
        ("", "blue +2", "red +2", 0, 2),
        ("", "blue +2", "red +2", 2, 2),
        ("stacking=same", "blue +2", "red +2", 2, 4),
        ("stacking=same", "blue +2", "red +2", 6, 8),
        ("stacking=same", "w+4", "red +2", 6, 6),
        ("stacking=up", "w+4", "red +2", 4, 8),
        ("stacking=any", "blue +2", "w+4", 6, 8),
        ("no-mercy", "w+10", "w+6", 12, 22),
        ("deflect=yes", "red skip", "red +2", 2, 2),
        ("deflect=yes stacking=same", "blue +2", "red reverse", 4, 6),
        ("flip", "w+color", "pink 3", 0, 0),
        ("flip", "pink 3", "w+color", 1, 0),
    ],
)
def test_a_ruling_says_how_many_cards_are_owed_afterwards(rules, played, top, pending, penalty):
    assert rule(rules, played, top, pending=pending).penalty == penalty


def test_only_a_skip_or_reverse_of_its_color_deflects_a_colored_draw_card():
    for color, face in product(LIGHT, CLASSIC.split()):
        played = f"{color} {face}"
        deflects = played in ("red skip", "red reverse")
        assert rule("deflect=yes", played, "red +2", pending=2).allowed is deflects
        assert rule("deflect=yes", played, "red skip", pending=2).allowed is deflects
        assert rule("deflect=yes", played, "w+4", "red", pending=4).allowed is False


def test_only_the_identical_card_jumps_in_and_only_where_agreed():
    for color, face in product(LIGHT, CLASSIC.split()):
        played = f"{color} {face}"
        assert rule("", played, "red 7", out_of_turn=True).allowed is False
        assert rule("jump_in=yes", played, "red 7", out_of_turn=True).allowed is (played == "red 7")


def test_a_jump_in_cancels_the_penalty_of_the_card_beneath():
    assert rule("jump_in=yes", "red +2", "red +2", pending=2, out_of_turn=True).penalty == 2


@pytest.mark.parametrize(
    ("played", "off", "identical", "same_number"),
    [
        ("red 5,red 5", False, True, True),
        ("red 5,blue 5", False, False, True),
        ("red 5,blue 5,green 5", False, False, True),
        ("blue 7,blue 7", False, True, True),
        ("blue 5,red 5", False, False, False),
        ("blue 5,blue 5", False, False, False),
        ("red 5,red 6", False, False, False),
        ("red 5,red 5,red 6", False, False, False),
        ("red skip,red skip", False, False, False),
        ("red +2,red +2", False, False, False),
        ("red 2,red +2", False, False, False),
        ("wild,red 5", False, False, False),
        ("wild,wild", False, False, False),
    ],
)
def test_several_cards_on_a_red_seven(played, off, identical, same_number):
    found = [rule(f"multiples={m}", played, "red 7") for m in ("off", "identical", "same-number")]
    assert [ruling.allowed for ruling in found] == [off, identical, same_number]


@pytest.mark.parametrize(("deck", "colors", "colored", "wild"), SIDES)
def test_any_card_may_be_the_last_unless_the_table_wants_a_number(deck, colors, colored, wild):
    for played in [f"{colors[0]} {face}" for face in colored.split()] + wild.split():
        assert rule(deck, played, played, colors[0], last=True).allowed
        strict = rule(f"{deck} end_on_action=no", played, played, colors[0], last=True)
        assert strict.allowed is (played.split()[-1].isdigit() or deck == "all-wild")


@pytest.mark.parametrize(
    ("rules", "played", "top", "more", "expected"),
    [
        ("", "skip", "7", {}, None),
        ("", "red 2", "+2", {}, None),
        ("", "red 2", "wild", {}, None),
        ("", "+2", "w+4", {}, None),
        ("", "7", "7", {}, True),
        ("", "wild", "7", {}, True),
        ("", "+2", "w+4", {"pending": 4}, False),
        ("stacking=any", "+2", "w+4", {"pending": 4}, True),
        ("deflect=yes", "skip", "+2", {"pending": 2}, None),
        ("deflect=yes", "skip", "w+4", {"pending": 4}, False),
        ("jump_in=yes", "7", "7", {"out_of_turn": True}, None),
        ("jump_in=yes", "7", "8", {"out_of_turn": True}, False),
        ("multiples=identical", "7,7", "7", {}, None),
        ("multiples=identical", "red 5,5", "blue 7", {}, False),
        ("multiples=same-number", "7,7", "7", {}, True),
        ("end_on_action=no", "skip", "7", {"last": True}, False),
        ("flip", "+5", "3", {}, None),
    ],
)
def test_an_unsaid_color_leaves_it_open_only_if_it_matters(rules, played, top, more, expected):
    ruling = rule(rules, played, top, **more)
    assert ruling.allowed is expected
    assert (ruling.if_colors_match is not None) is (expected is None)


OWED, LAST, JUMP = {"pending": 2}, {"last": True}, {"out_of_turn": True}
FLEX = {"second_color": Color.RED}
BACK = " taken-back(U)"


@pytest.mark.parametrize(
    ("rules", "played", "top", "more", "reasons"),
    [
        ("", "red 2", "red 7", {}, "same-color"),
        ("", "blue 7", "red 7", {}, "same-number"),
        ("", "blue skip", "red skip", {}, "same-symbol"),
        ("", "red 2", "wild", {"color": "red"}, "named-color"),
        ("", "blue 2", "wild", {"color": "red"}, "not-named-color" + BACK),
        ("", "blue 2", "red +2", {}, "no-match" + BACK),
        ("", "w+4", "red 7", {}, "wild open-to-challenge"),
        ("flex", "w+4", "red 7", {}, "wild(C) open-to-challenge-with-wilds"),
        ("challenge=off", "w+4", "red 7", {}, "wild any-time(H)"),
        ("", "blue +2", "red +2", OWED, "no-stacking" + BACK),
        ("", "red skip", "red +2", OWED, "must-draw" + BACK),
        ("stacking=same", "blue +2", "red +2", OWED, "stacks-same(H)"),
        ("stacking=same", "w+4", "red +2", OWED, "stacks-only-same(H)" + BACK),
        ("stacking=same", "red 7", "red +2", OWED, "must-stack-or-draw(H)" + BACK),
        ("no-mercy", "blue +4", "red +2", OWED, "stacks-up stack-in-any-color(U)"),
        ("no-mercy", "wr+4", "red +2", OWED, "stacks-up reverse-draw"),
        ("no-mercy", "roulette", "red +2", OWED, "no-fixed-size" + BACK),
        ("no-mercy stacking=off", "red +2", "red +2", OWED, "no-stacking(H)" + BACK),
        ("flip stacking=any", "w+color", "pink +5", {"pending": 5}, "no-fixed-size(U)" + BACK),
        ("deflect=yes", "red skip", "red +2", OWED, "passed-on(H)"),
        ("deflect=yes", "red reverse", "red +2", OWED, "sent-back(H)"),
        ("deflect=yes", "blue skip", "red +2", OWED, "deflect-needs-color(H)" + BACK),
        ("", "red 7", "red 7", JUMP, "out-of-turn" + BACK),
        ("jump_in=yes", "wild", "wild", JUMP, "jump-in(H)"),
        ("seven_zero=yes", "red 7", "red 1", {}, "same-color seven-swaps(H)"),
        ("no-mercy", "red 0", "red 1", {}, "same-color zero-passes"),
        ("flip seven_zero=yes", "red 7", "red 1", {}, "same-color"),
        ("", "red 7", "red 1", LAST, "same-color goes-out"),
        ("", "w+4", "red 1", LAST, "wild drawn-cards-score"),
        ("no-mercy", "red 7", "red 1", LAST, "same-color out-before-swap(U)"),
        ("modern", "swap-hands", "red 1", LAST, "wild(C) out-before-swap(U)"),
        ("modern", "shuffle-hands", "red 1", LAST, "wild(C) dealt-back-in(U)"),
        ("flip", "red flip", "red 1", LAST, "same-color flips-before-scoring(U)"),
        ("all-wild", "wild-forced-swap", "wild", LAST, "all-wild last-swap-unclear(U)"),
        ("end_on_action=no", "wild", "red 1", LAST, "cannot-end-on-action(H)" + BACK),
        ("flex", "blue 2", "red 1", FLEX, "second-color"),
        ("flex", "blue 2", "red 1", FLEX | {"power": False}, "power-card-red" + BACK),
        ("flex", "blue 2", "green 1", FLEX, "no-match(C)" + BACK),
        ("junior", "blue 2", "red 1", {}, "no-match(C) animals-match" + BACK),
        ("quatro", "blue 1", "red 1", {}, "tile-matches"),
        ("quatro", "blue push", "red push", {}, "tile-does-not-match" + BACK),
    ],
)
def test_each_part_of_a_ruling_has_its_basis(rules, played, top, more, reasons):
    assert said(rule(rules, played, top, **more).reasons) == reasons


def test_the_box_is_quoted_only_when_a_house_rule_changed_the_outcome():
    assert rule("stacking=same", "blue +2", "red +2", pending=6).box.allowed is False
    assert rule("no-mercy stacking=off", "blue +2", "red +2", pending=2).box.allowed is True
    assert rule("stacking=same", "blue +2", "red +2").box is None


def test_a_card_of_the_tables_own_is_played_as_a_wild():
    agreement = agree(own_cards=[OwnCard("Dance", 30)])
    play = Play(Card(agreement.deck.kinds["own-1"]), card("red 7", agreement))
    assert said(rule_on_play(play, agreement).reasons) == "own-card(H)"


@pytest.mark.parametrize(
    ("rules", "played", "top", "more", "code", "field"),
    [
        ("", "red +2", "red +2", {"pending": 8}, "stacking-is-off", "pending"),
        ("", "red +2", "red 7", OWED, "nothing-to-draw", "pending"),
        ("", "red +2", "red skip", OWED, "nothing-to-draw", "pending"),
        ("", "red +2", "red +2", {"pending": -2}, "out-of-range", "pending"),
        ("stacking=any", "red +2", "red +2", {"pending": 5}, "impossible-stack", "pending"),
        ("stacking=same", "w+4", "w+4", {"pending": 6}, "impossible-stack", "pending"),
        ("deflect=yes", "red 1", "red skip", {"pending": 4}, "impossible-stack", "pending"),
        ("no-mercy deflect=yes", "red +2", "red skip", {"pending": 4}, "name-the-draw-card", "top"),
        ("", "pink 7", "red 7", {}, "color-not-in-deck", "card"),
        ("flip", "pink 7", "red 7", {}, "mixed-sides", "card"),
        ("flip", "red 7", "w+2", {"color": "pink"}, "mixed-sides", "color"),
        ("flip", "pink skip", "pink 7", {}, "mixed-sides", "card"),
        ("", "blue 2", "red 1", FLEX, "no-second-color", "second_color"),
        ("", ",".join(["red 7"] * 9), "red 7", {}, "too-many-at-once", "also"),
    ],
)
def test_an_impossible_play_is_refused_with_its_cause(rules, played, top, more, code, field):
    with pytest.raises(Refusal) as caught:
        rule(rules, played, top, **more)
    assert (caught.value.code, caught.value.field) == (code, field)


DRAWN, VICTIM, ON_LAST = {"just_drawn": True}, {"by_victim": True}, OWED | {"on_last_card": True}
PLAYS_OUT = "stacking=same last_card_stack=plays-out"


@pytest.mark.parametrize(
    ("rules", "played", "top", "more", "allowed", "reasons"),
    [
        ("", "red 2", "red 7", DRAWN, True, "same-color drawn-card-plays"),
        ("", "red skip", "red skip", VICTIM, False, "skipped-plays-nothing(U)" + BACK),
        ("", "wild", "red reverse", VICTIM, False, "skipped-plays-nothing(U)" + BACK),
        ("jump_in=yes", "red skip", "red skip", VICTIM, True, "jump-in(H)"),
        (
            "jump_in=yes",
            "blue skip",
            "red skip",
            VICTIM,
            False,
            "skipped-plays-nothing(U) not-identical(H)" + BACK,
        ),
        ("stacking=same", "red +2", "red +2", DRAWN | OWED, False, "begun-to-draw(U)" + BACK),
        ("", "red +2", "red +2", DRAWN | OWED, False, "no-stacking begun-to-draw(U)" + BACK),
        ("drawn_card=wait", "red 2", "red 7", DRAWN, False, "drawn-card-waits(H)" + BACK),
        ("no-mercy", "red 2", "red 7", DRAWN, True, "same-color drawn-card-must-be-played"),
        (
            "multiples=identical",
            "red 2,red 2",
            "red 7",
            DRAWN,
            False,
            "only-the-drawn-card(U)" + BACK,
        ),
        ("", "red 2", "red +2", VICTIM, False, "victim-misses-turn" + BACK),
        ("victim_plays=yes", "red 2", "red +2", VICTIM, True, "victim-plays(H) same-color"),
        ("stacking=same", "red +2", "red +2", ON_LAST, False, "last-stack-ends(U)" + BACK),
        (PLAYS_OUT, "red +2", "red +2", ON_LAST, True, "last-stack-plays-out(H) stacks-same(H)"),
        ("last_card_stack=plays-out", "red +2", "red +2", ON_LAST, False, "no-stacking" + BACK),
        (
            PLAYS_OUT,
            "red +2",
            "red 1",
            LAST,
            True,
            "same-color drawn-cards-score last-stack-plays-out(H)",
        ),
        ("misplay_penalty=2", "blue 2", "red 7", {}, False, "no-match misplay-costs(H)"),
        (
            "no-mercy",
            "red +2",
            "red 1",
            LAST,
            True,
            "same-color drawn-cards-score(U) last-stack-ends(U)",
        ),
        ("scoring=wins", "red +2", "red 1", LAST, True, "same-color last-card-takes-effect"),
        (
            "scoring=places",
            "red 2",
            "red 1",
            LAST,
            True,
            "same-color goes-out plays-on-for-places(H)",
        ),
        (
            "no-mercy",
            "red discard-all,red skip,red 9",
            "red 1",
            {},
            True,
            "same-color discards-its-color",
        ),
        ("no-mercy", "red discard-all,w+6", "red 1", {}, False, "discards-only-its-color" + BACK),
        (
            "no-mercy",
            "red discard-all" + ",red 1" * 20,
            "red 1",
            {},
            True,
            "same-color discards-its-color",
        ),
    ],
)
def test_drawn_cards_victims_last_cards_and_misplays(rules, played, top, more, allowed, reasons):
    ruling = rule(rules, played, top, **more)
    assert (ruling.allowed, said(ruling.reasons)) == (allowed, reasons)


@pytest.mark.parametrize("deck", ["minimalista", "modern", "minecraft", "flex", "junior"])
def test_a_rule_that_is_only_assumed_from_classic_is_never_called_printed(deck):
    assert said(rule(deck, "red 2", "red 7").reasons) == "same-color(C)"
    assert said(rule(deck, "red +2", "red +2", pending=2).reasons) == "no-stacking(C)" + BACK
