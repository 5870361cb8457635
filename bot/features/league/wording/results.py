"""The results so far, and who entered them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.chat.reply import Json, Line, Reply, joined, stretch
from bot.chat.translator import Translator
from bot.features.league.wording.changes import game_text
from bot.features.league.wording.pages import Page, by_day
from core.league.played import ListedResult


def so_far(
    t: Translator, results: Sequence[ListedResult], page: Page, people: Mapping[str, str]
) -> Reply:
    counts = {"count": len(results), "entered": sum(bool(result.entered) for result in results)}
    if page.team:
        count = t.line(
            "Results of {team}: {count} · entered here: {entered}", team=page.team, **counts
        )
    else:
        count = t.line("Results: {count} · entered here: {entered}", **counts)
    lines = by_day(t, ((result.day, _result(t, result, people)) for result in page.of(results)))
    return Reply(
        [count, *lines, *page.footer(t, len(results))],
        data={"results": [_data(result, people) for result in results]},
    )


def chosen(t: Translator, results: Sequence[ListedResult], teams: Sequence[str]) -> Reply:
    """The latest few, or those between two `teams`."""
    lines = list(by_day(t, ((result.day, _result(t, result, {})) for result in results)))
    if not lines and len(teams) == 2:
        lines = [
            t.line(
                "I have no result between {first} and {second} this season.",
                first=teams[0],
                second=teams[1],
            )
        ]
    return Reply(
        [*lines] or [t.line("There are no results yet.")],
        data={"results": [_data(result, {}) for result in results]},
    )


def _entered_by(result: ListedResult, people: Mapping[str, str]) -> str | None:
    return people.get(result.entered.by) if result.entered else None


def _result(t: Translator, result: ListedResult, people: Mapping[str, str]) -> Line:
    game = game_text(t, replace(result.match, date=None))
    if name := _entered_by(result, people):
        return joined([game, t.line("by {name}", name=stretch(name))])
    return joined([game, t("entered here")] if result.entered else [game])


def _data(result: ListedResult, people: Mapping[str, str]) -> Json:
    match = result.match
    return {
        "home": match.home,
        "away": match.away,
        "goals": list(match.goals) if match.goals else None,
        "date": result.day.isoformat() if result.day else None,
        "entered": bool(result.entered),
        "by": _entered_by(result, people),
    }
