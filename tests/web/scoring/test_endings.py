import pytest


@pytest.mark.parametrize(
    ("rules", "is_early"),
    [({"target": "none"}, False), ({}, True), ({"target": "none", "round_limit": 5}, True)],
)
def test_only_a_game_that_has_an_end_finishes_early(phone, rules, is_early):
    phone.deal(**rules)
    phone.score(1, "40")
    board = phone.open(f"{phone.table}/table").press("Finish now")
    said = {"shared": board.html.select_one("[data-share]")["data-share"]}
    for address in ("", "/sheet", "/history", "/games", "/screen"):
        said[address] = phone.open(phone.table + address).text
    assert {at: "finished early" in text.lower() for at, text in said.items()} == dict.fromkeys(
        said, is_early
    )
