"""Work that takes long, done in slices so that the server goes on answering meanwhile."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from referee.game.log import Log
from referee.store.games import GameId, Games

T = TypeVar("T")
_SLICE_SECONDS = 0.01


def paced(items: Iterable[T]) -> Iterator[T]:
    """Gives other requests a turn between these, so it must not be used inside a transaction."""
    since = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - since > _SLICE_SECONDS:
            # Under gevent this is where the others run. A sleep of 0 would not look at sockets.
            time.sleep(0.001)
            since = time.monotonic()


def map_games(
    games: Games, table: str, numbers: Sequence[int], work: Callable[[int, Log], T]
) -> Iterator[T]:
    """What `work` makes of each game's number and log.

    It goes past the cache of logs, which is for the games being played.
    """
    for number in paced(numbers):
        # A table that is deleted meanwhile has none.
        if entries := games.entries(GameId(table, number)):
            yield work(number, Log.of(entries))
