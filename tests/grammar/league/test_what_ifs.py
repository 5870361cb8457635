"""What-ifs and matches in play as fans type them. `what_ifs.txt` is model-written and model-labelled."""

import random
from pathlib import Path

import pytest

from tests.grammar.league.suppositions import reading

_LINES = Path(__file__).with_name("what_ifs.txt").read_text("utf-8").splitlines()
_CASES = [line.replace("\\n", "\n").split(" | ") for line in _LINES]


@pytest.mark.parametrize(("text", "meaning"), _CASES)
def test_a_reading(text, meaning):
    assert reading(text) == meaning


@pytest.mark.parametrize("joint", [", ", " and ", "; ", "\n", " "])
@pytest.mark.parametrize(
    "clock", ["60'", "at half time", "both 60 mins", "60分钟", "with 10 to go"]
)
def test_a_score_beside_a_clock_is_never_taken_as_final(joint, clock):
    first, second = "city 0-0 west ham", "arsenal 1-0 everton"
    for gap in (" ", ", ", "\n"):
        for text in (
            f"{first}{joint}{second}{gap}{clock}",
            f"{first}{gap}{clock}{joint}{second}",
            f"{clock}{gap}{first}{joint}{second}",
        ):
            found = reading(text)
            assert found.isupper() or found.count("'") == 2, text


def test_shuffled_words_are_read_or_refused():
    rng = random.Random(1)
    pieces = [
        piece
        for text, _ in _CASES
        for piece in (text.split() if " " in text else [text[:5], text[5:]])
    ]
    for _ in range(1500):
        assert reading(" ".join(rng.choices(pieces, k=rng.randint(1, 9))))
