import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image, ImageEnhance

from referee.photo import Reading, read_photo
from referee.photo.labels import FACES, OTHER_WILD
from referee.photo.networks import MODELS
from referee.rules.decks import all_decks
from tests.photo.altered import dim_and_warm
from tests.photo.drawn import LABELS, cards_in, ids, picture, saved, scene


@pytest.mark.parametrize("name", ["plain", "every-face", "fan"])
def test_every_card_is_read_once(name):
    reading = read_photo(scene(name))
    assert ids(reading) == cards_in(name)
    assert not reading.heap


def test_cards_that_lie_apart_are_sure_and_marked_at_their_centres():
    centres = dict(zip(LABELS["plain"]["cards"], LABELS["plain"]["centres"], strict=True))
    for card in read_photo(scene("plain")).cards:
        assert card.sure
        assert math.dist((card.x * 1280, card.y * 960), centres[card.card]) < 20


def test_a_fan_is_marked_from_left_to_right():
    assert [card.card for card in read_photo(scene("fan")).cards] == LABELS["fan"]["cards"]


def test_a_special_wild_is_doubtful_and_a_back_is_no_card():
    sure = {card.card: card.sure for card in read_photo(scene("other-wild")).cards}
    assert sure == {"5": True, "wild": True, OTHER_WILD: False}


def test_a_heap_is_called_one_and_its_top_cards_are_still_read():
    reading = read_photo(scene("heap"))
    assert reading.heap
    assert LABELS["heap"]["cards"][-1] in ids(reading)


def test_an_empty_table_has_no_cards():
    assert read_photo(scene("empty")) == Reading((), heap=False)


@pytest.mark.parametrize("size", [(1, 1), (3000, 1), (2, 3000), (40, 30)])
def test_a_picture_of_any_shape_is_read(size):
    assert read_photo(saved(Image.new("RGB", size, "white"))).cards == ()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["plain", "fan"])
@pytest.mark.parametrize("degrees", [37, 90, 180])
def test_cards_may_lie_any_way_round(name, degrees):
    turned = picture(name).rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    assert ids(read_photo(saved(turned))) == cards_in(name)


def test_dim_warm_light_and_strong_light():
    assert ids(read_photo(dim_and_warm(scene("plain")))) == cards_in("plain")
    bright = ImageEnhance.Brightness(picture("plain")).enhance(1.3)
    assert ids(read_photo(saved(bright))) == cards_in("plain")


def test_one_card_that_fills_the_picture_counts_once():
    x, y = LABELS["plain"]["centres"][0]
    close = picture("plain").crop((x - 140, y - 170, x + 140, y + 170)).resize((1120, 1360))
    assert ids(read_photo(saved(close))) == LABELS["plain"]["cards"][:1]


@pytest.mark.slow
def test_threads_read_what_one_thread_reads():
    photos = [scene("plain"), scene("fan")] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read_photo, photos)) == [read_photo(photo) for photo in photos]


def test_the_faces_are_the_classic_decks():
    assert set(FACES) - {OTHER_WILD} == set(all_decks()["classic"].kinds)


def test_the_models_fit_in_five_megabytes():
    assert sum(len(model.read_bytes()) for model in MODELS.iterdir()) <= 5_000_000


def test_it_is_not_available_without_onnxruntime():
    code = (
        "import sys, referee.photo; sys.modules['onnxruntime'] = None;"
        "assert not referee.photo.available()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_onnxruntime_starts_with_its_telemetry_off(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    code = """
import os, sys

def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))

sys.addaudithook(watch)
import referee.photo.table
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["1"]
