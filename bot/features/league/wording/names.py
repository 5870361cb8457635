"""Teams' names where there is little room. No two of a league are ever shown alike."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from wcwidth import wcswidth

from core.league.names import short_name

_COLUMN_WIDTH = 14
ROOMY = 17  # beside few other columns, in a chart and on a button
_LONGEST_WORD = 20  # past which a name has no word to stop at, as in Chinese
_USUAL_SHORT_FORMS = {"United": "Utd"}


def name_among(team: str, teams: Iterable[str]) -> str:
    """Its short name, unless that is another's too."""
    short = short_name(team)
    is_shared = any(other != team and short_name(other) == short for other in teams)
    return team if is_shared else short


def name_in_column(team: str, teams: Sequence[str] = (), width: int = _COLUMN_WIDTH) -> str:
    """As many whole words as fit, or more if those could be another of the `teams`."""
    name = name_among(team, teams)
    if wcswidth(name) <= width:
        return name
    others = [found for other in teams if other != team for found in (other, short_name(other))]
    usual = " ".join(_USUAL_SHORT_FORMS.get(word, word) for word in name.split())
    if wcswidth(usual) <= width and not any(other.startswith(usual) for other in others):
        return usual
    starts = [
        f"{start}…"
        for start in _starts(name)
        if not any(other.startswith(start) for other in others)
    ]
    ends = [f"…{end}" for end in _ends(name) if not any(other.endswith(end) for other in others)]
    for cuts in (starts, ends):
        if fitting := [cut for cut in cuts if wcswidth(cut) <= width]:
            return fitting[-1]
    return min([name, *starts, *ends], key=wcswidth)


def _pieces(name: str) -> list[str]:
    """Its words, each with the space before it."""
    pieces: list[str] = []
    for word in name.split():
        is_unspaced = wcswidth(word) > min(len(word), _LONGEST_WORD)
        first, *rest = list(word) if is_unspaced else [word]
        pieces += [f" {first}", *rest]
    return pieces


def _starts(name: str) -> Iterator[str]:
    """From the shortest. None stops on such a sign as &."""
    pieces = _pieces(name)
    for count in range(1, len(pieces)):
        if any(map(str.isalnum, pieces[count - 1])):
            yield "".join(pieces[:count]).strip()


def _ends(name: str) -> Iterator[str]:
    """From the shortest. A letter or two, as in Ashby Athletic B, would name nobody."""
    pieces = _pieces(name)
    for count in range(1, len(pieces)):
        end = "".join(pieces[-count:]).strip()
        if wcswidth(end) > len("III") and end[0].isalnum():
            yield end
