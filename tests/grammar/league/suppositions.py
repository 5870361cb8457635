"""What a what-if is read as, in one line, in a league of well-known clubs."""

from itertools import pairwise

from core.league.data import League, Match, Source
from core.league.finding import TypedMatch
from core.league.known_teams import KnownTeams
from core.league.statements import Denied, TypedDeduction
from core.league.view import view_of
from core.mistakes import Mistake
from grammar.league.days import Calendar
from grammar.league.what_ifs import parse_what_if
from tests.grammar.league.made_up import TODAY

_CLUBS = [
    *("Arsenal", "Aston Villa", "Bournemouth", "Brentford", "Brighton", "Burnley", "Chelsea"),
    *("Crystal Palace", "Everton", "Fulham", "Liverpool", "Luton", "Man City", "Man United"),
    *("Newcastle", "Nott'm Forest", "Sheffield United", "Tottenham", "West Ham", "Wolves"),
]
_MATCHES = tuple(Match(*sides) for sides in pairwise(_CLUBS))
CLUBS = KnownTeams(view_of(League((Source("file", matches=_MATCHES),))))


def reading(text):
    try:
        typed = parse_what_if(text, CLUBS, Calendar(TODAY))
    except Mistake as mistake:
        return mistake.kind.name
    asked = [
        f"{_short(team.text) if team else 'who'} {_target(target)}?" for team, target in typed.asked
    ]
    left = [f"[{text}]" for text in (*typed.unanswered, *typed.unused)]
    return "; ".join([*map(_told, typed.statements), *asked, *left])


def _short(name):
    teams = CLUBS.called(name) if name else ["next"]
    return teams[0].split()[-1] if len(teams) == 1 else f"<{name}>"


def _target(target):
    return "{}..{}".format(*target) if isinstance(target, tuple) else target or "any"


def _joined(*words):
    return " ".join(str(getattr(word, "name", "") or word).lower() for word in words if word)


def _told(told):
    if isinstance(told, Denied):
        return f"not {_told(told.match)}"
    if isinstance(told, TypedDeduction):
        return f"{_short(told.team.text)} {-told.points:+}{' back' if told.is_undone else ''}"
    goals = "{}-{}".format(*told.goals) if told.goals else ""
    if isinstance(told, TypedMatch):
        live = told.live
        clock = live and f"{live.clock.minute + live.clock.added}'"
        cards = live and any(live.red_cards) and "red {}/{}".format(*live.red_cards)
        sides = f"{_short(told.first)} {_joined(goals or told.form)} {_short(told.second)}"
        return f"{sides} {_joined(told.ground, clock, cards)}".strip()
    result = [told.is_denied and "not", goals or told.form]
    if tally := told.tally:
        counts = [f"{count}{form.name[0]}" for form, count in tally.results]
        result = [
            tally.bound,
            *counts,
            tally.points and f"{tally.points}pts",
            tally.is_total and "total",
        ]
    day = f"day{told.day}" if isinstance(told.day, int) else told.day
    return f"{_short(told.team.text)} {_joined(*result, told.extent, told.count, told.ground, day)}"
