"""Making the game easier or harder for one player."""

from dataclasses import dataclass

from referee.rules.house import OPTIONS, HouseRules
from referee.rules.refusal import Refusal
from referee.rules.scoring import lowest_wins, what_totals_count

MAX_HEAD_START = 10_000


@dataclass(frozen=True)
class Handicap:
    # None is the table's.
    hand_size: int | None = None
    # In whatever its own game counts, and always in the player's favor.
    head_start: int = 0
    # A missed UNO costs this player nothing.
    excused: bool = False

    def __bool__(self) -> bool:
        return self != Handicap()

    def cards(self, rules: HouseRules) -> int:
        return self.hand_size or rules.hand_size

    def starting_total(self, rules: HouseRules) -> int:
        if rules.scoring == "single":
            return 0
        return -self.head_start if lowest_wins(rules) else self.head_start


def head_start_kind(rules: HouseRules) -> str:
    """A head start holds only in games of the kind that it was given in. One round has none."""
    return "" if rules.scoring == "single" else what_totals_count(rules)


def check_handicap(handicap: Handicap, seat: int) -> None:
    size = OPTIONS["hand_size"]
    if handicap.hand_size is not None and not size.least <= handicap.hand_size <= size.most:
        raise Refusal("out-of-range", f"hand_size-{seat}", least=size.least, most=size.most)
    if not 0 <= handicap.head_start <= MAX_HEAD_START:
        raise Refusal("out-of-range", f"head_start-{seat}", least=0, most=MAX_HEAD_START)
