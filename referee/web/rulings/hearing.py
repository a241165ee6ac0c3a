"""What a referee screen shows: the next question, or the decision."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from referee.rules.cards import Card, Color, Kind, Side
from referee.web.core.language import _
from referee.web.rulings.dispute import NOBODY, SEAT_KEYS, Dispute
from referee.web.rulings.text import Verdict, card_name, color_name

# Beside a yes and a no, on every ruling, whichever of them leads to a penalty.
YES, NO = (Color.GREEN, "✓"), (Color.RED, "✕")


@dataclass(frozen=True)
class AnswerLink:
    label: str
    url: str
    chosen: bool = False
    hint: str = ""
    card: Card | None = None
    # A color and a character or two, drawn as a card beside a common answer.
    mark: tuple[Color, str] | None = None
    # It is one tap further in.
    rare: bool = False


@dataclass(frozen=True)
class Question:
    key: str
    title: str
    choices: tuple[AnswerLink, ...]
    hint: str = ""
    style: Literal["buttons", "pad", "colors", "grid"] = "buttons"

    @property
    def is_open(self) -> bool:
        return not any(choice.chosen for choice in self.choices)


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    json: Mapping[str, Any]
    # The rulebook's entry on it, and the house rules that decide it.
    entry: str
    rule_keys: tuple[str, ...] = ()
    # For the record: the cards drawn, and the seats of those concerned.
    cards: int = 0
    accused: int | None = None
    challenger: int | None = None
    # What the table knew without asking, which a record or a link has to be told.
    implied: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Hearing:
    step: Question | Decision
    # Optional questions: those in plain view, and those behind "Change an answer".
    shown: list[Question] = field(default_factory=list)
    folded: list[Question] = field(default_factory=list)
    # Who is concerned. The first that is still open stands right under the verdict.
    naming: list[Question] = field(default_factory=list, kw_only=True)
    # The cards in dispute, with the one on the pile last. Each leads back to the pad.
    cards: list[AnswerLink] = field(default_factory=list)
    # Where the challenger can enter the hand instead of answering.
    hand_url: str = ""
    # In place of the ruling's usual name.
    title: str = ""


def pick(
    dispute: Dispute,
    key: str,
    title: str,
    labels: Mapping[str, str],
    usual: str | None = None,
    hints: Mapping[str, str] | None = None,
    hint: str = "",
    marks: Mapping[str, tuple[Color, str]] | None = None,
    rare: Collection[str] = (),
    also: Mapping[str, object] | None = None,
) -> Question:
    """`usual` counts as chosen until there is an answer. Each answer makes the changes `also`."""
    current, hints, marks = dispute.answers.get(key, usual), hints or {}, marks or {}
    choices = (
        AnswerLink(
            label,
            dispute.link(**{key: value}, **also or {}),
            value == current,
            hints.get(value, ""),
            mark=marks.get(value),
            rare=value in rare,
        )
        for value, label in labels.items()
    )
    return Question(key, title, tuple(choices), hint)


def within_reach(totals: list[int], current: int, count: int) -> list[int]:
    """The likely sizes of a stack. Picking a big one brings bigger ones into view."""
    return totals[: max(count, sum(total <= current for total in totals) + count // 2)]


def toggle(dispute: Dispute, key: str, label: str, *ruled_out: str) -> AnswerLink:
    """Switching it takes back the answers that cannot be true together with it."""
    on = dispute.yes(key)
    return AnswerLink(
        label, dispute.link(**{key: None if on else "yes"}, **dict.fromkeys(ruled_out)), on
    )


def circumstances(toggles: Iterable[AnswerLink]) -> Question:
    return Question("", _("Was any of this so?"), tuple(toggles))


def who(
    dispute: Dispute,
    key: str,
    title: str,
    seat: int | None,
    taken: str = "",
    *outdated: str,
    but: int | None = None,
) -> Question:
    """Names to pick from, all `but` one. Picking the one given as `taken` takes that answer back.

    Any pick takes back the `outdated` answers, which were about whoever was named before.
    """
    choices = []
    for at in (each for each in dispute.still_in() if each != but):
        changes: dict[str, object] = {key: at + 1, **dict.fromkeys(outdated)}
        if taken and (dispute.players == 2 or dispute.seat(taken) == at):
            changes[taken] = None
        choices.append(AnswerLink(dispute.name(at), dispute.link(**changes), at == seat))
    return Question(key, title, tuple(choices), style="grid")


def how_many(dispute: Dispute, *outdated: str) -> Question:
    """With no table. It offers only counts that have room for the seats already given."""
    deck = dispute.agreement.deck
    seats = (dispute.seat(key) or 0 for key in SEAT_KEYS)
    least = max(deck.min_players, max(seats) + 1)
    counts = range(least, max(least, deck.max_players) + 1)
    unseated = dispute.some_may_be_out and dispute.answers.keys().isdisjoint(SEAT_KEYS)
    title = _("How many are still in the round?") if unseated else _("How many are playing?")
    labels = {str(count): str(count) for count in counts}
    cleared = dict.fromkeys(("out", *outdated))
    return replace(pick(dispute, "players", title, labels, also=cleared), style="grid")


def who_is_out(dispute: Dispute, player: int, *outdated: str) -> Question:
    out, left = dispute.seats("out"), len(dispute.still_in())
    choices = (
        AnswerLink(
            dispute.name(seat),
            dispute.link(
                out=",".join(str(each + 1) for each in sorted(out ^ {seat})) or NOBODY,
                **dict.fromkeys(outdated),
            ),
            seat in out,
        )
        for seat in range(dispute.players or 0)
        if seat != player and (seat in out or left > 2)
    )
    return Question("out", _("Is anyone out of the round?"), tuple(choices))


def pad(key: str, title: str, kinds: Iterable[Kind], url: Callable[[Kind], str]) -> Question:
    choices = (AnswerLink(card_name(Card(kind)), url(kind), card=Card(kind)) for kind in kinds)
    return Question(key, title, tuple(choices), style="pad")


def colors(key: str, title: str, kind: Kind, side: Side, url: Callable[[Color], str]) -> Question:
    choices = (AnswerLink(color_name(c), url(c), card=Card(kind, c)) for c in side.colors)
    return Question(key, title, tuple(choices), style="colors")


def sides(dispute: Dispute, side: Side) -> list[Question]:
    """Flip's switch. Changing side takes back every card and color."""
    if len(dispute.agreement.deck.sides) == 1:
        return []
    cleared = dict.fromkeys(("top", "card", "color", "also", "pending"))
    labels = {Side.LIGHT: _("Light side"), Side.DARK: _("Dark side")}
    choices = (
        AnswerLink(labels[s], dispute.link(side=s.value, **cleared), s is side) for s in Side
    )
    return [Question("side", _("Which side is in play?"), tuple(choices))]


def disputed(dispute: Dispute, card: Card, *keys: str) -> AnswerLink:
    """A card as shown above a question or verdict. A tap takes back the answers about it."""
    return AnswerLink(card_name(card), dispute.link(**dict.fromkeys(keys)), card=card)
