import tomllib
from importlib.resources import files
from pathlib import Path

import pytest

from referee.rulebook.answers import answer, particulars
from referee.rulebook.asking.understanding import understand
from referee.rulebook.facts import facts_of
from referee.rules.agreement import agree
from referee.rules.decks import all_decks, read_deck


@pytest.fixture
def party_deck():
    """Adds party.toml, which has no draw card, and gives its id."""
    source = tomllib.loads(Path(__file__).with_name("party.toml").read_text("utf-8"))
    shared = tomllib.loads((files("referee.rules") / "data" / "cards.toml").read_text("utf-8"))
    # Ask keeps its words for good, so it must learn them before the deck comes.
    understand("who goes frist?", agree())
    all_decks()["party"] = read_deck("party", source, shared)
    yield "party"
    del all_decks()["party"]
    for cached in (facts_of, answer, particulars):
        cached.cache_clear()
