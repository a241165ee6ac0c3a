"""The addresses that scripts depend on."""

import pytest

BLUFF = {"bluff": True, "draws": "accused", "cards": 4, "until_color": False}
HONEST = {"bluff": False, "draws": "challenger", "cards": 6, "until_color": False}
NO_CHALLENGE = HONEST | {"cards": 4, "dismissed": "no-challenge"}


def ask(phone, address):
    return phone.json("/referee/" + address.replace("+", "%2B"))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("held=yes", BLUFF),
        ("held=no", HONEST),
        ("card=+4&held=yes&pending=4", BLUFF),
        ("color=red&hand=blue 7, red skip", BLUFF),
        ("color=red&hand=blue 7, wild, +4", HONEST),
        ("color=красный&hand=синяя 7, красная 2", BLUFF),
        ("color=red&hand=", HONEST),
        ("color=red&hand=blue 7, wild&wild_blocks=yes", BLUFF),
        ("color=red&hand=blue 7, +4&deck=flex", BLUFF),
        ("held=no&pending=8&stacking=same", HONEST | {"cards": 10}),
        ("held=yes&pending=6&stacking=up", BLUFF | {"cards": 6}),
        ("held=yes&deck=flip", BLUFF | {"cards": 2}),
        ("held=no&deck=flip&card=wild draw two", HONEST | {"cards": 4}),
        ("held=yes&deck=flip&card=wild draw color", BLUFF | {"cards": 0, "until_color": True}),
        ("color=pink&hand=teal 3&deck=flip", HONEST | {"cards": 2, "until_color": True}),
        ("held=yes&challenge=off", NO_CHALLENGE),
        ("deck=no-mercy", NO_CHALLENGE),
        ("deck=all-wild&color=red&hand=wild", NO_CHALLENGE),
        ("deck=junior&held=yes", NO_CHALLENGE | {"cards": 0}),
    ],
)
def test_a_challenge(phone, query, expected):
    assert ask(phone, f"draw-four?{query}") == expected


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("called=never&next=waiting", {"cards": 2}),
        ("called=never&next=forced-draw&uno_penalty=4", {"cards": 4}),
        ("called=never&next=forced-draw&forced_draw_closes=yes", {"cards": 0}),
        ("called=earlier-turn&next=started", {"cards": 0}),
        ("called=late&next=waiting", {"cards": 0}),
        ("called=late&next=waiting&late_call=penalty", {"cards": 2}),
        ("called=in-time", {"cards": 0}),
        ("called=false-accusation&false_call_penalty=3", {"cards": 0, "accuser_cards": 3}),
    ],
)
def test_a_missed_uno(phone, query, expected):
    assert ask(phone, f"missed-uno?{query}") == expected


@pytest.mark.parametrize(
    ("query", "allowed"),
    [
        ("card=red 7&top=blue 7", True),
        ("card=red 2&top=blue +2", False),
        ("card=red 7&top=wild&color=red", True),
        ("card=red 7&top=+4&color=blue", False),
        ("card=+4&top=red 7", True),
        ("card=blue +2&top=red +2", True),
        ("card=blue +2&top=red +2&pending=2", False),
        ("card=+2&top=+2&pending=2&stacking=same", True),
        ("card=+4&top=red +2&pending=2&stacking=same", False),
        ("card=red +2&top=+4&color=blue&pending=4&stacking=any", True),
        ("card=red skip&top=red +2&pending=2&deflect=yes", True),
        ("card=blue +4&top=red +2&pending=2&deck=no-mercy", True),
        ("card=pink 3&top=teal 3&deck=flip", True),
        ("card=teal +5&top=wild&color=teal&deck=flip", True),
        ("card=blue 2&top=red 1&deck=flex", False),
        ("card=blue 2&top=red 1&deck=flex&second_color=red", True),
        ("card=red 5&also=blue 5&top=red 1&multiples=same-number", True),
        ("card=red 5&top=red 5&out_of_turn=yes", False),
        ("card=wild&top=red 5&last=yes&end_on_action=no", False),
    ],
)
def test_a_play(phone, query, allowed):
    assert ask(phone, f"play?{query}") == {"allowed": allowed}


def test_the_first_card_and_the_turn(phone):
    opening = {"turn_another": False, "starts": 1, "clockwise": True, "cards": 2}
    assert ask(phone, "first-card?card=+2&players=Ana,Ben,Cy&dealer=2") == opening
    assert ask(phone, "first-card?card=+4")["turn_another"] is True
    turn = {"next": 4, "clockwise": False, "draws": 5}
    assert ask(phone, "turn?card=+2&players=5&direction=counterclockwise") == turn


def test_a_table_rules_by_its_own_agreement_whatever_the_query_says(phone):
    phone.deal(uno_penalty="4")
    address = f"{phone.table}/referee/missed-uno?called=never&next=waiting&uno_penalty=1"
    assert phone.json(address) == {"cards": 4}


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("draw-four", "missing: held"),
        ("draw-four?held=maybe", "“maybe” is not one of the choices"),
        ("draw-four?held=no&pending=8", "Stacking is off"),
        ("draw-four?held=no&pending=-1", "whole number"),
        ("draw-four?held=no&pending=99999999999999999999", "whole number"),
        ("draw-four?hand=red 7", "which color was in play"),
        ("draw-four?color=red&hand=7", "color of every card"),
        ("draw-four?color=red&hand=banana", "“banana”"),
        ("draw-four?held=no&card=red 7", "makes nobody draw"),
        ("draw-four?deck=flip&card=wild draw two&color=pink&hand=red 1", "“pink”"),
        ("draw-four?held=yes&players=Ana,Ben,Cy&accused=1&challenger=1", "themselves"),
        ("draw-four?held=yes&deck=poker", "no deck called"),
        ("missed-uno?called=never", "missing: next"),
        ("play?card=red 7&top=wild", "missing: color"),
        ("play?card=pink 7&top=red 7", "“pink”"),
        ("play?card=pink 7&top=red 7&deck=flip", "“pink”"),
        ("play?card=red 7&top=red 3&pending=2", "makes nobody draw"),
        ("play?card=red 7&top=red 3&stacking=sometimes", "“sometimes”"),
        ("first-card?deck=quatro&card=7", "tiles"),
        ("turn?card=skip&players=25", "from 2 to 24"),
        ("turn?card=skip&players=Ana,ana&player=1", "twice"),
    ],
)
def test_impossible_input_names_its_cause_and_gets_no_verdict(phone, address, cause):
    answer = ask(phone, address)
    assert set(answer) == {"error", "code"}
    assert cause in answer["error"]


def test_in_flex_a_wild_need_not_be_named(phone):
    challenge = phone.json("/referee/draw-four", deck="flex", color="red", hand="blue 7, wild")
    assert (challenge["bluff"], challenge["cards"]) == (True, 4)
    assert phone.json("/referee/play", deck="flex", card="wild", top="red 7") == {"allowed": True}


@pytest.mark.parametrize(
    ("address", "key", "right"),
    [
        ("turn?deck=no-mercy&card=red 5&players=4&player=3&out=2", "next", 4),
        ("turn?card=skip&players=4&player=1", "next", 3),
        ("turn?card=skip&players=24&packs=3&player=24", "next", 2),
        ("turn?card=+2&players=4&player=1&victim_plays=yes", "next", 2),
        ("turn?card=reverse&players=4&player=1&out=2,3&scoring=places", "next", 1),
        ("turn?card=reverse&players=4&player=1&out=2&last=yes&scoring=places", "next", 4),
        ("turn?deck=flip&card=skip everyone&players=3&last=yes&scoring=places", "next", 2),
        ("first-card?card=red 1&players=3&dealer=3", "starts", 1),
        ("first-card?card=+2&players=3&dealer=3&victim_plays=yes", "starts", 1),
        ("play?deck=no-mercy&card=red discard all&top=red 5&also=red 3,red 9", "allowed", True),
        ("play?deck=no-mercy&card=red discard all&top=red 5&also=blue 3", "allowed", False),
        ("play?card=red 1&top=red 5&drawn=yes&drawn_card=wait", "allowed", False),
        ("play?card=red 1&top=blue 5&misplay_penalty=2", "cards", 2),
        ("draw-four?held=yes&players=4&accused=1&challenger=3", "dismissed", "wrong-player"),
        ("draw-four?held=yes&players=4&accused=1&challenger=4", "bluff", True),
        ("draw-four?held=yes&accused=1&challenger=2", "bluff", True),
        ("draw-four?held=yes&players=4&accused=1&challenger=3&out=2&scoring=places", "bluff", True),
        (
            "draw-four?held=yes&players=4&accused=1&challenger=4&direction=clockwise",
            "dismissed",
            "wrong-player",
        ),
        ("missed-uno?called=never&next=waiting&excused=yes", "cards", 0),
    ],
)
def test_seats_and_the_newer_rules(phone, address, key, right):
    assert ask(phone, address)[key] == right


@pytest.mark.parametrize(
    ("address", "code"),
    [
        ("turn?card=skip&players=3&player=9", "out-of-range"),
        ("turn?card=skip&players=3&out=4", "out-of-range"),
        ("turn?card=skip&players=3&out=1", "player-is-out"),
        ("turn?card=skip&players=3&out=2,3", "too-few-still-in"),
        ("turn?card=skip&players=3&last=yes", "round-is-over"),
        ("turn?card=skip&players=3&dirction=counterclockwise", "unknown-answer"),
        ("turn?card=skip&players=3&dealer=2", "unknown-answer"),
        ("turn?card=skip&players=3&player=1&player=2", "two-answers"),
        ("first-card?card=skip&dealer=2", "answer-needed"),
        ("first-card?card=pink 5&deck=flip", "play-starts-light"),
        ("draw-four?held=yes&accused=1&challenger=3", "answer-needed"),
        ("draw-four?held=no&color=red&hand=red 1", "contradiction"),
        ("draw-four?last=yes&color=red&hand=blue 1", "contradiction"),
        ("draw-four?challenge=off&color=red&hand=banana", "unknown-word"),
        ("draw-four?held=no&players=2&wrong_player=yes", "contradiction"),
        ("draw-four?held=no&players=4&accused=1&challenger=3&wrong_player=no", "contradiction"),
        ("draw-four?held=no&enter=foot", "unknown-choice"),
        ("missed-uno?called=late&players=3&accused=4", "out-of-range"),
        ("play?card=blue 1&top=red 5&color=blue", "contradiction"),
        ("play?card=blue 1&top=red 5&power=green", "contradiction"),
        ("play?card=blue 1&top=red 5&deck=flex&second_color=red&power=none", "contradiction"),
        ("play?card=red 1&top=red 5&drawn=yes&last=yes", "contradiction"),
        ("play?card=red 1&top=red 5&own-2=Dance", "answer-needed"),
    ],
)
def test_nothing_given_is_dropped(phone, address, code):
    assert ask(phone, address)["code"] == code


@pytest.mark.parametrize("query", ["players=5", "players=Ana,Ben", "stacking=banana", "deck=poker"])
def test_a_table_refuses_other_players_and_rules_that_do_not_exist(host, query):
    assert host.open(f"{host.table}/referee/draw-four?held=yes&{query}").status == 422


def test_what_a_chat_app_adds_to_a_link_does_not_break_it(phone):
    assert phone.open("/referee/draw-four?held=yes&fbclid=abc").all(".verdict")
