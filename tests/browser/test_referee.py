import pytest
from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible, start_game

SCREENS = [
    "",
    "/draw-four",
    "/draw-four?enter=hand",
    "/draw-four?held=no&pending=8",
    "/draw-four?held=no&pending=7",
    "/draw-four?color=red&pending=8&on_wild=yes&check=y",
    "/missed-uno",
    "/missed-uno?called=never&next=started&check=y",
    "/play?top=skip&card=skip",
    "/missed-uno?called=never",
    "/play",
    "/play?top=7&card=skip",
    "/play?top=yellow+draw-two&card=blue+draw-two&pending=2",
    "/first-card?card=skip",
    "/turn?card=skip",
    "/turn?card=skip&player=1",
    "/turn?card=draw-two&player=1&direction=clockwise",
]
SMALL_TARGETS = """() => [...document.querySelectorAll("main a, main button, main summary")]
    .filter((e) => e.checkVisibility())
    .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44).map((e) => e.outerHTML)"""


def tap(page, *names):
    """Tap links that need no scrolling to reach, and count the taps."""
    for name in names:
        link = page.get_by_role("link", name=name).first
        expect(link).to_be_in_viewport(ratio=1)
        with page.expect_navigation():
            link.tap()
    return len(names)


@pytest.mark.parametrize("javascript", [True, False])
@pytest.mark.parametrize(
    ("rules", "names", "most", "headline"),
    [
        ({}, ["Draw Four challenge", "Yes"], 3, "The accused draws 4"),
        ({"stacking": "any"}, ["Draw Four challenge", "No, they"], 3, "The challenger draws 6"),
        ({"deck": "flip"}, ["Wild Draw Color", "Yes"], 3, "The accused draws until the color"),
        ({}, ["Missed UNO", "They never said it", "Not yet"], 4, "The player draws 2"),
    ],
)
def test_taps_from_the_scoreboard(new_phone, javascript, rules, names, most, headline):
    page = new_phone(java_script_enabled=javascript)
    start_game(page, **rules)
    assert tap(page, "Referee", *names) <= most
    expect(page.locator(".verdict h1")).to_have_text(headline)


@pytest.mark.main_path
def test_back_changes_an_answer_and_one_tap_each_records_and_returns(page):
    table = start_game(page)
    tap(page, "Referee", "Draw Four challenge", "Yes")
    page.go_back()
    tap(page, "No, they", "Cy", "Dee")
    expect(page.locator(".verdict h1")).to_have_text("Dee draws 6")
    page.get_by_role("button", name="Record it").tap()
    expect(page.get_by_text("Recorded in round 1")).to_be_visible()
    assert_accessible(page)
    tap(page, "Back to the game")
    page.wait_for_url(f"**{table}")


def test_a_tapped_hand_is_in_no_address_or_log_and_is_gone_after_back(page, server):
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    page.goto("/referee/draw-four?enter=hand")
    page.locator("[for=color-red]").tap()
    page.locator("[for=red-reverse]").tap()
    page.fill("#hand", "green skip")
    page.get_by_role("button", name="Judge the hand").tap()
    expect(page.locator(".verdict h1")).to_have_text("The accused draws 4")
    assert not [text for text in (*addresses, server.log) if "reverse" in text or "green" in text]
    page.go_back()
    expect(page.locator("#hand")).to_have_value("")
    expect(page.locator("#red-reverse")).not_to_be_checked()


@pytest.mark.parametrize(("theme", "language"), [("light", "en"), ("dark", "ru")])
def test_every_screen_is_accessible_on_the_narrowest_phone(new_phone, theme, language):
    # Tall, because axe counts a link that has scrolled half under the tab bar as too small.
    page = new_phone(theme=theme, language=language, size=(320, 3400))
    table = start_game(page, f"Ana, {'W' * 40}, Cy", stacking="same")
    for address in ["/referee?deck=flip", *(f"{table}/referee{screen}" for screen in SCREENS)]:
        page.goto(address)
        page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
        assert_accessible(page)
        assert page.evaluate(SMALL_TARGETS) == []
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, address


def test_a_skip_takes_one_more_tap_for_its_direction(page):
    start_game(page)
    assert tap(page, "Referee", "Whose turn?", "Skip", "Ana", "Counterclockwise") == 5
    expect(page.locator(".verdict")).to_contain_text("Dee misses the turn")


def test_two_taps_change_the_rule_and_another_phone_with_that_verdict_follows(page):
    address = f"{start_game(page)}/referee/missed-uno?called=never&next=waiting"
    page.goto(address)
    other = page.context.new_page()
    other.goto(address)
    page.get_by_text("We play it differently").tap()
    page.get_by_role("button", name="4", exact=True).tap()
    expect(page.locator(".verdict h1")).to_have_text("The player draws 4")
    expect(other.locator(".verdict h1")).to_have_text("The player draws 4")
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator(".verdict h1")).to_have_text("The player draws 2")


def test_with_no_server_an_answer_cannot_be_changed(page):
    page.goto(f"{start_game(page)}/referee/draw-four?held=yes")
    page.context.set_offline(True)
    page.get_by_text("Change an answer").tap()
    expect(page.get_by_role("link", name="No, they did not")).to_be_disabled()


def test_when_the_network_fails_the_old_verdict_does_not_stand_for_the_new(page):
    page.goto(f"{start_game(page)}/referee/draw-four?held=yes")
    held = []
    page.route("**/*held=no*", lambda route: held.append(route))
    page.get_by_text("Change an answer").tap()
    page.get_by_role("link", name="No, they did not").tap()
    expect(page.locator(".verdict")).to_be_hidden()
    expect(page.get_by_role("button", name="Record")).to_be_hidden()
    expect(page.get_by_text("Asking the server")).to_be_visible()
    page.route("**/stream", lambda route: route.abort())
    held.pop().abort()
    expect(page.get_by_text("has not been ruled on")).to_be_visible()
    assert_accessible(page)
    page.unroute_all()
    page.context.set_offline(False)
    expect(page.locator(".verdict h1")).to_have_text("The challenger draws 6")
