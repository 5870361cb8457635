"""A result that is denied, as in "Reds don't beat Blues", which leaves two others open."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from core.league.mistakes import LeagueMistake
from core.mistakes import Mistake
from grammar.league.fan_words import PASSED_OVER, of_kind
from grammar.league.lexer import Word
from grammar.vocabulary import VOCABULARIES
from grammar.vocabulary.scripts import written_in

_OUTCOMES = ("win", "draw", "loss")


def refuse_negations(text: str, all_words: Iterable[Word]) -> None:
    words = [word for word in all_words if word.kind not in PASSED_OVER]
    for index, word in enumerate(words):
        if word.kind == "ANYTHING_BUT":
            raise _which_result(text, word, word, words[index + 1 :])
        if word.kind == "NOT" and of_kind(words[index + 1 : index + 2], "OUTCOME"):
            raise _which_result(text, word, words[index + 1], words[index + 2 :])


def _which_result(text: str, first: Word, outcome: Word, after: Sequence[Word]) -> Mistake:
    """The other two are offered only for one game: not to win all is not to lose all."""
    last = outcome
    if after and (after[0].kind in ("TO", "VERSUS") or after[0].text.lower() == "with"):
        last, after = after[0], after[1:]
    said = text[first.start : last.end]
    is_one_game = of_kind(after[:1], "TEAM") and not of_kind(after[1:2], "SCORE", "AND")
    vocabulary = next(iter(written_in(said) and written_in(text)), VOCABULARIES["en"])
    others = [other for other in _OUTCOMES if other != outcome.meaning and is_one_game]
    verbs = [vocabulary.text(f"what_ifs.verbs.{other}") for other in others]
    offers = list(filter(None, verbs))
    return Mistake(LeagueMistake.NEGATED_RESULT, first.start, offers=offers, line=said)
