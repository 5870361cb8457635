"""The coming round, and the other games that are still to play."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.chat.reply import Json, Line, Reply, joined
from bot.chat.translator import Translator
from bot.chat.wording.numbers import number
from bot.features.league.wording.odds import outcomes_data
from bot.features.league.wording.pages import GAMES_A_PAGE, Page, by_day
from bot.features.league.wording.phrases import match_text
from core.league.data import Match, Side
from core.league.names import short_name
from core.league.periods import Days
from core.league.projection import FixtureOdds

_MOST_ON_DAYS = 2 * GAMES_A_PAGE


def outstanding(
    t: Translator, left: Sequence[FixtureOdds], coming: Sequence[int], page: Page, today: dt.date
) -> Reply:
    """`coming` holds the places in `left` of the games that open the list, with their chances."""
    later = sorted(set(range(len(left))) - set(coming))
    page = page if page.team else page._replace(size=max(GAMES_A_PAGE, len(coming)))
    shown = page.of([*coming, *later])
    with_chances = [left[index] for index in shown if index in coming]
    others = [left[index].match for index in shown if index not in coming]
    lines: list[Line] = []
    if with_chances:
        lines += _with_chances(t, with_chances, page, today)
    lines.append(_count(t, [fixture.match for fixture in left], page, today))
    if others and with_chances:
        lines.append(t.line("**Other games**"))
    lines += by_day(t, ((match.date, _fixture(t, match, today)) for match in others))
    data = {
        "fixtures": list(map(_data, left)),
        "coming_round": [_data(left[index]) for index in (coming[:1] if page.team else coming)],
    }
    return Reply([*lines, *page.footer(t, len(left))], data=data)


def on_days(
    t: Translator, left: Sequence[FixtureOdds], days: Days, page: Page, today: dt.date
) -> Reply:
    games = [fixture for fixture in left if days.hold(fixture.match)]
    lines = [
        t.line(
            "**{days}**, with the % chance of a home win / draw / away win", days=days_text(t, days)
        ),
        *_by_day_with_chances(t, games[:_MOST_ON_DAYS], today),
    ]
    if more := games[_MOST_ON_DAYS:]:
        lines.append(t.line("More games on those days: {count}.", count=len(more)))
    lines.append(_count(t, [fixture.match for fixture in left], page, today))
    return Reply([*lines], data={"fixtures": list(map(_data, games))})


def next_games(
    t: Translator, left: Sequence[FixtureOdds], count: int, page: Page, today: dt.date
) -> Reply:
    """The first so many of `left`."""
    lines = [
        *_with_chances(t, left[:count], page, today),
        _count(t, [fixture.match for fixture in left], page, today),
    ]
    return Reply([*lines], data={"fixtures": list(map(_data, left[:count]))})


def only_at(t: Translator, ground: Side) -> Line:
    return t.line("Home games only.") if ground is Side.HOME else t.line("Away games only.")


def none_of_theirs_on(t: Translator, teams: Sequence[str], days: Days) -> Line:
    return t.line(
        "No game of {teams} is dated {days}, so this is the next.",
        teams=f" {t.in_context('between two teams', 'v')} ".join(map(short_name, teams)),
        days=days_text(t, days),
    )


def none_on(t: Translator, days: Days) -> Line:
    return t.line("No game to play is dated {days}.", days=days_text(t, days))


def round_is_not_on(t: Translator, days: Days) -> Line:
    return t.line(
        "This covers the whole coming round, which has games outside {days}.",
        days=days_text(t, days),
    )


def days_text(t: Translator, days: Days) -> str:
    if days.first == days.last:
        return str(days.first)
    return t("{first_day} to {last_day}", first_day=str(days.first), last_day=str(days.last))


def _by_day_with_chances(
    t: Translator, fixtures: Sequence[FixtureOdds], today: dt.date
) -> Iterator[Line]:
    dated = (
        (match.date, joined([_fixture(t, match, today), "/".join(map(_figure, outcomes.tolist()))]))
        for match, outcomes in fixtures
    )
    return by_day(t, dated)


def _with_chances(
    t: Translator, fixtures: Sequence[FixtureOdds], page: Page, today: dt.date
) -> Iterator[Line]:
    if page.team:
        yield t.line("**Next games**, with the % chance of a home win / draw / away win")
    else:
        yield t.line("**The coming round**, with the % chance of a home win / draw / away win")
    yield from _by_day_with_chances(t, fixtures, today)
    if any(fixture.match.date for fixture in fixtures):
        return
    if page.team:
        yield t.line("Without dates the order is not known, so I took the games as listed.")
    else:
        yield t.line("Without dates the order is not known, so this is only a possible round.")


def _figure(p: float) -> str:
    return "<1" if p < 0.005 else ">99" if p >= 0.995 else number(100 * p, 0)


def _count(t: Translator, left: Sequence[Match], page: Page, today: dt.date) -> Line:
    if page.team:
        count = t.line("Games still to play for {team}: {count}.", team=page.team, count=len(left))
    else:
        count = t.line("Games still to play: {count}.", count=len(left))
    if missing := sum(_is_overdue(match, today) for match in left):
        return joined([count, t.line("Results missing: {count}.", count=missing)], t.space)
    return count


def _is_overdue(match: Match, today: dt.date) -> bool:
    return not match.postponed and (match.date or today) < today


def _fixture(t: Translator, match: Match, today: dt.date) -> Line:
    pieces = [match_text(t, replace(match, date=None, postponed=False))]
    if match.postponed:
        pieces.append(t.in_context("a fixture", "postponed"))
    elif _is_overdue(match, today):
        pieces.append(t.in_context("a fixture", "result missing"))
    return joined(pieces)


def _data(fixture: FixtureOdds) -> Json:
    match = fixture.match
    return outcomes_data(fixture.outcomes) | {
        "home": match.home,
        "away": match.away,
        "date": match.date.isoformat() if match.date else None,
        "postponed": match.postponed,
    }
