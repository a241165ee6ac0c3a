"""Attack, a themed box and any other: finding, describing, scoring and remembering them."""

import json
from dataclasses import replace
from io import BytesIO

import pytest

from referee.rules.agreement import OwnCard, agree, check_agreement
from referee.rules.refusal import Refusal
from tests.driver import Phone

STAR = {"own-name-1": "Super Star", "own-rule-1": "Sends a +2 or +4 back."}
LINK = {"own-name-1": "Link", "own-points-1": "30"}


def sentence(page):
    return (
        page.all("#sentence p")[0]
        .replace(" ×", ";")
        .replace(" :", ":")
        .partition(" Show")[0]
        .removesuffix(" Undo")
    )


def agreement(phone):
    games = phone.json(f"{phone.table}/export.json")["games"]
    return games[-1]["entries"][0]["data"]["agreement"]


def next_form(phone):
    return phone.open(f"{phone.table}/new")


def redrawn(form, fields=None, **more):
    return form.press("Show my changes here", fields, **more)


def mario(phone):
    phone.start(deck="themed", box="Super Mario", fields=STAR)


@pytest.mark.parametrize(
    ("name", "deck"),
    [
        ("Mario", "themed"),
        ("  UNO super MARIO bros.", "themed"),
        ("Марио", "themed"),
        ("Disney Classic", "themed"),
        ("Extreme", "attack"),
        ("Уно Экстрим", "attack"),
        ("UNO Party!", "other"),
        ("Minecraft", "minecraft"),
    ],
)
def test_a_name_leads_to_its_deck_which_is_shown_before_any_deal(phone, name, deck):
    form = phone.start(box=name)
    assert form.path == "/new"
    assert form.html.select_one("#deck [selected]")["value"] == deck
    phone.table = form.press("Agree and deal").path
    named = " ".join(name.split()) if deck in ("themed", "other") else None
    assert (agreement(phone)["deck_id"], agreement(phone).get("box_name")) == (deck, named)


def test_a_name_that_is_not_known_offers_both_kinds_of_box(phone):
    form = redrawn(phone.open("/new"), box="Zorblax")
    assert form.all("#boxes button") == ["Themed box?", "Another box?"]
    assert sentence(form.press("Another box?")).startswith("Zorblax: first to 500")


def test_the_sentence_shows_a_boxs_name_cards_and_rules(phone):
    form = redrawn(phone.open("/new"), STAR, deck="themed", box="Super Mario")
    assert sentence(form) == (
        "Super Mario: first to 500 wins; “Super Star” is worth 50 points:"
        " “Sends a +2 or +4 back.”; everything else is as in classic UNO."
    )
    assert sentence(form.press("The box")) == sentence(form)


def test_a_themed_card_is_scored_and_stands_on_the_agreement_card(phone):
    mario(phone)
    phone.score(1, "super star, 7, skip")
    assert phone.totals()[0] == 77
    card = phone.open(f"{phone.table}/agreement")
    assert card.all(".agreement h2") == ["Super Mario, box rules"]
    assert card.all(".agreement h3") == ["This box's own cards", "As in classic UNO"]
    assert "“Super Star” is worth 50 points. Sends a +2 or +4 back." in card.text


def test_a_themed_round_is_not_held_to_the_classic_decks_worth(phone):
    phone.start(deck="themed", target="5000")
    phone.score(1, "1400")
    assert phone.totals()[0] == 1400


@pytest.mark.parametrize("deck", ["classic", "attack", "other"])
def test_a_boxs_name_and_cards_stay_out_of_another_deck(phone, deck):
    mario(phone)
    next_form(phone).press("Agree and deal", deck=deck)
    assert (agreement(phone)["own_cards"], agreement(phone).get("box_name")) == ([], None)


def test_nor_does_an_amendment_take_them_along(phone):
    mario(phone)
    form = phone.open(f"{phone.table}/agreement/amend")
    card = form.press("Agree the change", deck="classic")
    assert "Super" not in card.all(".agreement")[0]
    assert "Deck: Super Mario → Classic." in card.text


def test_they_come_back_with_their_own_deck(phone):
    mario(phone)
    classic = redrawn(next_form(phone), deck="classic")
    assert sentence(classic) == "Classic: first to 500 wins; box rules."
    assert sentence(redrawn(classic, deck="themed")) == sentence(next_form(phone))


def test_what_is_typed_along_with_a_new_deck_stays(phone):
    mario(phone)
    next_form(phone).press("Agree and deal", LINK | {"own-rule-1": ""}, deck="other", box="Party")
    assert agreement(phone)["box_name"] == "Party"
    assert agreement(phone)["own_cards"] == [{"name": "Link", "points": 30}]


def test_a_table_offers_the_boxes_that_it_has_described(phone):
    mario(phone)
    described = [agreement(phone)]
    phone.score(1, "5")
    party = LINK | {"own-rule-1": "", "uno_penalty": "2", "target-winner": "300"}
    next_form(phone).press("Agree and deal", party, deck="other", box="Party")
    described.append(agreement(phone))
    phone.score(1, "5")
    form = redrawn(next_form(phone), deck="classic").press("The box")
    assert form.all("#boxes button") == ["Party", "Super Mario"]
    assert sentence(form.press("Party").press("Undo")) == sentence(form)
    for name, was in zip(("Super Mario", "Party"), described, strict=True):
        form.press(name).press("Agree and deal", key=name.replace(" ", ""))
        assert agreement(phone) == was


def test_past_games_records_and_exports_have_the_boxs_name(app, phone):
    mario(phone)
    phone.score(1, "500")
    next_form(phone).press("Agree and deal", box="Frozen")
    phone.score(1, "510")
    for page in ("games", "records", "export.csv"):
        text = phone.open(f"{phone.table}/{page}").response.text
        assert "Super Mario" in text
        assert "Frozen" in text
        assert "Themed box" not in text
    exported = phone.json(f"{phone.table}/export.json")
    other = Phone(app)
    other.table = other.post(
        "/import", file=(BytesIO(json.dumps(exported).encode()), "t.json")
    ).path
    assert agreement(other) == agreement(phone)


def test_another_box_has_no_keys_limits_or_figures_of_classics(phone):
    form = redrawn(phone.open("/new"), deck="other", players=", ".join("ABCDEFGHIJKLMNOP"))
    assert not form.html.select("#crowd, .figures, .values")
    assert {radio["data-text"] for radio in form.html.select("[type=radio][checked]")} == {"", "no"}
    assert "A table seats 2 to 24" in form.press("Agree and deal", players="Ana").errors[0]
    names = ["Link", "Wild", "+2", "Reverse", *(f"Spin{letter}" for letter in "abcdfghk")]
    cards = {f"own-name-{n}": name for n, name in enumerate(names, 1)}
    cards |= {f"own-points-{n}": "200" for n in range(1, 13)}
    board = form.press("Agree and deal", cards, target="9000")
    assert board.path.startswith("/t/"), board.text
    phone.table = board.path
    assert [key["data-card"] for key in board.html.find_all(attrs={"data-card": True})] == [
        f"own-{n}" for n in range(1, 13)
    ]
    phone.score(1, "link x7, wild, +2, 7")
    assert phone.totals()[0] == 1807
    assert "not a card in this deck" in phone.score(1, "skip").errors[0]


def test_another_boxs_card_holds_only_what_was_agreed(phone):
    phone.start(deck="other", box="Party", stacking="off", uno_penalty="2")
    card = phone.open(f"{phone.table}/agreement")
    assert card.all(".agreement li, .rest li") == [
        "Draw cards do not stack.",
        "A missed UNO costs 2 cards.",
    ]
    amend = phone.open(f"{phone.table}/agreement/amend")
    card = amend.press("Agree the change", uno_penalty="")
    assert "Cards for a missed UNO: 2 → By the leaflet." in card.text
    assert card.all(".agreement li") == ["Draw cards do not stack."]


def test_attack_is_scored_by_its_own_cards_and_those_of_a_later_printing(phone):
    board = phone.start(deck="attack", fields={"own-name-1": "Hit 1", "own-points-1": "15"})
    phone.score(1, "hit 2, hit 1, discard all, trade hands, wild hit-fire, all hit, 9")
    assert phone.totals()[0] == 20 + 15 + 30 + 30 + 50 + 50 + 9
    assert "Press the launcher first" in str(board.html)
    assert "only 2" in phone.score(1, "hit fire x3").errors[0]


def test_attacks_card_and_form_speak_of_presses(phone):
    phone.start(deck="attack", stacking="any", victim_plays="yes", misplay_penalty="1")
    card = phone.open(f"{phone.table}/agreement")
    assert "A missed UNO costs 2 presses." in card.text
    assert "There is no Wild Draw Four, and so no challenge." in card.text
    assert "draw" not in card.text.replace("Nobody draws:", "")
    form = next_form(phone)
    assert "draw" not in form.all("#choices")[0]
    assert form.all("#rule-stacking label") == ["No stacking", "Hit 2s stack"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"box": "x" * 41}, "allowed: 40"),
        ({"own-rule-1": "A rule"}, "Give your own card a name"),
        ({"own-name-1": "Star", "own-rule-1": "x" * 301}, "allowed: 300"),
        ({"deck": "other", "own-name-1": "Link"}, "how many points"),
    ],
)
def test_a_bad_description_is_refused_and_kept(phone, fields, message):
    form = phone.start(fields={"deck": "themed"} | fields)
    assert (form.status, message in " ".join(form.errors)) == (422, True)
    assert fields.items() <= form.fields(form.html.select_one("form")).items()


@pytest.mark.parametrize("described", [{"box_name": "Mario"}, {"stated": ("stacking",)}])
def test_a_file_cannot_describe_a_deck_that_is_known(described):
    with pytest.raises(Refusal, match="box-is-known"):
        check_agreement(replace(agree(), **described))


def test_a_change_on_the_spot_leaves_a_waiting_box_as_it_is():
    before = agree("other", box_name="Party")
    after = agree("other", {"uno_penalty": "2"}, own_cards=[OwnCard("Link", 9)], box_name="Fiesta")
    assert before.with_changes(before, after) == after
    assert agree().with_changes(before, after) == agree()


def test_an_own_card_with_no_rule_is_stored_as_it_always_was(phone):
    phone.start(fields=LINK)
    assert agreement(phone)["own_cards"] == [{"name": "Link", "points": 30}]
    assert list(agreement(phone))[-1] == "own_rules"


def deck_on(form):
    return form.html.select_one("#deck [selected]")["value"]


@pytest.mark.parametrize(
    ("name", "deck"), [("UNO Party", "other"), ("Attack", "attack"), ("Уно Экстрим", "attack")]
)
def test_a_name_typed_over_a_boxs_leads_to_its_own_deck_which_is_shown_first(phone, name, deck):
    mario(phone)
    form = next_form(phone).press("Agree and deal", box=name)
    assert (deck_on(form), agreement(phone)["deck_id"]) == (deck, "themed")
    assert "Super Star" in sentence(redrawn(form, deck="themed"))
    form.press("Agree and deal")
    assert (agreement(phone)["deck_id"], agreement(phone)["own_cards"]) == (deck, [])


def test_a_second_name_on_one_form_leads_on_and_offers_the_way_back(phone):
    cleared = redrawn(redrawn(phone.open("/new"), box="Марио"), box="")
    assert deck_on(redrawn(cleared, box="Attack")) == "attack"
    form = redrawn(cleared, box="Party Animals")
    assert deck_on(form) == "other"
    phone.table = form.press("Themed box?").press("Agree and deal", players="Ana, Ben").path
    dealt = agreement(phone)
    assert (dealt["deck_id"], dealt["box_name"]) == ("themed", "Party Animals")


def test_a_deck_and_a_name_that_are_posted_together_stand(phone):
    phone.table = phone.post("/new", players="Ana, Ben", deck="themed", box="Party").path
    assert agreement(phone)["deck_id"] == "themed"


@pytest.mark.parametrize(
    ("box", "typed", "is_found"),
    [
        ("Super Mario", "mario", True),
        ("Супер Марио", "уно марио", True),
        ("Zorblax", "zorblax", True),
        ("Super Mario", "Mario Kart", False),
    ],
)
def test_finding_by_name_picks_a_remembered_box_with_its_cards(phone, box, typed, is_found):
    phone.table = phone.post("/new", STAR, players="Ana, Ben", deck="themed", box=box).path
    described = agreement(phone)
    phone.score(1, "5")
    next_form(phone).press("Agree and deal", deck="classic")
    form = next_form(phone).press("Agree and deal", box=typed)
    assert (deck_on(form), agreement(phone)["deck_id"]) == ("themed", "classic")
    form.press("Agree and deal")
    assert (agreement(phone) == described, bool(agreement(phone)["own_cards"])) == (is_found,) * 2
