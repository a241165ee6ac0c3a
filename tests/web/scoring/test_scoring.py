import pytest

from tests.driver import Phone


def test_four_people_play_to_500(host):
    assert "Ana Deals" in host.open(host.table).text
    page = host.score(2, "7 skip wild")
    assert "Ben Deals Leads by 77 77" in page.text
    assert "Cy Plays first" in page.text
    host.score(1, hands={2: "5 +2", 4: "семёрка, пропуск"})
    assert host.score(2, "423").all("#board h1") == ["Ben wins"]
    assert host.scores() == {
        "players": [
            {"name": "Ana", "total": 52},
            {"name": "Ben", "total": 500},
            {"name": "Cy", "total": 0},
            {"name": "Dee", "total": 0},
        ],
        "rounds": 3,
        "winners": ["Ben"],
    }


def test_a_round_worth_nothing_is_a_round(host):
    host.score(1, "0")
    assert host.scores()["rounds"] == 1


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"cards": "7 banana"}, "“banana” is not a card"),
        ({"cards": " "}, "Enter the cards that are left"),
        ({"cards-1": "7"}, "Whoever went out has no cards left"),
        ({"cards": "1241"}, "the whole deck is worth only 1240"),
        ({"cards-3": "wild, wild, wild", "cards-2": "wild, wild"}, "5 of the card “Wild”"),
        ({"cards": "-5"}, "less than 0"),
        ({"taps": "draw-five"}, "not a card in this deck"),
        ({"taps": ",".join(["1"] * 201)}, "up to 200 cards"),
        ({"cards": "7", "side": "dark"}, "no such side"),
        ({"cards": "7", "winner": "9"}, "Choose who went out"),
    ],
)
def test_a_bad_round_is_explained_kept_and_not_stored(host, fields, message):
    page = host.pad().press("Save", {"winner": "1"} | fields)
    assert page.status == 422
    assert message in " ".join(page.errors)
    kept = page.fields(page.html.select_one("#round"))
    assert all(
        kept[name] == text for name, text in fields.items() if name.startswith(("cards", "taps"))
    )
    assert host.scores()["rounds"] == 0


def test_cards_for_a_seat_that_does_not_exist_are_not_dropped_silently(host):
    assert host.score(1, "7", hands={5: "9"}).errors == ["This player is not in this round."]


def test_a_table_that_mixes_decks_says_so_once(host):
    refused = host.score(1, "5x wild")
    assert "We mix decks" in refused.text
    refused.press("Save", mixed="y")
    host.score(2, "6x wild")
    assert host.totals() == [250, 300, 0, 0]


def test_typed_cards_can_be_checked_before_saving(host):
    page = host.pad().press("Check first", winner=1, cards="draw two, two")
    assert "= 22" in page.text
    assert host.scores()["rounds"] == 0


def test_one_form_sent_twice_is_one_round(host):
    form = host.pad()
    for _ in range(2):
        assert form.press("Save", winner=1, cards="20").path == host.table
    assert host.scores()["rounds"] == 1


def test_the_same_cards_on_a_fresh_form_are_another_round(host):
    host.score(1, "20")
    host.score(1, "20")
    assert host.totals()[0] == 40


@pytest.mark.parametrize(
    ("choice", "rounds", "total"), [("Correct round 1", 1, 25), ("Save mine as round 2", 2, 45)]
)
def test_a_form_sent_again_with_changes_offers_a_choice(host, choice, rounds, total):
    form = host.pad()
    form.press("Save", winner=1, cards="20")
    page = form.press("Save", winner=1, cards="25")
    assert (page.status, host.totals()[0]) == (409, 20)
    page.press(choice)
    assert (host.scores()["rounds"], host.totals()[0]) == (rounds, total)


def test_a_form_sent_again_after_an_undo_asks_before_bringing_the_round_back(host):
    form = host.pad()
    form.press("Save", winner=1, cards="20").press("Undo")
    page = form.press("Save", winner=1, cards="20")
    assert (page.status, host.totals()[0]) == (409, 0)
    page.press("Save mine as round 1")
    assert host.totals()[0] == 20


def test_a_form_opened_before_a_reseat_still_means_the_same_people(host):
    form = host.pad()
    host.open(f"{host.table}/seats").press("Move down: Ana")
    form.press("Save", winner=1, cards="20")
    assert host.scores()["players"][1] == {"name": "Ana", "total": 20}


def test_where_each_scores_their_own_hand_a_pile_and_a_blank_seat_are_refused(phone):
    phone.deal("Ana, Ben, Cy", scoring="lowest")
    assert "one by one" in phone.score(1, "30").errors[0]
    blank = phone.score(1, hands={2: "30"})
    assert blank.html.select_one("#cards-3")["aria-invalid"]
    assert "Ana Lowest, so leads" in phone.score(1, hands={2: "30", 3: "5"}).text


def test_flip_scores_the_side_that_the_round_ended_on(phone):
    phone.deal(deck="flip")
    assert "other side" in phone.score(1, "+5").errors[0]
    phone.score(1, "+5, skip everyone, wild draw color", side="dark")
    phone.score(2, "wild +2, +1", side="light")
    assert phone.totals()[:2] == [110, 60]


def test_no_mercy_records_knock_outs(phone):
    phone.deal(deck="no-mercy")
    phone.score(1, "+10", **{"out-2": "y", "out-3": "y"})
    assert phone.totals()[0] == 550


def test_a_deck_without_points_counts_a_win_in_one_tap(phone):
    board = phone.deal(deck="junior")
    board.press("Cy")
    board.press("Cy")
    assert phone.totals() == [0, 0, 1, 0]


def test_names_stay_text_in_any_script(app):
    phone = Phone(app, "ru")
    names = ["<b>Ана</b>", 'O\'Neil "%(name)s"', "🎉 {{ 7*7 }}", "محمد"]
    phone.deal(", ".join(names))
    phone.score(1, "500")
    assert [player["name"] for player in phone.scores()["players"]] == names
    assert phone.open(phone.table).all("h1") == ["Победа: <b>Ана</b>"]
    assert "<b>Ана</b>" in phone.open(f"{phone.table}/history").text


def test_words_with_two_likely_readings_are_refused_and_both_are_named(host):
    [error] = host.score(1, "two +4").errors
    assert "Wild Draw Four, Wild Draw Four (= 100) or 2, Wild Draw Four (= 52)" in error


def test_a_whole_round_can_be_said_by_name(host):
    host.score(1, "ben has two sevens and a plus four, cy a skip, dee 5, ana went out")
    assert host.totals()[0] == 89
    assert "Did Ben go out?" in host.score(1, "ben went out, cy a skip").errors[0]
