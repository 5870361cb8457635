"""Games and rules, as people type them."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from core.league.competitions import COMPETITIONS
from core.league.data import Places, RuleChoices
from core.league.rules import TIEBREAKS, ZONES
from grammar.text import fold

_SCORE = r"(?<![0-9])(?P<home>[0-9]{1,2})\s*[-:比]\s*(?P<away>[0-9]{1,2})(?![0-9])"
_VERSUS = r"(?:\s+(?:vs?\.?|versus|-)\s+|\s*(?:对阵|對陣|对|對)\s*|(?<=[^\x00-\x7f])\s*vs\s*)"
_VERBS = {
    "win": r"\s+(?:beats?|defeats?)\s+|\s*(?:战胜|戰勝|击败|擊敗|赢|贏|胜|勝)\s*",
    "loss": r"\s+(?:los(?:es?|t)\s+(?:to|at))\s+|\s*(?:输给|輸給|负|負)\s*",
    "draw": r"\s+(?:dr[ae]ws?|ties?)(?:\s+(?:with|at))?\s+|\s*(?:战平|戰平|打平)\s*",
}
_FORMS = (
    ("score", rf"(?P<a>.+?){_VERSUS}(?P<b>.+?)[\s:]*{_SCORE}"),
    ("score", rf"(?P<a>.+?)\s*{_SCORE}\s*(?P<b>.+)"),
    ("postponed", r"(?P<a>.+?)\s+[pa]\s*-\s*[pa]\s+(?P<b>.+)"),
    ("fixture", rf"(?P<a>.+?){_VERSUS}(?P<b>.+)"),
    *(
        (kind, rf"(?P<a>.+?)(?:{verbs})(?P<b>.+?)(?:\s+{_SCORE})?")
        for kind, verbs in _VERBS.items()
    ),
)
_DATE = r"[0-9]{4}[-/.年][0-9]{1,2}[-/.月][0-9]{1,2}日?|[0-9]{1,2}[-/.][0-9]{1,2}[-/.](?:[0-9]{4}|[0-9]{2})|[0-9]{1,2} [a-z]{3,9} [0-9]{4}"
_DATED = re.compile(rf"^({_DATE})(?![0-9])[\s:,]*|[\s,]+(?:on\s+)?\(?({_DATE})\)?$")
_LONGEST_LINE = 200


@dataclass(frozen=True, slots=True)
class Game:
    first: str
    second: str
    kind: str  # "score", "fixture", "postponed", or the first team's "win", "draw" or "loss"
    goals: tuple[int, int] | None = None
    date: str | None = None


def pieces(text: str) -> list[str]:
    return [piece for each in re.split(r"[;；\n]", text) if (piece := " ".join(each.split()))]


def without_date(text: str) -> tuple[str, str | None]:
    found = _DATED.search(fold(text))
    return (
        (text[: found.start()] + text[found.end() :], found[1] or found[2])
        if found
        else (text, None)
    )


def parse_game(line: str) -> Game | None:
    """Such as "Reds 2-1 Blues", "2024-03-31 Reds v Greens" and "Spurs beat City"."""
    text, date = without_date(line)
    for kind, form in _FORMS if len(line) <= _LONGEST_LINE else ():
        if found := re.fullmatch(form, fold(text)):
            first, second = (text[slice(*found.span(side))].strip(" ,，") for side in "ab")
            goals = (
                (int(found["home"]), int(found["away"])) if found.groupdict().get("home") else None
            )
            if goals and kind in ("win", "loss"):
                goals = (max(goals), min(goals)) if kind == "win" else (min(goals), max(goals))
            if first and second and not re.search(_SCORE, fold(f"{first} | {second}")):
                return Game(first, second, kind, goals, date)
    return None


_ZONE_WORDS = {
    "title": "champion|冠军",
    "champions_league": "champions league|ucl|cl|欧冠",
    "europa_league": "europa league|europa|el|欧联",
    "promotion": "promoted|升级",
    "playoff": "play-?offs?|play offs?|附加赛",
    "relegation_playoff": "relegation play-?off|保级附加赛",
    "relegation": "relegated|降级",
}
_TIEBREAK_WORDS = {
    "h2h_away_goals": "(?:h2h|head.to.head)[ _]away(?:[ _]goals)?",
    "h2h_gd": "(?:h2h|head.to.head)[ _](?:gd|goal difference|aggregate)",
    "h2h_points": "(?:h2h|head.to.head)(?:[ _]points)?|相互战绩",
    "gd": "goal[ _]difference|净胜球",
    "away_goals": "away(?: goals)?|客场进球",
    "goals": "goals (?:for|scored)|gf|进球数?",
    "wins": "胜场",
}
_NUMBERS = {
    "win": "wins?|points(?: for a win)?|胜",
    "draw": "draws?|平",
    "meetings": "meetings?|循环",
}


def parse_rule(line: str, choices: RuleChoices) -> RuleChoices | None:
    """The choices after one rule, such as "relegation 8-9"."""
    text = fold(line)
    if (name := text.removeprefix("preset ")) in (*COMPETITIONS, "custom", "reset"):
        return RuleChoices(preset=None if name == "reset" else name)
    for name, words in _NUMBERS.items():
        if found := re.fullmatch(rf"(?:{words})\s*([0-9]{{1,2}})", text):
            return replace(choices, **{name: int(found[1])})  # type: ignore[arg-type]
    for name in ZONES:
        places = r"(?:(none|off|0|无)|([1-9][0-9]?)(?:\s*(?:-|to|到)\s*([1-9][0-9]?))?|(?:bottom|last|后)\s*([1-9][0-9]?))"
        if found := re.fullmatch(rf"(?:{name}|{_ZONE_WORDS[name]})\s*{places}", text):
            ends = sorted(int(each) for each in found.group(2, 3) if each)
            zone = Places(ends[0], ends[-1]) if ends else None
            if found[4]:
                zone = Places(-int(found[4]), -1)
            return replace(choices, zones=choices.zones | {name: zone})
    if found := re.fullmatch(r"(?:tie-?break(?:er)?s?|同分)\s*(.+)", text):
        return _with_tiebreaks(found[1], choices)
    return None


def _with_tiebreaks(text: str, choices: RuleChoices) -> RuleChoices | None:
    order = []
    while text := text.lstrip(" ,>"):
        found = [
            (name, match)
            for name, words in _TIEBREAK_WORDS.items()
            if (match := re.match(f"{words}|{name}", text))
        ]
        if not found:
            return None
        order.append(found[0][0])
        text = text[found[0][1].end() :]
    return replace(
        choices, tiebreaks=tuple(name for name in dict.fromkeys(order) if name in TIEBREAKS)
    )
