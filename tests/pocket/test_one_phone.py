"""The one-phone tests in Chromium, with this folder's `page` and `new_phone`."""

import pytest

from tests.pocket.one_phone import TESTS

pytestmark = pytest.mark.slow

globals().update(TESTS)
