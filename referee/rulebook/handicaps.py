"""An entry's answer for one player, where their handicap decides it."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from referee.rulebook.answers import Answer
from referee.rulebook.wording import wording
from referee.rules.basis import Basis
from referee.rules.handicaps import Handicap


def for_player(
    whole: Answer, name: str, handicap: Handicap, fields: Sequence[str], language: str
) -> Answer:
    """The first of the handicap's `fields` is the headline, and any others follow its reason."""
    words, facts = wording(language), {"name": name, **asdict(handicap)}
    facts["launcher"] = whole.deck.launcher
    first, *others = (words.text("handicaps", field, "headline", facts=facts) for field in fields)
    reason = words.text("handicaps", fields[0], "reason", facts=facts)
    return replace(
        whole,
        title=words.text("handicaps", "title"),
        headline=first,
        reason=" ".join([reason, *(f"{other}." for other in others)]),
        basis=Basis.HOUSE,
        notes=(),
        box=None,
        pinned="",
    )
