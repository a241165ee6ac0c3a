"""From a photo's bytes to the cards in it."""

from dataclasses import dataclass
from importlib.util import find_spec
from threading import Lock

LIBRARIES = ("numpy", "onnxruntime", "PIL")
# One photo at a time, which bounds both the memory and the cores that reading takes.
_turn = Lock()


@dataclass(frozen=True)
class SeenCard:
    """A card's id, and a point on it as fractions of the upright picture."""

    card: str
    x: float
    y: float
    sure: bool


@dataclass(frozen=True)
class Reading:
    cards: tuple[SeenCard, ...]
    # The cards look piled, so that some are probably hidden.
    heap: bool


def available() -> bool:
    return all(find_spec(name) for name in LIBRARIES)


def read_photo(data: bytes) -> Reading:
    """Raises UnreadablePhoto. Cards come from left to right."""
    # Imported late, so that a server that reads no photo never pays for the libraries.
    from referee.photo.decoding import admit, decode

    admitted = admit(data)
    with _turn:
        from referee.photo.table import read_table

        picture = decode(admitted)
        cards, heap = read_table(picture)
    seen = [
        SeenCard(
            card.label,
            _fraction(card.marker.x, picture.width),
            _fraction(card.marker.y, picture.height),
            card.sure,
        )
        for card in cards
    ]
    return Reading(tuple(sorted(seen, key=lambda card: card.x)), heap)


def _fraction(part: float, whole: int) -> float:
    return round(min(1, max(0, part / whole)), 4)
