"""What a ruling's module declares. Its routes, tile, records and refusals follow from that."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from referee.rules.agreement import Agreement
from referee.rules.cards import Kind
from referee.web.rulings.dispute import Dispute, endpoint_of
from referee.web.rulings.hearing import Hearing
from referee.web.rulings.text import Finding

# Reads the answer under a key, and refuses it if it is not understood.
AnswerReader = Callable[[Dispute, str], object]


@dataclass(frozen=True)
class RulingTile:
    """A large way into a ruling from the Referee screen."""

    label: str
    hint: str
    # A card of the deck, or else a few characters to show on one.
    face: Kind | str
    answers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class RulingKind:
    # Its address under /referee/. Records store it, so it can never change.
    topic: str
    title: str
    # The answers that its address takes. Each is read, whether or not the verdict needs it.
    keys: Mapping[str, AnswerReader]
    hear: Callable[[Dispute], Hearing]
    # By code, which no two rulings share.
    findings: Mapping[str, Finding]
    refusals: Mapping[str, str] = field(default_factory=dict)
    # A main ruling has tiles. Any other has a small button, with this or else its title.
    tiles: Callable[[Agreement], list[RulingTile]] | None = None
    short_title: str = ""
    suits: Callable[[Agreement], bool] = lambda agreement: True
    # It is heard even for a box whose rules are not known. Any other is then left to the leaflet.
    any_box: bool = False

    def is_heard(self, agreement: Agreement) -> bool:
        return self.any_box or agreement.box.rules_known

    def keys_for(self, agreement: Agreement) -> tuple[str, ...]:
        return tuple(self.keys) if self.is_heard(agreement) else ()

    @property
    def endpoint(self) -> str:
        return endpoint_of(self.topic)


def one_of(*choices: str) -> AnswerReader:
    return lambda dispute, key: dispute.choice(key, choices)


def up_to(most: int) -> AnswerReader:
    return lambda dispute, key: dispute.number(key, 0, most)
