import random
import struct
import zlib
from contextlib import suppress

import pytest
from PIL import ExifTags, Image, ImageOps

from referee.photo import MAX_BYTES, MAX_PIXELS, UnreadablePhoto, read_photo
from referee.photo.decoding import LONG_SIDE, admit, decode
from tests.photo.drawn import cards_in, ids, picture, saved, scene

KINDS = ["JPEG", "PNG", "WEBP"]
SMALL = picture("plain").resize((96, 72))


def refusal(data, step=admit):
    with pytest.raises(UnreadablePhoto) as caught:
        step(data)
    return caught.value.reason


def oriented(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "RGBA"), ("PNG", "P"), ("WEBP", "RGB"), ("JPEG", "CMYK")]
)
def test_other_formats_and_color_modes_are_read(kind, mode):
    assert ids(read_photo(saved(picture("plain").convert(mode), kind))) == cards_in("plain")


@pytest.mark.parametrize("mode", ["1", "L", "LA", "I;16"])
def test_gray_pictures_decode(mode):
    assert decode(admit(saved(Image.new(mode, (2800, 8)), "PNG"))).mode == "RGB"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_comes_out_as_a_viewer_shows_it(kind, orientation):
    data = saved(SMALL, kind, exif=oriented(orientation))
    assert decode(admit(data)).tobytes() == ImageOps.exif_transpose(admit(data)).tobytes()


def test_places_are_fractions_of_the_upright_picture():
    sideways = saved(picture("plain").rotate(90, expand=True), exif=oriented(6))
    upright = {card.card: (card.x, card.y) for card in read_photo(scene("plain")).cards}
    for card in read_photo(sideways).cards:
        assert (card.x, card.y) == pytest.approx(upright.pop(card.card), abs=0.01)
    assert not upright


def test_a_picture_is_turned_though_another_tag_cannot_be_written_back():
    exif = oriented(6)
    exif[ExifTags.Base.Make] = "abc"
    # The text becomes the picture's width, which must be a number.
    tags = exif.tobytes().replace(b"\x01\x0f\x00\x02", b"\x01\x00\x00\x02")
    assert decode(admit(saved(SMALL, exif=tags))).size == SMALL.size[::-1]


def test_damaged_tags_do_not_spoil_a_picture():
    assert decode(admit(saved(SMALL, "PNG", exif=b"Exif\0\0nonsense"))).size == SMALL.size


def test_a_phones_jpeg_with_a_second_picture_inside_is_read_as_any_other():
    large = SMALL.resize((4 * LONG_SIDE, 8))
    admitted = admit(saved(large, "MPO", save_all=True, append_images=[SMALL], exif=oriented(6)))
    assert decode(admitted).size == (2, LONG_SIDE)


def test_a_50_megapixel_jpeg_is_never_decoded_at_full_size():
    admitted = admit(saved(Image.new("L", (8192, 6144))))
    assert max(decode(admitted).size) < 2 * LONG_SIDE
    assert max(admitted.size) < 2 * LONG_SIDE


def test_a_video_after_the_picture_is_ignored():
    assert decode(admit(saved(SMALL) + b"ftypmp42" * 999)).size == SMALL.size


@pytest.mark.parametrize(
    "data",
    [b"", b"hello", b"<svg/>", *(saved(SMALL, kind) for kind in ("GIF", "BMP", "TIFF"))],
    ids=["empty", "text", "svg", "gif", "bmp", "tiff"],
)
def test_other_files_are_not_pictures(data):
    assert refusal(data, read_photo) == "not-a-picture"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("share", [0.02, 0.5, 0.99])
def test_a_cut_off_file_is_refused_before_decoding(kind, share):
    data = saved(SMALL, kind)
    assert refusal(data[: int(len(data) * share)]) == "cut-off"


def test_too_many_bytes():
    assert refusal(scene("plain").ljust(MAX_BYTES + 1)) == "too-many-bytes"


@pytest.mark.parametrize("side", [int(MAX_PIXELS**0.5) + 1, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    png = saved(SMALL, "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    huge = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    assert refusal(huge) == "too-many-pixels"
    jpeg = saved(SMALL).replace(struct.pack(">HH", 72, 96), struct.pack(">HH", side, side), 1)
    assert refusal(jpeg) == "too-many-pixels"


@pytest.mark.slow
def test_a_webp_has_a_lower_limit():
    assert refusal(saved(SMALL.resize((4200, 3200)), "WEBP")) == "too-many-pixels"


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_file_is_decoded_or_refused(kind):
    dice = random.Random(kind)
    whole = saved(SMALL, kind, exif=oriented(6))
    for _ in range(300):
        data = bytearray(whole)
        for _ in range(3):
            data[dice.randrange(dice.choice((120, len(data))))] = dice.randrange(256)
        with suppress(UnreadablePhoto):
            assert decode(admit(bytes(data))).mode == "RGB"
