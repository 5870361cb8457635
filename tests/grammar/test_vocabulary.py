import re

import pytest

from grammar.text import fold
from grammar.vocabulary import VOCABULARIES, any_of


def test_the_longest_word_is_matched_and_words_are_not_patterns():
    assert re.match(any_of(["奖励", "奖励骰"]), "奖励骰2")[0] == "奖励骰"
    assert not re.match(any_of(["a.c"]), "abc")
    assert not re.search(any_of([]), "anything")


@pytest.mark.parametrize("vocabulary", VOCABULARIES.values(), ids=list(VOCABULARIES))
def test_words_are_written_as_they_are_looked_for(vocabulary):
    """Text is folded first, so a capital letter here would never be found."""
    for key, words in vocabulary.entries.items():
        if key.startswith(("commands.", "dice.", "games.")):
            assert [fold(word) for word in words] == list(words), key
