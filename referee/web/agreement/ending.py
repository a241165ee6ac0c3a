"""“How do we win?” as form fields: one choice that sets the whole ending.

Each way to win has number fields of its own, such as `target-lowest`, so no number outlives the
choice that it was given with, even with scripts off. The documented keys `target` and
`round_limit` go before them.
"""

from collections.abc import Mapping, MutableMapping

from referee.rules.agreement import usual_target
from referee.rules.decks import Deck
from referee.rules.house import NONE, OPTIONS, WITHOUT_POINTS

# The two ways that name no scoring. Each has a field `counts-<way>` for it.
ROUNDS, RUNNING = "rounds", "running"
USUAL_ROUNDS = 5
_NUMBERS = ("target", "round_limit")
# The box's own ending, and with a `scoring` any other way's usual one.
PLAIN = dict.fromkeys(("scoring", *_NUMBERS), "")


def way_to_win(entered: Mapping[str, str], box: Deck) -> str:
    return entered.get("scoring", "").strip() or box.rules.scoring


def ending_texts(entered: Mapping[str, str], box: Deck) -> dict[str, str]:
    """The three house-rule keys that make the ending."""
    way = way_to_win(entered, box)
    target, limit = (entered.get(key, entered.get(f"{key}-{way}", "")).strip() for key in _NUMBERS)
    if way not in (ROUNDS, RUNNING):
        return {"scoring": entered.get("scoring", ""), "target": target, "round_limit": limit}
    return {
        "scoring": entered.get(f"counts-{way}", ""),
        "target": target or NONE,
        "round_limit": limit or (str(USUAL_ROUNDS) if way == ROUNDS else ""),
    }


def show_as_a_way(entered: MutableMapping[str, str], box: Deck) -> None:
    """Turn the documented keys into the way to win that means the same, with its own fields."""
    if not any(key in entered for key in _NUMBERS):
        return
    texts = ending_texts(entered, box)
    scoring, target, limit = way_to_win(texts, box), texts["target"], texts["round_limit"]
    for key in _NUMBERS:
        entered.pop(key, "")
    way, usual = scoring, usual_target_text(box, scoring)
    if scoring in OPTIONS["scoring"].texts and scoring != "single":
        if limit not in ("", "0"):
            way = ROUNDS
        elif target == NONE and usual:
            way = RUNNING
        target = (target or usual) if way == ROUNDS else target
        target = "" if target == NONE else target
    entered["scoring"] = texts["scoring"] if way == scoring else way
    entered[f"counts-{way}"] = texts["scoring"]
    entered[f"target-{way}"], entered[f"round_limit-{way}"] = target, limit


def usual_target_text(box: Deck, scoring: str) -> str:
    """Empty where there is none."""
    if scoring not in OPTIONS["scoring"].texts:
        return ""
    return str(usual_target(box, box.rules.changed({"scoring": scoring})) or "")


def can_be_played(way: str, box: Deck) -> bool:
    return box.has_points or way in (*WITHOUT_POINTS, ROUNDS, RUNNING)
