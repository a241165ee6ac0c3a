"""Commands that waited on one phone while another went on."""

import random
import time

import pytest

from tests.driver import Phone
from tests.evenings import upload


@pytest.fixture
def ana(host):
    host.join(host, seat=1)
    return host


@pytest.fixture
def ben(app, host):
    phone = Phone(app)
    phone.join(host, seat=2)
    return phone


def offline(phone, *played, board=None):
    """Each a winner's seat and points, or the kind of a command with no fields."""
    board, commands = board or phone.open(phone.table), []
    for each in played:
        after = commands[-1] if commands else None
        if isinstance(each, str):
            commands.append(phone.command(board, each, after))
        else:
            fields = {"winner": each[0]} | (
                {"taps": f"={each[1]}", "shown": each[1]} if each[1:] else {}
            )
            commands.append(phone.command(board, after=after, **fields))
    return commands


def changed(phone, command, kind, **fields):
    more = phone.command(phone.open(phone.table), kind, of=command["key"], **fields)
    return more | {"base": command["base"]}


def sheet(phone, game=""):
    return phone.open(f"{phone.table}/sheet?game={game}").all("#sheet td b")


def test_a_repeat_changes_nothing(ana):
    commands = offline(ana, (1, 10), (1, 10), (2, 5))
    for some in (commands[:2], commands, commands[1:], commands):
        assert not ana.send(*some).waiting
    assert sheet(ana) == ["+10", "+10", "+5"]


def test_rounds_that_another_phone_saved_are_merged_and_that_is_told(ana, ben):
    commands = offline(ben, (3, 40), (4, 8), (3, 40))
    ana.score(3, "skip skip")
    answer = ben.send(*commands, waited="y")
    assert answer.told == "3 rounds sent. 1 had already been saved by Ana."
    assert sheet(ana) == ["+40", "+8", "+40"]


def test_a_round_that_goes_through_at_once_needs_no_word(ana):
    assert not ana.send(*offline(ana, (1, 10))).told


@pytest.mark.parametrize(
    ("way", "rounds"),
    [
        ("same", ["+41", "+8"]),
        ("replace", ["+40", "+8"]),
        ("add", ["+41", "+40", "+8"]),
    ],
)
def test_each_way_out_of_two_counts_of_a_round(ana, ben, way, rounds):
    commands = offline(ben, (3, 40), (4, 8))
    ana.score(3, "41")
    held = ben.send(*commands)
    assert held.ways == ["same", "replace", "earlier", "add", "drop"]
    assert not held.html.select("[checked], [aria-pressed], .clash .primary")
    assert not held.choose(way).waiting
    assert sheet(ana) == rounds
    assert bool(ana.open(ana.table).all("#news")) == (way != "same")


@pytest.mark.parametrize("way", ["same", "replace", "earlier", "add", "drop"])
@pytest.mark.parametrize("meanwhile", ["corrects", "undoes"])
def test_a_choice_holds_only_for_the_state_that_was_seen(ana, ben, way, meanwhile):
    commands = offline(ben, (3, 40))
    board = ana.score(3, "41")
    held = ben.send(*commands)
    if meanwhile == "corrects":
        board.follow("Edit").press("Save", cards="40")
    else:
        board.press("Undo")
    assert held.choose(way).told.startswith("1 round sent.")
    assert sheet(ana) == ["+40"]


def test_a_stale_choice_gets_the_new_state(ana, ben):
    commands = offline(ben, (3, 40))
    ana.score(3, "41")
    held = ben.send(*commands)
    ana.score(1, "5")
    again = held.choose("add")
    assert "Round 2: Ana +5" in again.all(".clash")[0]
    assert sheet(ana) == ["+41", "+5"]


def test_earlier_rounds_go_before_a_count_and_leave_it_standing(app, ana, ben):
    commands = offline(ben, (3, 40), (2, 8), (4, 5))
    ana.pad().press("Save", {"cards-2": "9"}, winner=1, together="y")
    held = ben.send(*commands)
    assert held.ways == ["replace", "earlier", "drop"]
    assert not held.choose("earlier").waiting
    ana.pad().press("Save", {"cards-3": "1", "cards-4": "1"}, winner=1)
    assert sheet(ana) == ["+40", "+8", "+5", "+11"]


def test_an_earlier_round_takes_its_place_and_changes_no_other_rounds_values(app, ana, ben):
    ana.open(f"{ana.table}/agreement/amend").press(
        "Agree the change", {"value-skip": 30, "when": "next"}
    )
    commands = offline(ben, (3, 40))
    ana.score(1, "skip")
    ana.score(1, "skip")
    ben.send(*commands).choose("earlier")
    assert sheet(ana) == ["+40", "+20", "+30"]
    assert "Round 1: Cy +40" in ana.open(ana.table).all(".last")[0]
    other = Phone(app)
    upload(other, ana.client.get(f"{ana.table}/export.json").data)
    assert sheet(other) == sheet(ana)
    ana.open(ana.table).press("Undo")
    assert sheet(ana) == ["+20", "+30"]


@pytest.mark.parametrize(("address", "button"), [("/seats/3", "Leaves"), ("/table", "Finish now")])
def test_a_round_from_before_a_change_can_go_in_before_it(ana, ben, address, button):
    ana.score(1, "5")
    commands = offline(ben, (3, 40))
    ana.open(ana.table + address).press(button)
    ben.send(*commands).choose("earlier")
    assert ana.totals() == [5, 0, 40, 0]


def test_two_wins_for_one_player_are_never_merged_unasked(app, phone):
    phone.deal(scoring="wins")
    ben = Phone(app)
    ben.join(phone, seat=2)
    commands = offline(ben, (3,))
    phone.open(phone.table).press("Cy")
    ben.send(*commands).choose("add")
    assert phone.totals() == [0, 0, 2, 0]


def test_a_rematch_waits_behind_a_clash_and_follows_a_rename(ana, ben):
    commands = offline(ben, (3, 500), "rematch", (3, 7), (2, 9))
    ana.score(3, "20")
    ana.open(f"{ana.table}/seats/3").press("Rename", name="Cyd")
    held = ben.send(*commands)
    assert (len(held.waiting), ana.totals()) == (4, [0, 0, 20, 0])
    assert not held.choose("add").waiting
    assert (sheet(ana, 1), sheet(ana)) == (["+20", "+500"], ["+7", "+9"])
    assert ana.scores()["players"][2] == {"name": "Cyd", "total": 7}


def test_a_rematch_of_a_game_that_goes_on_is_asked_about(ana, ben):
    commands = offline(ben, (3, 500), "rematch", (2, 9))
    ana.score(3, "50")
    held = ben.send(*commands).choose("same")
    assert (held.all(".clash h1"), held.ways) == (
        ["The game is not over after all"],
        ["again", "drop"],
    )
    held.choose("drop")
    assert sheet(ana) == ["+50", "+9"]


def test_two_phones_that_play_again_meet_in_one_game(ana, ben):
    commands = offline(ben, (3, 500), "rematch", (2, 9), (1, 4))
    ana.score(3, "500").press("Play again")
    ana.score(2, "9")
    assert not ben.send(*commands).waiting
    assert (ana.open(ana.table).state["game"], sheet(ana)) == (2, ["+9", "+4"])


def test_rounds_of_a_rematch_find_their_people_in_another_seating(ana, ben):
    commands = offline(ben, (3, 500), "rematch", (2, 9), (4, 5))
    ana.score(3, "500")
    ana.open(f"{ana.table}/new").press("Agree and deal", players="Cy, Ana, Ben")
    held = ben.send(*commands).choose("same")
    assert ana.totals() == [0, 0, 9]
    assert (held.errors, held.ways) == (
        ["Dee is not in the game that the table is playing."],
        ["again", "drop"],
    )
    held.choose("again")
    assert ana.totals() == [0, 0, 0, 5]


def test_copies_of_a_finished_games_rounds_are_shown_beside_them(ana, ben):
    commands = offline(ben, (2, 20), (3, 30))
    for winner, points in ((1, "10"), (2, "20"), (3, "30"), (1, "490")):
        board = ana.score(winner, points)
    board.press("Play again")
    held = ben.send(*commands)
    assert "Round 2: Ben +20" in held.all(".theirs")[0]
    assert "2 had already been saved by Ana" in held.choose("same").told
    assert (len(sheet(ana, 1)), sheet(ana)) == (4, [])


def test_what_was_changed_or_dropped_while_it_waited_is_never_on_the_sheet(ana):
    typo, gone, last = offline(ana, (1, 900), (2, 20), (3, 30))
    changes = changed(ana, typo, "correct", winner=1, taps="=90"), changed(ana, gone, "drop")
    assert not ana.send(typo, gone, last, *changes).waiting
    assert sheet(ana) == ["+90", "+30"]
    assert len(ana.open(f"{ana.table}/history").all("li[id^=entry-]")) == 3


def test_a_change_reaches_a_round_that_had_arrived_unknown_to_the_phone(ana):
    [first] = offline(ana, (1, 10))
    ana.send(first)
    sent = [first, changed(ana, first, "correct", winner=1, taps="=11")]
    for expected, change in ((["+11"], "drop"), ([], "correct"), (["+12"], "drop")):
        assert (ana.send(*sent).waiting, sheet(ana)) == ([], expected)
        sent.append(changed(ana, first, change, winner=1, taps="=12"))


def test_dropping_a_twin_leaves_the_other_phones_round(ana, ben):
    [mine] = offline(ben, (3, 40))
    ana.score(3, "40")
    ben.send(mine)
    ben.send(mine, changed(ben, mine, "drop"))
    assert sheet(ana) == ["+40"]


def test_a_round_that_comes_to_other_points_than_were_shown_says_so(ana, ben):
    command = ben.command(ben.open(ben.table), winner=3, taps="skip", shown=20)
    ana.open(f"{ana.table}/agreement/amend").press(
        "Agree the change", {"value-skip": 30, "when": "now"}
    )
    assert "Round 1: Cy +30, not the 20 shown" in ben.send(command).told


def test_a_round_keeps_the_phones_time(ana, store):
    week_ago = int(time.time()) - 7 * 24 * 3600
    board = ana.open(ana.table)
    for at in (week_ago, 5, 2**40):
        ana.send(ana.command(ana.open(ana.table), at=at, winner=1, taps="=1"))
    times = [at for (at,) in store.database.rows("select at from events where id > 1 order by id")]
    assert times[0] == week_ago
    assert times[1:] == pytest.approx([time.time()] * 2, abs=600)
    assert board.state["round"] == 1


def test_two_phones_that_tap_the_same_place_agree(app, phone):
    board = phone.deal(scoring="places")
    ben = Phone(app)
    ben.join(phone, seat=2)
    for each in (phone, ben):
        each.send(each.command(board, "hand", order=3))
    assert phone.open(phone.table).state["count"]["order"] == "3"


def test_a_round_for_a_game_that_a_restore_took_away_can_still_be_saved(ana):
    [command] = offline(ana, (3, 40))
    held = ana.send(command | {"base": "7.7.12.99"})
    assert "does not have the game" in held.errors[0]
    held.choose("add")
    assert sheet(ana) == ["+40"]


def test_a_ruling_is_recorded_once_unless_it_happened_again(ana):
    address = f"{ana.table}/referee/draw-four?held=yes&pending=4"
    tabs = [ana.open(address), ana.open(address)]
    for tab in tabs:
        tab.press("Record")
    assert len(ana.open(f"{ana.table}/sheet").all("a.ruling")) == 1
    ana.open(address).press("It happened again")
    assert len(ana.open(f"{ana.table}/sheet").all("a.ruling")) == 2


def test_whatever_a_command_holds_it_can_be_dropped(ana):
    luck, board = random.Random(1), ana.open(ana.table)
    ana.score(1, "5")
    names = ["winner", "taps", "taps-2", "out-2", "cards", "order", "side", "seats", "of"]
    names += ["round", "shown", "topic", "query", "rest"]
    texts = [
        "1",
        "2",
        "9",
        "-1",
        "=7",
        "skip",
        "draw-five",
        "dark",
        "y",
        "1,1",
        "draw-four",
        "",
        "9" * 30,
    ]
    for _ in range(120):
        fields = {name: luck.choice(texts) for name in luck.sample(names, luck.randint(0, 4))}
        kind = luck.choice(["round", "hand", "correct", "drop", "ruling"])
        answer = ana.send(ana.command(board, kind, **{"winner": 1} | fields))
        assert not answer.waiting or not answer.choose(luck.choice(answer.ways)).waiting


def test_rounds_behind_a_rematch_are_not_added_past_their_unseen_twins(ana, ben):
    commands = offline(ben, (3, 500), "rematch", (3, 30))
    ana.score(3, "490")
    ana.score(3, "30")
    held = ben.send(*commands).choose("same")
    assert "Round 2: Cy +30" in held.all(".theirs")[0]
    assert not held.choose("drop").waiting
    assert sheet(ana) == ["+490", "+30"]


def test_two_phones_that_each_played_several_games_meet_in_every_one(ana, ben):
    evening = ((3, 500), "rematch", (2, 501), "rematch", (1, 502), "rematch", (4, 7))
    hers, his = offline(ana, *evening), offline(ben, *evening)
    ana.send(*hers)
    assert "4 had already been saved by Ana" in ben.send(*his).told
    assert (ana.open(ana.table).state["game"], sheet(ana)) == (4, ["+7"])


def test_adding_one_round_does_not_let_a_twin_behind_it_through(ana, ben):
    commands = offline(ben, (2, 10), (4, 20), (3, 31))
    ana.score(3, "30")
    held = ben.send(*commands).choose("add")
    assert (sheet(ana), len(held.waiting)) == (["+30", "+10", "+20"], 1)


def test_moving_one_round_to_a_later_game_moves_no_other(ana, ben):
    commands = offline(ben, (2, 10), (3, 30))
    for _ in range(2):
        ana.open(f"{ana.table}/new").press("Agree and deal")
        ana.score(3, "30")
    held = ben.send(*commands).choose("move")
    assert [text.split()[:2] for text in held.all(".theirs")] == [["Game", "2"], ["Game", "3"]]
    assert sheet(ana) == ["+30", "+10"]


@pytest.mark.parametrize(("way", "order"), [("join", "1,2"), ("replace", "2"), ("drop", "1")])
def test_a_tap_that_would_get_another_place_than_was_shown_is_asked_about(app, phone, way, order):
    board = phone.deal(scoring="places")
    ben = Phone(app)
    ben.join(phone, seat=2)
    phone.send(phone.command(board, "hand", order=1))
    ben.send(ben.command(board, "hand", order=2)).choose(way)
    assert phone.open(phone.table).state["count"]["order"] == order


@pytest.mark.parametrize(("hers", "his"), [("1", "1,2,3"), ("1,2,3", "1")])
def test_a_place_that_one_phone_took_back_is_not_settled_by_another_unseen(app, phone, hers, his):
    phone.deal("Ana, Ben, Cy, Dee, Eve", scoring="places")
    ben = Phone(app)
    ben.join(phone, seat=2)
    board = phone.send(phone.command(phone.open(phone.table), "hand", order="1,2"))
    phone.send(phone.command(board, "hand", order=hers))
    assert ben.send(ben.command(board, "hand", order=his)).ways == ["join", "replace", "drop"]
    assert phone.open(phone.table).state["count"]["order"] == hers


def test_a_late_hand_that_would_replace_one_says_so(ana, ben):
    late = ben.command(ben.open(ben.table), "hand", winner=3, taps_2="9")
    ana.score(3, hands={1: "10", 2: "41", 4: "0"})
    held = ben.send(late)
    assert held.all("[value=replace]") == ["Correct round 1 to mine"]
    assert held.choose("replace").told == "Corrected: Round 1: Cy +19."


def test_a_late_tap_sent_on_to_the_next_round_goes_behind_the_taps_there(app, phone):
    late = phone.command(phone.deal(scoring="places"), "hand", order=4)
    phone.pad().press("Save", order="1,2,3")
    other = Phone(app)
    other.join(phone)
    other.send(other.command(other.open(other.table), "hand", order=3))
    assert phone.send(late).choose("add").state["count"]["order"] == "3,4"


@pytest.mark.parametrize(
    ("winner", "seat", "is_offered"), [(1, 2, True), (4, 2, False), (1, 3, False)]
)
def test_a_late_hand_is_sent_on_only_if_it_adds_to_the_count(ana, ben, winner, seat, is_offered):
    late = ben.command(ben.open(ben.table), "hand", winner=1, taps_3="=33")
    ana.score(2, "5")
    ana.send(ana.command(ana.open(ana.table), "hand", winner=winner, **{f"taps_{seat}": "=8"}))
    assert ("add" in ben.send(late).ways) == is_offered


def test_a_correction_of_a_round_that_was_deleted_can_put_it_back(ana, ben):
    for winner in (1, 2, 3):
        ana.score(winner, f"{winner}0")
    correction = ben.command(ben.open(ben.table), "correct", round=3, winner=2, taps="=25")
    ana.open(f"{ana.table}/rounds/3").press("Delete")
    ben.send(correction).choose("earlier")
    assert sheet(ana) == ["+10", "+25", "+30"]


def test_a_deleted_round_is_named_as_it_stood(ana, ben):
    [earlier], [mine] = offline(ben, (2, 10)), offline(ana, (3, 20))
    ana.send(mine)
    ben.send(earlier).choose("earlier")
    ana.send(changed(ana, mine, "correct", winner=3, taps="=21"))
    ana.send(changed(ana, mine, "drop"))
    assert "Deleted: Round 2: Cy +21" in ben.open(ben.table).all("#news")[0]


def test_a_round_that_starts_a_game_or_is_dropped_says_so(ana, ben):
    commands = offline(ben, (2, 47)) + offline(ben, (3, 5))
    ana.open(f"{ana.table}/new").press("Agree and deal", scoring="lowest")
    answer = ben.send(*commands).choose("again").choose("drop")
    assert "Started a new game: Round 1: Ben +47." in ana.open(ana.table).all("#news")[0]
    assert "Dropped: Cy went out, 5 (game 1)." in answer.told


def test_a_late_round_that_changes_who_won_an_earlier_game_says_so(ana, ben):
    ana.score(2, "50")
    commands = offline(ben, (1, 56))
    ana.open(f"{ana.table}/table").press("Finish now").press("Play again")
    held = ben.send(*commands)
    assert "Game 1 · Ben wins" in held.all(".clash")[0]
    held.choose("earlier")
    assert "Round 2: Ana +56 (game 1). Game 1 now goes to: Ana." in ana.open(ana.table).text
