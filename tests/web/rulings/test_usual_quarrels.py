"""What tables most often argue about is asked, and is answered without a false alarm."""

import pytest


def headline(page):
    return page.all(".verdict h1")[0]


def names_under(page, title):
    return page.all(f'[aria-label="{title}"] a')


def test_a_skip_on_a_skip_asks_whether_this_player_was_skipped(phone):
    page = phone.open("/referee/play?top=red+skip&card=blue+skip")
    assert page.all("h1") == ["Is this the player who was skipped?"]
    assert headline(page.follow("No, it is their turn")) == "The card stays"
    page = page.follow("Yes, they were skipped")
    assert page.all(".verdict") == ["Take it back The play is not allowed They miss this turn."]
    assert page.follow("Read the rule").path == "/rules/skip-card"


def test_a_number_on_a_skip_is_not_held_up_but_can_be_said_to_be_the_skipped_players(phone):
    page = phone.open("/referee/play?top=red+skip&card=red+5")
    assert headline(page) == "The card stays"
    assert headline(page.follow("Yes, they were skipped")) == "Take it back"


@pytest.mark.parametrize(("players", "asked"), [("Ana, Ben", True), ("Ana, Ben, Cy", False)])
def test_a_reverse_skips_only_between_two(phone, players, asked):
    phone.deal(players)
    page = phone.open(f"{phone.table}/referee/play?top=reverse&card=reverse")
    assert ("who was skipped" in page.text) is asked


def test_a_script_is_not_asked_about_the_skip(phone):
    address = "/referee/play?top=red+skip&card=blue+skip"
    assert phone.json(address) == {"allowed": True}
    assert phone.json(f"{address}&victim=yes") == {"allowed": False}


def test_whoever_has_begun_to_draw_cannot_stack(phone):
    page = phone.open("/referee/play?top=%2B2&card=%2B2&stacking=same").follow("Yes, 4 cards")
    assert headline(page) == "The card stays"
    page = page.follow("They have begun to draw")
    assert headline(page) == "Take it back"
    assert "They draw the rest, to make 4 in all." in page.text
    assert page.all(".circumstances a") == ["They have begun to draw"]


def test_a_call_after_the_catch_costs_the_penalty(host):
    page = host.open(f"{host.table}/referee/missed-uno").follow("After being caught")
    page = page.follow("Not yet")
    assert headline(page) == "The player draws 2"
    assert "only after the catch does not count" in page.text


def test_a_challenge_after_drawing_is_no_new_penalty(host):
    address = f"{host.table}/referee/draw-four?drew=yes&accused=1&challenger=2"
    assert headline(host.open(address)) == "Ben keeps the cards drawn"
    assert host.json(address)["dismissed"] == "too-late"


@pytest.mark.parametrize(
    ("address", "accused", "accuser"),
    [
        ("missed-uno?called=never&next=waiting", "Who is it about?", "Who spoke up?"),
        ("draw-four?held=yes", "Who played it?", "Who challenged?"),
    ],
)
def test_nobody_is_offered_as_their_own_accuser(host, address, accused, accuser):
    address, others = f"{host.table}/referee/{address}", ["Ana", "Cy", "Dee"]
    assert names_under(host.open(f"{address}&accused=2"), accuser) == others
    assert names_under(host.open(f"{address}&challenger=2"), accused) == others


def test_a_yes_and_a_no_look_the_same_on_every_ruling(phone):
    addresses = ("draw-four", "missed-uno", "missed-uno?called=never", "play?top=skip&card=skip")
    marks = {
        (mark["data-mark"], *mark["class"])
        for address in addresses
        for mark in phone.open(f"/referee/{address}").html.select(
            '[data-mark="✓"], [data-mark="✕"]'
        )
    }
    assert marks == {("✓", "card", "green"), ("✕", "card", "red")}


def test_only_a_bluff_is_on_red(phone):
    assert phone.open("/referee/draw-four?held=yes").all(".verdict.penalty")
    assert phone.open("/referee/draw-four?held=no").all(".verdict.clear")


def test_the_extras_under_a_verdict_are_one_row(host):
    page = host.open(f"{host.table}/referee/play?top=red+5&card=red+7")
    assert page.all(".extras > details > summary, .extras > a") == [
        "Something else happened",
        "We play it differently",
        "Send this ruling",
        "Read the rule",
    ]
    assert not page.html.select("#verdict > details")


def test_answers_that_are_to_be_checked_give_no_verdict_until_the_last_tap(phone):
    page = phone.open("/referee/missed-uno?called=never&next=started&check=y")
    assert not page.all(".verdict")
    assert page.all(".as-read .answered b") == ["No", "Yes"]
    assert headline(page.follow("Yes, give the verdict")) == "The player draws nothing"
    page = page.follow("Has the next player drawn or played a card? Yes")
    assert (page.all(".verdict"), page.all(".as-read .answered b")) == ([], ["No"])
    assert headline(page.follow("Not yet")) == "The player draws 2"


def test_a_correction_comes_back_to_be_checked(phone):
    page = phone.open("/referee/play?top=red+7&card=wild&last=yes&check=y")
    assert page.all(".as-read .circumstances a") == ["Last card"]
    for label in ("Last card", "Swap the two cards"):
        page = page.follow(label)
        assert "check=y" in page.url
        assert not page.all(".verdict")
    assert page.all("h1") == ["Which color was named?"]
