import random
import re

import pytest

from referee.rules.decks import all_decks
from tests.driver import Phone
from tests.web.rulings.tables import excuse


def walk(phone, *labels, start=None):
    page = phone.open(start or f"{phone.table or ''}/referee")
    for label in labels:
        page = page.follow(label)
    return page


def headline(page):
    [text] = page.all(".verdict h1")
    return text


def test_a_bluff_is_ruled_on_with_no_names_and_then_with_them(host):
    page = walk(host, "Draw Four challenge", "Yes")
    assert headline(page) == "The accused draws 4"
    assert page.all(".reason .tag") == ["Printed rule", "The box is silent: usual practice"]
    assert "a matching number or symbol does not, and nor does a wild" in page.text
    page = page.follow("Cy").follow("Dee")
    assert page.all(".verdict") == ["Cy draws 4 It was a bluff Dee draws nothing and plays now."]


@pytest.mark.parametrize(("challenger", "then"), [("Dee", "Ana"), ("Ben", "Ana")])
def test_after_a_failed_challenge_the_seating_says_who_plays(host, challenger, then):
    page = walk(host, "Draw Four challenge", "No, they did not", "Cy", challenger)
    assert headline(page) == f"{challenger} draws 6"
    assert f"{challenger} misses the turn. {then} plays next." in page.text


def test_with_two_players_naming_one_names_both(phone):
    phone.deal("Ana, Ben")
    page = walk(phone, "Draw Four challenge", "No, they did not", "Ben")
    assert headline(page) == "Ana draws 6"
    assert "Ben plays next." in page.text


@pytest.mark.parametrize(
    ("circumstance", "ruled", "then"),
    [
        ("It was their last card", "The challenger draws 6", "those cards are scored"),
        ("Someone else challenged", "The player it was played on draws 4", "Only the player"),
        ("The cards were already drawn", "The challenger keeps the cards drawn", "Too late"),
    ],
)
def test_the_hand_is_not_asked_for_when_it_cannot_matter(phone, circumstance, ruled, then):
    page = walk(phone, "Draw Four challenge", circumstance)
    assert headline(page) == ruled
    assert then in page.text


def test_a_house_rule_that_changed_the_outcome_is_set_against_the_box(phone):
    phone.deal(stacking="same", uno_penalty="4", own_rules="No <b>phones</b> on a +4")
    page = walk(phone, "Missed UNO", "They never said it", "Not yet")
    assert headline(page) == "The player draws 4"
    assert "This table's house rule" in page.all(".tag")
    assert "By the box: The player draws 2." in page.text
    assert page.all(".own-rules li") == ["No <b>phones</b> on a +4"]
    assert "By the box" not in page.follow("Yes").text
    page = walk(phone, "Draw Four challenge", "8", "No, they did not")
    assert headline(page) == "The challenger draws 10"


def test_where_there_is_no_challenge_the_victim_draws_or_stacks(phone):
    phone.deal(deck="no-mercy")
    page = walk(phone, "Draw Four challenge")
    assert headline(page) == "The player it was played on draws 4"
    assert "they may stack a draw card" in page.text


def test_a_late_call_is_safe_but_was_still_due_with_the_play(phone):
    page = walk(phone, "Missed UNO", "Late")
    assert headline(page) == "The player draws nothing"
    assert "due with the play" in page.text


def test_a_false_accusation_costs_the_accuser_where_the_table_agreed_so(phone):
    phone.deal(false_call_penalty="1")
    assert headline(walk(phone, "Missed UNO", "They were accused", "Dee")) == "Dee draws 1"


def test_colors_are_asked_for_only_when_they_matter(phone):
    assert headline(walk(phone, "Can this go", "7", "7")) == "The card stays"
    assert headline(walk(phone, "Can this go", "7", "Skip", "red", "red")) == "The card stays"
    page = walk(phone, "Can this go", "Wild", "Skip", "red")
    assert page.all("h1") == ["Which color was named?"]
    assert headline(page.follow("blue")) == "Take it back"


def test_a_legal_stack_says_what_the_next_player_faces(phone):
    phone.deal(stacking="up")
    page = walk(phone, "Can this go", "Draw Two", "Wild Draw Four", "Yes, 4 cards")
    assert "The next player now faces 8 cards." in page.text
    assert "By the box: The play is not allowed." in page.text


def test_a_penalty_sent_back_falls_on_the_previous_player(phone):
    page = phone.open("/referee/play?deflect=yes&top=red+draw-two&card=red+reverse&pending=2")
    assert "The previous player now faces 2 cards." in page.text


def test_several_cards_are_picked_one_by_one(phone):
    phone.deal(multiples="identical")
    page = walk(phone, "Can this go", "7", "7", "With another card", "7", "red")
    assert headline(page.follow("red")) == "The cards stay"
    assert headline(page.follow("blue")) == "Take back the extra cards"


def test_flex_asks_about_the_second_color_and_the_power_card(phone):
    page = phone.open("/referee/play?deck=flex&top=red+1&card=blue+2")
    assert page.all("h1") == ["Is the card's second color red?"]
    assert headline(page.follow("Power Card is green")) == "The card stays"
    assert headline(page.follow("Power Card is red")) == "Take it back"


def test_flip_offers_both_draw_wilds_and_both_sides(phone):
    phone.deal(deck="flip")
    page = walk(phone, "Wild Draw Color", "No, they did not")
    assert headline(page) == "The challenger draws until the color, then 2 more"
    page = walk(phone, "Can this go", "Dark side", "3", "Skip Everyone", "pink", "pink")
    assert "The same player goes again." in page.text


def test_the_first_card_starts_from_this_rounds_dealer(host, store):
    game = store.games.load(store.games.latest(host.table.removeprefix("/t/"))).game
    assert headline(walk(host, "first card", "Reverse")) == f"{game.names[game.dealer]} starts"
    page = walk(host, "first card", "Draw Two", "Ben")
    assert headline(page) == "Dee starts"
    assert "Cy draws 2 and misses the turn." in page.text


def test_whose_turn_it_is_follows_seating_and_direction(host):
    page = walk(host, "Whose turn", "Reverse", "Ben")
    assert headline(page.follow("Clockwise Ana → Ben → Cy")) == "Ana plays next"
    assert headline(page.follow("Counterclockwise")) == "Cy plays next"


def test_two_players_are_not_asked_for_the_direction(phone):
    assert headline(walk(phone, "Whose turn", "Reverse", "2")) == "Whoever played it plays next"


def test_a_knocked_out_player_is_passed_over(phone):
    phone.deal(deck="no-mercy")
    page = phone.open(f"{phone.table}/referee/turn?card=skip&player=1&direction=clockwise")
    assert headline(page) == "Cy plays next"
    assert headline(page.follow("Ben")) == "Dee plays next"


def test_with_no_table_the_deck_and_rules_are_picked_and_then_kept(phone):
    page = phone.open("/referee").press("Rule by these", deck="junior", uno_penalty="1")
    page = page.follow("Missed UNO").follow("They never said it").follow("Not yet")
    assert headline(page) == "The player draws 1"
    assert "Junior, 1 house rule" in page.follow("Referee").text


def test_an_impossible_answer_is_named_and_can_be_changed(phone):
    page = phone.open("/referee/draw-four?held=no&pending=8")
    assert (page.status, page.all(".verdict")) == (422, [])
    assert "Stacking is off" in page.errors[0]
    assert headline(page.follow("Change that answer")) == "The challenger draws 6"


def test_russian_cards_take_the_right_plural(app):
    phone = Phone(app, "ru")
    for cards, word in ((1, "карту"), (2, "карты"), (5, "карт")):
        page = phone.open(f"/referee/missed-uno?called=never&next=waiting&uno_penalty={cards}")
        assert headline(page) == f"Игрок берёт {cards} {word}"


@pytest.mark.slow
@pytest.mark.parametrize("deck", [deck for deck in all_decks().values() if not deck.tiles])
def test_every_card_has_a_verdict_in_words(phone, deck):
    for kind in deck.kinds.values():
        if kind.number in (None, 0, 7):
            for address in (
                "turn?players=2",
                "turn?players=4&direction=clockwise",
                f"play?top={kind.id}&pending=0&victim=no",
                f"play?top={kind.id}&pending=0&victim=no&last=yes",
                *(["first-card?first_card=applies"] if kind in deck.sides["light"] else []),
            ):
                page = phone.open(f"/referee/{address}&deck={deck.id}&card={kind.id}")
                assert page.all(".reason .tag"), page.url


@pytest.mark.slow
@pytest.mark.parametrize("deck", all_decks())
def test_no_tap_leads_to_an_error_and_every_link_to_send_gives_the_same_verdict(phone, deck):
    chance = random.Random(deck)
    house = ["stacking=any", "deflect=yes", "jump_in=yes", "multiples=identical", "lang=ru"]
    house += ["end_on_action=no", "false_call_penalty=1", "players=Ana,Ben,Cy"]
    for topic in ("draw-four", "missed-uno", "play", "play", "play", "turn"):
        page = phone.open(f"/referee/{topic}?deck={deck}&" + "&".join(chance.sample(house, 4)))
        for _ in range(8):
            assert page.status == 200, page.url
            if link := page.html.select_one("#link"):
                assert phone.open(link["value"]).all(".verdict") == page.all(".verdict")
            if links := page.html.select("main a[href^='/referee/']"):
                page = phone.open(chance.choice(links)["href"])


@pytest.mark.parametrize(
    ("players", "deck", "card", "missing"),
    [
        ("Ana, Ben, Cy, Dee", "classic", "Skip", ["Dee"]),
        ("Ana, Ben, Cy, Dee, Eve, Fay", "all-wild", "Wild Skip Two", ["Eve", "Fay"]),
    ],
)
def test_the_direction_is_asked_when_only_the_skipped_depend_on_it(
    phone, players, deck, card, missing
):
    phone.deal(players, deck=deck)
    page = walk(phone, "Whose turn", card, "Ana", "Counterclockwise")
    assert re.findall(r"(\w+) misses the turn", page.all(".verdict")[0]) == missing


def test_flex_asks_which_side_was_used(phone):
    phone.deal(deck="flex")
    assert headline(walk(phone, "Whose turn", "Skip", "The flex side", "Ben")) == "Ben plays next"
    unasked = phone.open(f"{phone.table}/referee/turn?card=skip&player=1&direction=clockwise")
    assert unasked.all(".premise") == ["This is for the card's regular side."]


def test_a_challenge_from_across_the_table_is_dismissed(host):
    page = walk(host, "Draw Four challenge", "Yes", "Ana", "Cy")
    assert headline(page) == "The player it was played on draws 4"
    assert "The wrong player challenged" in page.text


def test_with_no_count_a_verdict_covers_two_players_too(phone):
    assert "With two players, the dealer starts." in walk(phone, "first card", "Skip").text
    page = phone.open("/referee/play?top=red+1&card=red+reverse")
    assert "With only two players in: The same player goes again." in page.text


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("draw-four?last=yes", "once they have drawn to the color"),
        ("play?top=pink+1&last=yes", "once the next player has drawn until the color"),
    ],
)
def test_a_last_wild_draw_color_is_still_drawn_for(phone, address, said):
    page = phone.open(f"/referee/{address}&deck=flip&card=wild-draw-color")
    assert said in page.all(".verdict")[0]


@pytest.mark.parametrize("scoring", ["wins", "single", "places"])
@pytest.mark.parametrize(
    "address",
    [
        "draw-four?last=yes",
        "draw-four?last=yes&deck=flip&card=wild-draw-color",
        "play?top=red+1&card=red+draw-two&last=yes",
        "play?top=red+1&card=red+flip&last=yes&deck=flip",
        "missed-uno?called=gone-out",
    ],
)
def test_nothing_is_scored_where_no_cards_are_counted(phone, scoring, address):
    said = " ".join(phone.open(f"/referee/{address}&scoring={scoring}").all(".verdict, .reason"))
    assert "scored" not in said
    assert ("round is over" in said) is (scoring != "places")


PLACES = "scoring=places&players=Ana,Ben,Cy,Dee"


def test_under_places_who_is_out_is_asked_and_they_are_passed_over(phone):
    page = walk(phone, "Skip", "Ana", start=f"/referee/turn?{PLACES}")
    assert "Is anyone out of the round?" in page.text
    assert headline(page.follow("Clockwise")) == "Cy plays next"
    assert headline(page.follow("Ben").follow("Clockwise Dee → Ana → Cy")) == "Dee plays next"
    two_left = phone.open(f"/referee/turn?{PLACES}&card=reverse&player=1&out=2,3")
    assert headline(two_left) == "Ana plays next"


def test_under_places_a_player_who_went_out_does_not_go_again(phone):
    page = phone.open(f"/referee/turn?{PLACES}&deck=flip&card=skip-everyone&player=1&out=2")
    assert headline(page.follow("No")) == "Ana plays next"
    assert headline(page.follow("Yes").follow("Clockwise")) == "Cy plays next"


def test_under_places_a_challenge_from_across_the_table_asks_who_is_between(phone):
    page = phone.open(f"/referee/draw-four?{PLACES}&held=no&accused=1&challenger=3")
    heard = page.follow("Yes, they are out")
    assert headline(heard) == "Cy draws 6"
    assert "The player after them plays next." in heard.text
    assert "The wrong player challenged" in page.follow("No, someone is still in").text


def test_who_it_is_about_is_asked_where_someone_is_excused(app, host, store):
    excuse(host, store, 2)
    page = walk(host, "Missed UNO", "They never said it", "Not yet")
    assert page.all(".answer bdi") == ["Ben", "Someone else"]
    assert headline(page.follow("Someone else")) == "The player draws 2"
    spared = page.follow("Ben")
    assert headline(spared) == "Ben draws nothing"
    another = spared.html.select("[aria-label='Who is it about?'] a")[2]["href"]
    assert headline(host.open(another)) == "Cy draws 2"
    sent = Phone(app).open(spared.html.select_one("#link")["value"])
    assert sent.all(".verdict, .reason") == spared.all(".verdict, .reason")
    address = f"{host.table}/referee/missed-uno?called=never&next=waiting"
    assert host.json(address)["code"] == "answer-needed"
    assert host.json(f"{address}&accused=1&excused=yes")["code"] == "contradiction"
    too_late = walk(host, "Missed UNO", "They never said it", "Yes")
    assert headline(too_late) == "The player draws nothing"


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("turn?card=draw-two&player=1&direction=clockwise", "Ben draws 2, and then plays."),
        ("first-card?card=draw-two&dealer=1", "Ben starts"),
        ("draw-four?held=no&accused=1&challenger=2", "Then they take their turn."),
        ("play?top=red+draw-two&card=red+1&victim=yes", "The card stays"),
    ],
)
def test_a_victim_who_plays_misses_no_turn(phone, address, said):
    page = phone.open(f"/referee/{address}&players=Ana,Ben,Cy&victim_plays=yes")
    assert said in page.all(".verdict")[0]
    assert "miss" not in " ".join(page.all(".verdict, .reason"))
    assert "By the box:" in page.text


def test_a_misplay_costs_what_was_agreed(phone):
    page = phone.open("/referee/play?top=red+1&card=blue+2&misplay_penalty=2&players=Ana,Ben")
    assert headline(page) == "Take it back and draw 2"
    assert headline(page.follow("Ben")) == "Ben takes it back and draws 2"
    assert "By the box: A wrong card is taken back with no penalty." in page.text


def test_a_stack_on_a_last_card_ends_there_or_is_played_out(phone):
    page = phone.open("/referee/play?top=draw-two&card=draw-two&pending=2&stacking=same")
    page = page.follow("On someone's last card")
    assert headline(page) == "Take it back"
    assert "now faces 4 cards" in page.press("Stack on a last card too").all(".verdict")[0]


def test_the_common_answers_come_first_and_the_rare_ones_are_folded(phone):
    page = walk(phone, "Missed UNO")
    assert page.all(".answers bdi") == ["No", "Late", "At the same moment", "After being caught"]
    assert len(page.all("details.rare a")) == 5


def test_rules_set_with_no_table_survive_a_change_of_tab_but_not_a_link(app, phone):
    sent = Phone(app).open("/referee/missed-uno?called=never&next=waiting")
    phone.open("/referee").press("Rule by these", uno_penalty="4")
    phone.open("/")
    assert "Rules chosen on this phone" in phone.open("/referee").text
    assert headline(walk(phone, "Missed UNO", "never said", "Not yet")) == "The player draws 4"
    opened = phone.open(sent.html.select_one("#link")["value"])
    assert headline(opened.follow("Only picked up")) == "The player draws 2"
    page = phone.open("/referee").press("Rule by these", uno_penalty="")
    assert "box rules" in page.text


def test_rules_that_cannot_be_played_are_not_kept(phone):
    page = phone.open("/referee?scoring=lowest").press("Rule by these", deck="junior")
    assert (page.status, len(page.errors)) == (422, 1)
    assert phone.open("/referee?target=300&scoring=wins&packs=2&round_limit=3").status == 200
    assert phone.open("/referee").press("Rule by these", stacking="banana").status == 422
    assert "Classic, box rules" in phone.open("/referee").text


@pytest.mark.parametrize("at_table", [True, False])
def test_playing_it_differently_redraws_the_verdict_and_can_be_undone(phone, at_table):
    if at_table:
        phone.deal()
    page = walk(phone, "Missed UNO", "never said", "Not yet").press("4")
    assert headline(page) == "The player draws 4"
    assert headline(walk(phone, "Missed UNO", "never said", "Not yet")) == "The player draws 4"
    assert headline(page.press("Undo")) == "The player draws 2"


def test_a_change_of_rules_that_makes_an_answer_impossible_can_be_undone(phone):
    phone.deal(stacking="same")
    page = phone.open(f"{phone.table}/referee/play?top=draw-two&card=draw-two&pending=4")
    page = page.press("No")
    assert page.status == 422
    assert headline(page.press("Undo")) == "The card stays"


def test_a_pinned_rule_comes_first_under_its_own_verdict_and_under_no_other(host):
    page = walk(host, "Draw Four challenge", "Yes").press("Keep it", own_rule="Bluffers sing")
    assert page.text.index("Bluffers sing") < page.text.index("It was a bluff")
    assert "own_rules=yes" in page.html.select_one("#link")["value"]
    assert "Bluffers sing" not in walk(host, "Missed UNO", "Late").text
