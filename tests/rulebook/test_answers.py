import pytest

from referee.rulebook.answers import Note, answer, particulars
from referee.rulebook.entries import all_entries
from referee.rules.agreement import OwnCard, PinnedRule, agree
from referee.rules.basis import Basis
from referee.rules.decks import all_decks

KNOWN_DECKS = [deck.id for deck in all_decks().values() if deck.rules_known]


def ask(topic, deck="classic", language="en", **texts):
    return answer(topic, agree(deck, texts), language)


def notes(said):
    return " ".join(f"{note.headline} {note.text}" for note in said.notes)


def test_by_the_box_the_answer_is_the_printed_rule():
    said = ask("stacking")
    assert said.headline == "Draw cards do not stack"
    assert (said.basis, said.box, said.ruling) == (Basis.PRINTED, None, "play")
    assert said.text.startswith("Draw cards do not stack. A draw card of your own")


def test_a_house_rule_changes_the_answer_and_the_box_is_quoted():
    said = ask("stacking", stacking="up")
    assert said.headline == "An equal or bigger draw card stacks"
    assert said.basis is Basis.HOUSE
    assert said.box == Note("Draw cards do not stack.", Basis.PRINTED)
    assert [note.basis for note in said.notes] == [Basis.HOUSE, Basis.USUAL]


def test_what_is_a_house_rule_in_classic_is_printed_in_no_mercy():
    assert ask("stacking", "no-mercy").headline == ask("stacking", stacking="up").headline
    assert ask("stacking", "no-mercy").basis is Basis.PRINTED
    assert ask("stacking", "no-mercy", stacking="off").basis is Basis.HOUSE


def test_a_house_rule_about_something_else_leaves_the_basis_alone():
    said = ask("uno-penalty", stacking="any", jump_in="yes")
    assert (said.basis, said.box) == (Basis.PRINTED, None)
    assert ask("deflect-draw-card", stacking="any").basis is Basis.PRINTED


def test_an_option_that_the_deck_ignores_changes_nothing():
    said = ask("wild4-when-legal", "no-mercy", challenge="on")
    assert said.text == ask("wild4-when-legal", "no-mercy").text
    assert said.basis is Basis.PRINTED


@pytest.mark.parametrize("deck", KNOWN_DECKS)
def test_an_untouched_box_has_no_house_rules(deck):
    for topic in all_entries():
        said = ask(topic, deck)
        assert said.box is None
        assert Basis.HOUSE not in (said.basis, *(note.basis for note in said.notes))


@pytest.mark.parametrize(
    ("topic", "deck"),
    [
        ("misplay", "classic"),
        ("hiding-cards", "classic"),
        ("join-or-leave", "classic"),
        ("uno-false-call", "classic"),
        ("uno-simultaneous", "classic"),
        ("uno-after-swap", "modern"),
        ("both-piles-empty", "classic"),
        ("wild4-after-challenge", "classic"),
        ("swap-or-shuffle-last-card", "modern"),
        ("swap-or-shuffle-last-card", "no-mercy"),
        ("two-player-rules", "flip"),
        ("flip-see-backs", "flip"),
        ("voluntary-draw", "no-mercy"),
    ],
)
def test_where_the_sheet_is_silent_the_answer_is_usual_practice(topic, deck):
    assert ask(topic, deck).basis is Basis.USUAL


def test_usual_practice_is_not_quoted_as_the_printed_rule():
    said = ask("uno-false-call", false_call_penalty="3")
    assert said.headline == "A false UNO call costs 3 cards"
    assert said.box == Note("A false UNO call costs nothing.", Basis.USUAL)


@pytest.mark.parametrize(
    ("topic", "deck"),
    [
        ("other-decks", "classic"),
        ("swap-or-shuffle-last-card", "all-wild"),
        ("deal-size", "all-wild"),
        ("stacking", "quatro"),
    ],
)
def test_an_unknown_rule_claims_no_basis(topic, deck):
    assert ask(topic, deck).basis is None


@pytest.mark.parametrize(
    ("topic", "deck"),
    [
        ("uno-penalty", "classic"),
        ("first-card-action", "classic"),
        ("two-player-rules", "classic"),
        ("scoring-card-values", "modern"),
    ],
)
def test_it_says_where_printings_differ(topic, deck):
    assert "Printings differ" in notes(ask(topic, deck))


def test_an_entry_about_another_decks_card_is_answered_for_that_deck():
    said = ask("flip-wild-draw-color", "classic", challenge="off")
    assert (said.deck.id, said.other_deck) == ("flip", True)
    assert "can be challenged" in notes(said)


def test_a_card_that_two_decks_share_is_answered_for_the_one_in_play():
    said = ask("flip-skip-everyone", "no-mercy")
    assert (said.deck.id, said.other_deck) == ("no-mercy", False)


@pytest.mark.parametrize(
    ("topic", "deck", "headline"),
    [
        ("matching", "all-wild", "There is nothing to match: every card is wild"),
        ("matching", "junior", "A card must match by color, number or animal"),
        ("matching", "quatro", "A tile matches by color or number"),
        (
            "wild4-challenge",
            "flip",
            "On a single wild +2, a bluffer draws 2 and a wrong challenger 4",
        ),
        ("wild4-challenge", "no-mercy", "This deck has no challenge"),
        ("wild4-when-legal", "junior", "This deck has no Wild Draw Four"),
        ("draw-one-only", "no-mercy", "With no play and no penalty owed, draw until you can play"),
        ("first-card-action", "flex", "An opening action card is ignored"),
        ("deal-size", "junior", "Deal 5 cards each"),
        ("player-count", "flex", "The box is for 2 to 8 players"),
        ("scoring-method", "no-mercy", "Whoever goes out scores; first to 1,000 wins"),
        ("scoring-card-values", "classic", "Numbers at face value, actions 20, wilds 50"),
        ("scoring-card-values", "flip", "Numbers at face value, the rest 10 to 60"),
        ("scoring-card-values", "quatro", "This game has no points"),
    ],
)
def test_the_answer_follows_the_deck(topic, deck, headline):
    assert ask(topic, deck).headline == headline


def test_there_is_no_button_to_a_ruling_that_cannot_be_given():
    assert ask("wild4-challenge").ruling == "draw-four"
    assert ask("wild4-challenge", "no-mercy").ruling is None
    assert ask("uno-penalty", "quatro").ruling is None


def test_the_deck_is_counted_from_its_data():
    assert "76 numbers and 24 action cards" in ask("deck-contents").reason
    assert "and 12 wilds" in ask("deck-contents", "modern").reason


def test_card_values_are_the_tables_own_with_the_printed_ones_beside():
    table = agree(values={"skip": 25}, own_cards=[OwnCard("{Dragon}", 75)])
    said = answer("scoring-card-values", table, "en")
    assert said.basis is Basis.HOUSE
    assert "Skip: 25 points" in said.reason
    assert "{Dragon}: 75 points" in said.reason
    assert "The box has: Skip: 20 points" in notes(said)


def test_reaching_the_target_is_no_win_when_the_lowest_total_wins():
    said = ask("scoring-method", scoring="lowest", target="300")
    assert said.headline == "Lowest total wins when someone reaches 300"
    assert "lowest total wins" in notes(ask("how-to-play", scoring="lowest"))


def test_a_mistake_that_the_table_has_made_a_rule_is_no_mistake():
    assert "Drawing until you can play" in notes(ask("common-mistakes"))
    assert "Drawing until you can play" not in notes(ask("common-mistakes", draw="until-playable"))


@pytest.mark.parametrize(
    ("cards", "words"), [("1", "1 карта"), ("2", "2 карты"), ("5", "5 карт"), ("10", "10 карт")]
)
def test_russian_counts_cards(cards, words):
    assert ask("uno-penalty", language="ru", uno_penalty=cards).headline.startswith(
        f"Забытое «UNO»: поймали вовремя — {words},"
    )


@pytest.mark.parametrize(
    ("scoring", "target", "headline"),
    [
        ("elimination", "101", "Набрали 101 очко — выбываете"),
        ("elimination", "222", "Набрали 222 очка — выбываете"),
        ("elimination", "111", "Набрали 111 очков — выбываете"),
        ("wins", "1", "Играют до 1 победы"),
        ("wins", "3", "Играют до 3 побед"),
    ],
)
def test_russian_counts_points_and_wins_in_the_right_case(scoring, target, headline):
    assert ask("scoring-method", language="ru", scoring=scoring, target=target).headline == headline


def case(topic, name, deck="classic", **texts):
    return particulars(ask(topic, deck, **texts), "en").get(name)


@pytest.mark.parametrize("deck", KNOWN_DECKS)
def test_a_rule_that_is_only_assumed_from_classic_is_never_called_printed(deck):
    box = all_decks()[deck]
    expected = None if box.tiles else Basis.PRINTED if box.sheet_read else Basis.CLASSIC
    for topic in ("skip-card", "draw-pile-empty", "uno-when-to-call", "draw-from-discard"):
        has_no_pile = box.launcher and topic == "draw-pile-empty"
        assert ask(topic, deck).basis is (None if has_no_pile else expected)


def test_a_decks_own_rule_is_not_put_down_to_classic():
    assert ask("flex-power-card", "flex").basis is Basis.PRINTED
    assert ask("deal-size", "junior").basis is Basis.PRINTED
    assert ask("skip-card", "flex").basis is Basis.CLASSIC
    assert case("skip-card", "whom", "junior").basis is Basis.CLASSIC


def test_the_no_mercy_sheet_is_followed_where_it_speaks_and_where_it_is_silent():
    assert ask("play-drawn-card", "no-mercy").basis is Basis.PRINTED
    assert ask("last-card-draw-penalty", "no-mercy").basis is Basis.USUAL
    assert "choose any dealer" in ask("who-starts", "no-mercy").headline
    assert "colored +4 must match" in ask("wild4-when-legal", "no-mercy").headline


@pytest.mark.parametrize(
    ("topic", "texts", "words"),
    [
        ("play-drawn-card", {"drawn_card": "wait"}, "waits until your next"),
        ("draw-one-only", {"drawn_card": "wait", "draw": "until-playable"}, "your turn ends"),
        ("draw-card-loses-turn", {"victim_plays": "yes"}, "then takes their turn"),
        ("wild4-challenge", {"victim_plays": "yes"}, "draws and then plays"),
        ("misplay", {"misplay_penalty": "3"}, "costs 3 cards"),
        ("round-end", {"scoring": "places"}, "until one player is left"),
        ("scoring-method", {"scoring": "places"}, "the last one left loses"),
        ("scoring-method", {"target": "none"}, "no target"),
        ("player-count", {"packs": "2"}, "for 2 to 20 players"),
        ("deck-contents", {"packs": "2"}, "216 cards. That is 152 numbers"),
    ],
)
def test_the_answer_follows_the_way_the_table_plays(topic, texts, words):
    said = ask(topic, **texts)
    assert words in said.text
    assert said.basis is Basis.HOUSE


def test_a_limit_on_rounds_is_stated():
    assert "after 5 rounds" in notes(ask("scoring-method", round_limit="5"))


def test_no_answer_takes_a_turn_from_a_victim_who_may_play():
    table = agree(texts={"victim_plays": "yes"})
    for topic in ("stacking", "deflect-draw-card", "draw-card-loses-turn", "wild4-after-challenge"):
        whole = answer(topic, table, "en")
        for said in (whole, *particulars(whole, "en").values()):
            assert "miss" not in said.text + notes(said)


def test_a_case_has_its_own_basis_and_the_rules_that_decide_it():
    ends = case("last-card-draw-penalty", "stacking", stacking="same")
    assert (ends.basis, ends.keys) == (Basis.USUAL, ("last_card_stack", "stacking"))
    goes_on = case(
        "last-card-draw-penalty", "stacking", stacking="same", last_card_stack="plays-out"
    )
    assert (goes_on.headline, goes_on.basis) == (
        "A stack on a last card is played out",
        Basis.HOUSE,
    )


def test_a_case_that_cannot_arise_at_the_table_is_left_out():
    assert case("stacking", "optional") is None
    assert case("wild4-challenge", "who", "no-mercy") is None


def test_a_pinned_rule_belongs_to_its_entry_alone():
    table = agree(pinned_rules=[PinnedRule("stacking", "Only on birthdays")])
    assert [answer(t, table, "en").pinned for t in ("stacking", "matching")] == [
        "Only on birthdays",
        "",
    ]


@pytest.mark.parametrize(
    ("topic", "rules"),
    [("ties", {"scoring": "lowest"}), ("uno-with-multiples", {"multiples": "identical"})],
)
def test_what_no_house_rule_says_is_usual_practice_even_where_one_brings_it_up(topic, rules):
    assert ask(topic, **rules).basis is Basis.USUAL
