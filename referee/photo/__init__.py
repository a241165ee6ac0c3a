"""Reads UNO cards from a photo. Its libraries are optional."""

from referee.photo.limits import MAX_BYTES, MAX_PIXELS, MAX_WEBP_PIXELS, UnreadablePhoto
from referee.photo.reading import Reading, SeenCard, available, read_photo, why_unavailable

__all__ = [
    "MAX_BYTES",
    "MAX_PIXELS",
    "MAX_WEBP_PIXELS",
    "Reading",
    "SeenCard",
    "UnreadablePhoto",
    "available",
    "read_photo",
    "why_unavailable",
]
