"""The words of a question that bear on what it asks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from core.league.aims import SAFETY
from core.league.known_teams import KnownTeams
from grammar.league.fan_words import fan_words, of_kind
from grammar.league.lexer import Word
from grammar.league.topics import Topic
from grammar.vocabulary import words_for

_PASSED_OVER = ("FILLER", "CHATTER", "BRACKET", "FROM")
_MARKS = ("COMMA", "BREAK")
# What a subcommand says before its text begins.
_SAID_BY = {Topic.ROOT: "ROOT", Topic.RATINGS: "RATING", Topic.FIXTURES: "FIXTURES"}
_LONGEST_SLIP = 30
_MOST_SLIPS = 3  # that are looked for, since each is compared with every name
FANS_OWN = "fan's own"  # the meaning of the TEAM that the asker supports


def question_words(
    text: str, teams: KnownTeams, zones: Iterable[str], under: Topic | None
) -> list[Word]:
    found = fan_words(text, teams, zones, files=("questions", "fans"))
    words = [read for word in _with_slips(text, found, teams) for read in _read(word, teams)]
    words = _with_venue(words, teams)
    words = _with_fans_own([word for word in words if word.kind not in _PASSED_OVER])
    words = list(_in_context([word for word in words if word.kind not in _MARKS]))
    return [Word(_SAID_BY[under], 0, 0, ""), *words] if under in _SAID_BY else words


def _in_context(words: Sequence[Word]) -> Iterator[Word]:
    for index, word in enumerate(words):
        if word.kind == "AT" and not of_kind(words[index + 1 : index + 2], "TEAM"):
            continue
        if word.kind == "VERSUS" and not of_kind(words[:index], "TEAM"):
            yield word._replace(kind="TO")  # 对 is also "for"
        elif word.kind == "GAP" and not of_kind(words, "TEAM"):
            yield word._replace(kind="TABLE")  # which shows every gap
        elif word.kind == "SAFE" and of_kind(words, "TARGET"):  # "is fourth place safe?"
            yield word._replace(kind="FATE")
        elif word.kind == "SAFE":
            yield word._replace(kind="TARGET", meaning=SAFETY)
        else:
            yield word


def _read(word: Word, teams: KnownTeams) -> Iterator[Word]:
    if word.kind == "DERBY":
        sides = word.meaning.split("/")
        if not all(map(teams.called, sides)):
            yield word._replace(kind="WORDS")
            return
        first, second = (word._replace(kind="TEAM", text=side, meaning="") for side in sides)
        yield from (first, word._replace(kind="BETWEEN"), second)
    elif word.kind == "FANS_OF" and teams.called(word.meaning):
        yield word._replace(kind="TEAM", text=word.meaning, meaning="")
        yield word._replace(kind="FAN")
    elif word.kind == "PLACE":
        yield word._replace(kind="TARGET")
    elif word.kind == "TARGET" and word.text.endswith(words_for("questions.champions_league")):
        yield word._replace(meaning="champions_league")
    elif word.kind == "TEAM" and not teams.called(word.text) and teams.called(word.text[:-1]):
        is_possessive = word.text[-1] in "sS"  # as in "Arsenals chances"
        yield word._replace(text=word.text[:-1]) if is_possessive else word
    else:
        yield word


def _with_slips(text: str, words: Sequence[Word], teams: KnownTeams) -> list[Word]:
    """An unknown word that is much like a team's name is a team, for which others are offered."""
    kept: list[Word] = []
    tried = 0
    for word in words:
        if word.kind != "WORDS" or len(word.text) > _LONGEST_SLIP or tried == _MOST_SLIPS:
            kept.append(word)
            continue
        tried += 1
        before = kept[-1] if kept and kept[-1].kind == "TEAM" else None
        whole = text[before.start : word.end] if before else ""
        # "Man Citty" is one name, while "Arsenal cup" begins with a whole one.
        if before and not teams.is_name(before.text) and teams.resembles(whole):
            kept[-1] = before._replace(end=word.end, text=whole)
        else:
            kept.append(word._replace(kind="TEAM") if teams.resembles(word.text) else word)
    return kept


def _with_venue(words: list[Word], teams: KnownTeams) -> list[Word]:
    """A stadium stands for "at" its club, which need not be named again."""
    venue = next((one for one in of_kind(words, "VENUE") if teams.called(one.meaning)), None)
    if not venue:
        return words
    club = teams.called(venue.meaning)
    kept = []
    for word in words:
        if word is venue:
            kept += [word._replace(kind="AT"), Word("TEAM", word.start + 1, word.end, word.meaning)]
        elif word.kind != "AT" and not (word.kind == "TEAM" and teams.called(word.text) == club):
            kept.append(word)
    return kept


def _with_fans_own(words: list[Word]) -> list[Word]:
    """As in "Reds fan", or else "I support Reds"."""
    for index, word in enumerate(words):
        if word.kind == "FAN":
            for place in (index - 1, index + 1):
                if 0 <= place < len(words) and words[place].kind == "TEAM":
                    words[place] = words[place]._replace(meaning=FANS_OWN)
                    return _unless_beside_the_point(words, place)
    return words


def _unless_beside_the_point(words: list[Word], own: int) -> list[Word]:
    """In "Reds fan here, will Blues win?" the Reds are no part of the question."""
    kinds = [word.kind for word in words]
    if kinds.count("TEAM") > 1 and not {"WE", "ROOT", "IMPACT"} & set(kinds):
        return words[:own] + words[own + 1 :]
    return words
