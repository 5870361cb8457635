"""What an organiser types to load, start and name leagues."""

from __future__ import annotations

import re
from itertools import islice
from typing import NamedTuple

from core.league.names import spelling
from grammar.league.choices import competition_named, means_demo
from grammar.league.seasons import split_off_season
from grammar.text import fold
from grammar.vocabulary import any_of, pattern_for, words_for

_MOST_READINGS = 3
_MOST_WORDS_IN_A_NAME = 4
_MOST_LATE_TEAMS = 4
_LONGEST_NAME = 40
_QUOTES = '"“”「」『』'


def word(key: str) -> str:
    """A pattern. A word in Latin letters stands apart from its neighbours, and others need not."""
    words = words_for(key)
    spaced = any_of(found for found in words if found.isascii())
    unspaced = any_of(found for found in words if not found.isascii())
    return rf"(?:(?<!\S){spaced}(?![^\s:])|{unspaced})"


_AS = re.compile(word("league_organising.as"))
_ONLY = re.compile(rf"{word('league_organising.only')}:?")
_TO = re.compile(word("league_organising.to"))
_TEAMS_FOLLOW = re.compile(
    rf"(?P<new>{word('league_organising.new')}\s*)?(?P<team>{word('league_organising.team')}):?"
)
_PAGE = re.compile(rf"{word('league_organising.page')} ?(?P<page>[1-9][0-9]{{0,3}})$")
_END_OF_NAME = re.compile("[:;\n]")
_BETWEEN_NAMES = re.compile("[,;\n\t]")
_CELLS = re.compile("[,|\t]")
_BULLET = re.compile(r"^(?:[-*•] |[0-9]{1,2}\) ?|[0-9]{1,2}\. (?!fc |fsv ))")
_BETWEEN_TEAMS = ("versus", "outcome.win", "outcome.loss")
_SIGN_OF_MATCH = "|".join(
    [
        rf"(?<![0-9])[0-9]{{1,2}} ?{pattern_for('league.score_marks')} ?[0-9]{{1,2}}(?![0-9])",
        r"\S [0-9]{1,2} [^,;\n]{1,60} [0-9]{1,2}(?![0-9])",
        r"(?<!\S)[pa] ?- ?[pa](?!\S)",
        *(rf"(?<=\S) ?{word(f'league.matches.{key}')} ?\S" for key in _BETWEEN_TEAMS),
    ]
)
_MATCH = re.compile(_SIGN_OF_MATCH)
_RESULT = re.compile(
    rf"{_SIGN_OF_MATCH}|{word('league_organising.result_signs')}|[;\n]"
    rf"|\S ?{word('league.matches.outcome.draw')}|[0-9], ?\D{{1,60}}[0-9]"
)


class TypedLoad(NamedTuple):
    text: str  # a competition, the demo, pasted games or nothing
    name: str = ""
    only: str = ""  # the divisions that are wanted of the files


class TypedTeams(NamedTuple):
    teams: list[str]
    name: str = ""  # of the league that they are to start
    insists: bool = False  # they are new, however like another team's their names are


def name_key(name: str) -> str:
    """Equal for all the ways of typing one league's name."""
    return spelling(name).replace(" ", "")


def tidy_name(name: str) -> str:
    return " ".join(name.split()).strip(_QUOTES).strip()


def parse_load(text: str, has_files: bool) -> TypedLoad:
    text, name = _without_name(text, has_files)
    if has_files and (only := _ONLY.match(fold(text))):
        return TypedLoad("", name, only=text[only.end() :].strip())
    return TypedLoad(text, name)


def _without_name(text: str, has_files: bool) -> tuple[str, str]:
    """Among games, "as" needs more signs that a name follows, since AS Roma may be playing."""
    places = list(_AS.finditer(fold(text)))
    for found in (*places[:1], *places[1:][-1:]):
        before, after = text[: found.start()], text[found.end() :]
        is_lower = text[found.start() : found.end()] == found[0]
        if not before:
            end = _END_OF_NAME.search(fold(after))
            name, rest = (after[: end.start()], after[end.end() :]) if end else (after, "")
            if (has_files and is_lower) or not _is_game(name):
                return rest.strip(), tidy_name(name)
        elif (
            competition_named(split_off_season(before)[0])
            or means_demo(before.strip())
            or (is_lower and _ends_the_games(fold(before), after))
        ):
            return before.strip(), tidy_name(after)
    return text, ""


def _is_game(text: str) -> bool:
    """As a sentence, or as a row of a sheet."""
    return bool(_MATCH.search(fold(text)) or _CELLS.search(fold(text)))


def _ends_the_games(before: str, after: str) -> bool:
    last_word = before.rstrip(" ").rpartition(" ")[2]
    expects_a_team = last_word.endswith(("\n", ";", ",")) or _MATCH.search(f"x {last_word} x")
    return not expects_a_team and not _is_game(after) and not _END_OF_NAME.search(fold(after))


def names_in(text: str) -> list[str]:
    """Of a list with commas, or with one to a line."""
    names, start = [], 0
    folded = fold(text)
    for end in (*(found.start() for found in _BETWEEN_NAMES.finditer(folded)), len(text)):
        name = tidy_name(text[start:end])
        bullet = _BULLET.match(fold(name))
        names.append(name[bullet.end() :] if bullet else name)
        start = end + 1
    return list(filter(None, names))


def parse_new(text: str) -> TypedTeams:
    """Such as "Vale League: Ashby, Brill". A first line is the name too, if commas follow it."""
    folded = fold(text)
    first_line, _, others = folded.partition("\n")
    end = first_line.rfind(":")
    if end < 0 and "," in others and "," not in first_line:
        end = len(first_line)
    return TypedTeams(names_in(text[end + 1 :]), name=tidy_name(text[: max(end, 0)]))


def read_late_teams(text: str) -> TypedTeams | None:
    """Such as "team Dunmow". None for games, even those of a side called Team A."""
    found = _TEAMS_FOLLOW.match(fold(text))
    if not found or _MATCH.search(fold(text[found.end() :].strip())):
        return None
    teams = names_in(text[found.end() :])
    is_capital = text[found.start("team")].isupper()
    if is_capital and len(teams) > 1 and not found[0].endswith(("s", ":")):
        return None
    return TypedTeams(teams, insists=bool(found["new"]))


def ways_to_rename(text: str) -> list[tuple[str, str]]:
    """Each reading as an old name and a new one. The old one is empty in "to Vale League"."""
    return [
        (tidy_name(text[: found.start()]), tidy_name(text[found.end() :]))
        for found in islice(_TO.finditer(fold(text)), _MOST_READINGS)
    ]


def is_result(text: str) -> bool:
    """Rather than part of a team's name, or a slip in one."""
    return bool(_RESULT.search(fold(text)))


def is_only_a_name(text: str) -> bool:
    """Rather than games, a table or an address."""
    is_short = 0 < len(text.split()) <= _MOST_WORDS_IN_A_NAME and len(text) <= _LONGEST_NAME
    has_marks = _CELLS.search(fold(text)) or _END_OF_NAME.search(fold(text))
    return is_short and not has_marks and not is_result(text)


def is_only_names(text: str) -> bool:
    """One team's, or a few with commas between them."""
    names = names_in(text)
    has_letters = all(any(map(str.isalpha, name)) for name in names)
    is_few = 0 < len(names) <= _MOST_LATE_TEAMS
    return is_few and has_letters and all(map(is_only_a_name, names)) and not is_result(text)


def parse_page(text: str) -> tuple[str, int]:
    """The text without "page 2", and that number."""
    found = _PAGE.search(fold(text))
    return (text[: found.start()].strip(), int(found["page"])) if found else (text, 1)
