"""How many cards a stack comes to, where a question tells that plainly."""

import re

from referee.rulebook.asking.retelling import Part, Retelling

# Patterns over one letter for each concept: D is a draw card, N a number and T a total such as +8.
_LETTERS = {
    **{"total": "T", "on": "o", "play": "p", "top": "p", "with": "p", "again": "a", "also": "a"},
    **dict.fromkeys(("stack", "answer", "run"), "s"),
    **dict.fromkeys(("me", "them", "player", "next", "after", "hue", "now", "already"), ""),
}
_TOTAL = r"T|(?<=s)N(?!D)"
_COUNTED = r"ND(?=[so])|(?<=[sp])ND|^ND"
_ONE_ON_ANOTHER = r"D(?:p*[osa][psoa]*D|p+D(?=p*[os]))+"
_LARGEST = 99


def stack_told(retelling: Retelling) -> int:
    """From "+4 on +4", "three +4s" or "a stack of 8". It is 0 where none is told."""
    parts = [part for part in retelling.parts if part.concept and _letter(part)]
    outline = "".join(map(_letter, parts))
    totals = [_size(parts[found.start()]) for found in re.finditer(_TOTAL, outline)]
    if not totals and (chain := re.search(_ONE_ON_ANOTHER, outline)):
        # A card that is named before the chain may be in the stack too.
        is_whole = "D" not in outline[: chain.start()]
        totals = [sum(_size(part) for part in parts[slice(*chain.span())])] if is_whole else []
    elif not totals and (counted := re.search(_COUNTED, outline)):
        count, card = parts[slice(*counted.span())]
        totals = [_size(count) * _size(card)]
    smallest = max((part.kind.draw for part in parts if part.kind), default=4) + 1
    return next((total for total in totals if smallest <= total <= _LARGEST), 0)


def _letter(part: Part) -> str:
    if part.kind and part.kind.draw:
        return "D"
    return "N" if part.number is not None else _LETTERS.get(part.concept, ".")


def _size(part: Part) -> int:
    if part.concept == "total":
        return int(re.sub(r"\D", "", part.text) or 0)
    return part.kind.draw if part.kind else part.number or 0
