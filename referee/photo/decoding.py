"""From an untrusted file to an upright RGB picture of a size that is quick to read."""

import struct
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from referee.photo.limits import MAX_BYTES, MAX_PIXELS, MAX_WEBP_PIXELS, UnreadablePhoto

# A larger picture is shrunk by a whole factor, to between this long side and twice as much.
LONG_SIDE = 1300
# What Pillow raises for a damaged file.
DAMAGE = (OSError, SyntaxError, ValueError, struct.error)
# What ends a whole file. An MPO is a phone's JPEG. Pillow tells a cut-off WebP on opening it.
END_MARKS = {"JPEG": b"\xff\xd9", "MPO": b"\xff\xd9", "PNG": b"IEND"}


def admit(data: bytes) -> Image.Image:
    """Make every check that needs no decoding."""
    if len(data) > MAX_BYTES:
        raise UnreadablePhoto("too-many-bytes")
    stream = BytesIO(data)
    try:
        picture = Image.open(stream, formats=("JPEG", "PNG", "WEBP"))
    except UnidentifiedImageError:
        raise UnreadablePhoto("not-a-picture") from None
    except Image.DecompressionBombError:
        raise UnreadablePhoto("too-many-pixels") from None
    except DAMAGE:
        raise UnreadablePhoto("cut-off") from None
    most = MAX_WEBP_PIXELS if picture.format == "WEBP" else MAX_PIXELS
    if picture.width * picture.height > most:
        raise UnreadablePhoto("too-many-pixels")
    # A thumbnail's end mark comes before the header's end, and a video may follow ours.
    if data.find(END_MARKS.get(picture.format or "", b""), stream.tell()) < 0:
        raise UnreadablePhoto("cut-off")
    return picture


def decode(admitted: Image.Image) -> Image.Image:
    factor = _excess(admitted)
    # A JPEG can be decoded at a half, a quarter or an eighth, and then never takes its full size.
    admitted.draft("RGB", (max(1, admitted.width // factor), max(1, admitted.height // factor)))
    try:
        admitted.load()
    except DAMAGE:
        raise UnreadablePhoto("cut-off") from None
    colored = admitted if admitted.mode == "RGB" else admitted.convert("RGB")
    picture = colored.reduce(_excess(colored))
    admitted.close()
    # Pillow turns the picture first and then rewrites its tags, where damaged ones fail in any way.
    with suppress(Exception):
        ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _excess(picture: Image.Image) -> int:
    return max(1, max(picture.size) // LONG_SIDE)
