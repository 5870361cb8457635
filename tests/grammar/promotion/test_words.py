import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import grammar.promotion
from grammar.vocabulary import VOCABULARIES
from grammar.vocabulary.patterns import normalised

FOLDER = Path(grammar.promotion.__file__).parent


def entries_under(prefix, vocabulary):
    return {
        key.removeprefix(prefix): words
        for key, words in vocabulary.entries.items()
        if key.startswith(prefix)
    }


def test_traditional_characters_become_simplified():
    assert normalised("請問７局５勝，機率？") == "请问7局5胜,机率?"


@given(st.text() | st.text(st.characters(min_codepoint=0x3400, max_codepoint=0x9FFF)))
def test_every_character_keeps_its_position(text):
    assert len(normalised(text)) == len(text)


def test_no_two_terminals_have_one_priority():
    priorities = re.findall(r"^\w+\.(\d+):", (FOLDER / "promotion.lark").read_text("utf-8"), re.M)
    assert len(set(priorities)) == len(priorities) > 40


@pytest.mark.parametrize("vocabulary", VOCABULARIES.values(), ids=list(VOCABULARIES))
def test_no_pattern_or_template_has_a_name_that_nothing_asks_for(vocabulary):
    patterns = entries_under("promotion.patterns.", vocabulary)
    users = [path.read_text("utf-8") for path in FOLDER.iterdir() if path.is_file()]
    users += [path.read_text("utf-8") for path in FOLDER.parent.glob("vocabulary/*/promotion.toml")]
    assert patterns.keys() <= set(re.findall("<([a-z_]+)>", " ".join(users)))

    templates = entries_under("promotion_spelling.", vocabulary)
    assert templates.keys() <= entries_under("promotion_spelling.", VOCABULARIES["en"]).keys()
