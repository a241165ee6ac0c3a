"""The screen with Deal on it shows all that will count, here with scripts off."""

import random
from dataclasses import replace

import pytest

from referee.game import events
from referee.rules.agreement import agree
from referee.rules.house import OPTIONS
from referee.store.games import GameId
from referee.web.agreement.sentence import in_words
from tests.driver import Phone
from tests.evenings import upload

DEAL = "Agree and deal"


@pytest.fixture
def game(store, phone):
    return lambda: store.games.load(store.games.latest(phone.table.removeprefix("/t/"))).game


def next_game(phone):
    return phone.open(f"{phone.table}/new")


def amend(phone):
    return phone.open(f"{phone.table}/agreement/amend")


def said(page):
    clauses = page.all("#sentence span, #sentence [value^=drop]")
    return [clause.rstrip(" ×;.") for clause in clauses]


def way(page, label):
    [option] = [each for each in page.html.select("#scoring option") if each.text == label]
    return {"scoring": option["value"]}


def ending(game):
    return game.rules.scoring, game.rules.target, game.rules.round_limit


@pytest.mark.parametrize(
    "before", [{"round_limit": 5}, {"scoring": "rounds"}, {"scoring": "lowest", "round_limit": 5}]
)
@pytest.mark.parametrize(
    ("label", "ends"),
    [
        ("First to 500", ("winner", 500, 0)),
        ("Keep a running score", ("winner", None, 0)),
        ("Most rounds won", ("wins", 3, 0)),
        ("Last one left loses", ("places", None, 0)),
    ],
)
def test_a_way_to_win_sets_the_whole_ending(phone, game, before, label, ends):
    phone.deal(**before)
    form = next_game(phone)
    assert "after 5 rounds" in said(form)[0]
    form.press(DEAL, way(form, label))
    assert ending(game()) == ends


def test_a_set_number_of_rounds_has_no_target_unless_it_is_given_one(phone, game):
    phone.deal(target=300)
    form = next_game(phone)
    form.press(DEAL, way(form, "A set number of rounds"))
    assert ending(game()) == ("winner", None, 5)
    given = {"round_limit-rounds": 3, "counts-rounds": "lowest", "target-rounds": 200}
    next_game(phone).press(DEAL, given)
    assert ending(game()) == ("lowest", 200, 3)


def test_a_target_in_points_is_not_one_in_wins(phone, game):
    phone.deal(target=300)
    next_game(phone).press(DEAL, scoring="wins")
    assert ending(game()) == ("wins", 3, 0)
    phone.deal(target=300, round_limit=4)
    phone.post(f"{phone.table}/agreement/choose", rule="scoring=wins")
    assert ending(game()) == ("wins", 3, 0)


@pytest.mark.parametrize(("preset", "ends"), [("The box", (500, 0)), ("With kids", (3, 0))])
def test_a_preset_with_an_ending_sets_all_of_it(phone, game, preset, ends):
    phone.deal(round_limit=5, target=300)
    next_game(phone).press(preset).press(DEAL)
    assert ending(game())[1:] == ends


def test_the_documented_keys_mean_what_they_say_whatever_the_form_held(phone, game):
    phone.deal(round_limit=5, packs=2, deck="no-mercy")
    next_game(phone).press(DEAL, scoring="lowest", round_limit=5, target="", packs=2, deck="flip")
    assert (*ending(game()), game().rules.packs) == ("lowest", 500, 5, 2)
    phone.post(f"{phone.table}/new", players="Ana, Ben")
    assert game().agreement == agree()


def test_packs_belong_to_the_deck_that_they_were_mixed_for(phone, game):
    phone.deal(deck="no-mercy", packs=2)
    assert "2 decks are mixed" in said(next_game(phone))
    next_game(phone).press(DEAL)
    assert game().rules.packs == 2
    next_game(phone).press(DEAL, deck="classic")
    assert game().agreement == agree()


def everything(phone):
    fields = {"value-skip": 25, "own-name-1": "Star", "own-points-1": 75, "own_rules": "Sing\nHop"}
    fields |= {"hand_size-2": 5, "head_start-2": 100, "excused-2": "y"}
    phone.deal(fields=fields, round_limit=5, teams="yes", packs=2, seven_zero="yes", hand_size=6)
    phone.post(f"{phone.table}/agreement/choose", topic="stacking", own_rule="Twice at most")


def test_every_departure_is_in_the_sentence_and_goes_with_one_tap(phone, game):
    everything(phone)
    form = next_game(phone).press("Show my changes here", {"total:ana": "120"})
    clauses = said(form)
    assert clauses == [
        "first to 500 wins, or after 5 rounds, the highest total wins",
        "7 swaps hands, 0 passes them",
        "each player is dealt 6 cards",
        "two teams",
        "2 decks are mixed",
        "“Skip” is worth 25 points",
        "“Star” is worth 75 points",
        "“Sing”",
        "“Hop”",
        "“Twice at most”",
        "Ben: 5 cards",
        "Ben: 100 points ahead",
        "Ben: no UNO penalty",
        "Ana + Cy: starts on 120",
    ]
    for clause in reversed(clauses):
        before, form = said(form), form.press(f"Take away: {clause}")
        assert set(before) - set(said(form)) == {clause}
    assert said(form) == ["first to 500 wins", "box rules"]
    form.press(DEAL)
    assert (game().agreement, phone.totals()) == (agree(), [0, 0, 0, 0])
    assert not any(player.handicap for player in game().players)


def test_the_box_leaves_only_the_players_own_and_can_be_undone(phone, game):
    everything(phone)
    agreed, form = game().agreement, next_game(phone).press("The box")
    assert said(form)[:3] == ["first to 500 wins", "box rules", "Ben: 5 cards"]
    assert form.all(".presets [aria-pressed=true]") == ["The box"]
    form.press("Undo").press(DEAL)
    assert game().agreement == agreed


def test_our_usual_is_offered_at_a_new_table_and_nothing_is_inherited_unasked(phone, game):
    everything(phone)
    agreed = game().agreement
    phone.post("/agreement/choose", rule="stacking=any")
    assert said(phone.open("/new")) == ["first to 500 wins", "box rules"]
    phone.start()
    assert game().agreement == agree()
    everything(phone)
    phone.table = phone.open("/new").press("Our usual").press(DEAL, players="A, B, C, D").path
    assert game().agreement == agreed


@pytest.mark.parametrize("seed", range(12))
def test_any_agreement_comes_through_both_forms_as_it_was_and_as_it_is_worded(
    app, phone, game, seed
):
    luck = random.Random(seed)
    rules = {key: luck.choice(OPTIONS[key].texts[:6]) for key in luck.sample(list(OPTIONS), 6)}
    rules |= {"scoring": OPTIONS["scoring"].texts[seed % 6], "teams": ""}
    rules |= {"target": luck.choice(["", "none", "7"]), "round_limit": luck.choice(["", "4"])}
    phone.deal(**rules)
    agreed, form = game().agreement, next_game(phone)
    with app.test_request_context():
        assert in_words(agreed) == f"Classic: {'; '.join(said(form))}."
    form.press(DEAL)
    amend(phone).press("Agree the change")
    assert [terms.agreement for terms in game().terms] == [agreed]


@pytest.mark.parametrize("scoring", ["places", "wins", "lowest", "single"])
def test_a_head_start_stays_with_its_kind_of_score(phone, game, scoring):
    phone.deal("Ana, Mia", {"head_start-2": 200, "hand_size-2": 5})
    next_game(phone).press(DEAL, scoring=scoring)
    phone.post(f"{phone.table}/rematch")
    assert phone.totals() == [0, 0]
    assert (game().players[1].handicap.hand_size, game().players[1].handicap.head_start) == (5, 0)
    form = next_game(phone).press("The box")
    assert "Mia: 200 points ahead" in said(form)
    form.press(DEAL)
    assert phone.totals() == [0, 200]


def test_a_head_start_that_was_not_on_the_screen_is_not_given(phone):
    phone.deal("Ana, Mia", {"head_start-2": 200})
    next_game(phone).press(DEAL, scoring="places")
    next_game(phone).press(DEAL, scoring="")
    assert phone.totals() == [0, 0]


def test_a_head_start_typed_for_another_way_is_not_dropped_in_silence(phone):
    phone.deal("Ana, Mia")
    refused = (
        next_game(phone).press("Mia").press(DEAL, {"head_start:winnings:mia": 2}, scoring="wins")
    )
    assert (refused.status, refused.all("[for=own-start]")) == (422, ["Head start, in wins"])
    refused.press(DEAL, {"head_start:wins:mia": 2})
    assert phone.totals() == [0, 2]


def test_a_handicap_follows_its_name_and_shows_before_the_name_is_added(phone, game):
    phone.deal("Ana, Mia, Ben", {"head_start-2": 200, "excused-2": "y"})
    next_game(phone).press(DEAL, players="Ben, Ana")
    form = next_game(phone)
    assert form.all("#regulars button") == ["+ Mia 200 points ahead, no UNO penalty"]
    form.press(DEAL, players="mia, Ana, Ben")
    next_game(phone).press("mia").press("One seat later").press(DEAL)
    assert (phone.totals(), game().players[1].handicap.excused) == ([0, 200, 0], True)


@pytest.mark.parametrize("scoring", ["places", "wins", "lowest"])
def test_an_amendment_to_another_kind_of_score_ends_head_starts(app, phone, scoring):
    phone.deal("Ana, Mia", {"head_start-2": 200})
    assert "Mia: 200 points ahead" in said(amend(phone))
    form = amend(phone).press("Show my changes here", scoring=scoring)
    assert "Mia" not in " ".join(said(form))
    assert "Head starts no longer count" in form.press("Agree the change").text
    other = Phone(app)
    upload(other, phone.client.get(f"{phone.table}/export.json").data)
    phone.post(f"{phone.table}/rematch")
    assert phone.totals() == other.totals() == [0, 0]


def test_an_amendment_within_its_kind_keeps_a_head_start(phone):
    phone.deal("Ana, Mia", {"head_start-2": 50}, scoring="lowest")
    amend(phone).press("Agree the change", scoring="elimination")
    assert phone.totals() == [0, -50]


def test_an_amendment_stored_without_that_keeps_the_head_start_that_it_kept(phone, store, game):
    phone.deal("Ana, Mia", {"head_start-2": 200})
    places = replace(game().rules, scoring="places", target=None)
    stored = events.Amended(replace(game().agreement, rules=places), this_round=True)
    store.games.record(GameId(phone.table.removeprefix("/t/"), 1), stored, "", "")
    assert phone.totals() == [0, 200]
    assert "Mia: 200 points ahead" in said(next_game(phone))


def test_an_amendment_shows_the_totals_that_came_from_paper(phone):
    phone.deal("Ana, Ben", totals="120, 0")
    assert said(amend(phone))[-1] == "Ana: starts on 120"


def test_once_a_round_is_scored_a_tap_leaves_the_kind_of_score_alone(phone, game):
    phone.deal(scoring="lowest", teams="yes", stacking="any")
    phone.score(1, hands={2: "10", 4: "10"})
    form = amend(phone)
    assert form.all("#sentence [value^=drop]") == ["stack any draw card ×"]
    form.press("The box").press("Agree the change", when="now", scoring="rounds")
    assert (*ending(game()), game().rules.stacking) == ("lowest", None, 5, "off")


def test_paper_totals_go_beside_the_names_and_move_with_them(phone):
    form = phone.open("/new").press("Show my changes here", players="Ana, Ben, Cy")
    assert form.all(".paper-total label") == ["Ana", "Ben", "Cy"]
    phone.table = form.press(
        DEAL, {"total:ana": "120", "total:cy": "45"}, players="Cy, Ben, Ana"
    ).path
    assert phone.totals() == [45, 0, 120]
    assert said(next_game(phone)) == ["first to 500 wins", "box rules"]


def test_what_would_be_refused_is_said_before_the_tap(phone):
    phone.deal("Ana, Mia", {"head_start-2": 200})
    form = next_game(phone).press("Show my changes here", {"target-winner": "100"})
    assert (form.status, "below the target" in form.all(".obstacle")[0]) == (200, True)


def test_a_crowd_is_dealt_in_and_told_what_the_box_recommends(phone, game):
    eight = "A, B, C, D, E, F, G, H"
    form = phone.open("/new").press("Show my changes here", players=eight, deck="no-mercy")
    assert form.all("#crowd") == ["The box recommends 2 to 6 players. Mix 2 decks"]
    phone.table = form.press(DEAL).path
    assert (len(game().players), game().rules.packs) == (8, 1)
    turn = phone.json(f"{phone.table}/referee/turn", card="skip", player=7, out="none")
    assert turn["next"] == 1


def test_one_button_mixes_decks_and_it_does_not_deal(phone, store, game):
    refused = phone.start(", ".join(f"P{n}" for n in range(14)))
    assert (refused.status, refused.text.count("Mix 2 decks")) == (422, 1)
    form = refused.press("Mix 2 decks")
    assert (store.tables.recent(), said(form)[-1]) == ([], "2 decks are mixed")
    phone.table = form.press(DEAL).path
    assert game().rules.packs == 2
