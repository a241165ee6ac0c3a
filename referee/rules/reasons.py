"""What every ruling is made of: reasons with their basis, and the rules that are in force."""

from dataclasses import dataclass, replace

from referee.rules.agreement import Agreement
from referee.rules.basis import Basis
from referee.rules.house import HouseRules


@dataclass(frozen=True)
class Reason:
    """One part of a verdict. A ruling lists the deciding reason first."""

    code: str
    # None where only the leaflet knows.
    basis: Basis | None = Basis.PRINTED


def from_classic(code: str, agreement: Agreement, key: str = "") -> Reason:
    """A rule of the classic sheet. Another deck's sheet may lack it, or may not have been read.

    `key` is the option by which a table can depart from it.
    """
    box = agreement.box
    return Reason(code, agreement.basis(key, box.bases.get(code, box.classic_basis)))


def in_force(agreement: Agreement) -> HouseRules:
    """The table's rules, less the options that mean nothing with its deck."""
    box = agreement.box
    return replace(agreement.rules, **{key: getattr(box.rules, key) for key in box.ignores})
