"""What a team needs for its aim: points, or at the end its own results and its rivals'."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile

from bot.chat.reply import Json, Line
from bot.chat.translator import Translator
from bot.features.league.wording.names import name_among
from bot.features.league.wording.phrases import chance_text, goal_name, point_count
from core.league.aims import Aim
from core.league.focus import Focus
from core.league.hauls import Haul, haul_worth, hauls_of
from core.league.last_games import Limit, Need, Verdict
from core.league.prospects import Ending, LastGames
from core.league.state import LeagueState
from core.league.table import league_table
from core.messages import N_

_MOST_RIVALS_NAMED = 3
_HAULS = {
    Haul(1, 0, 0): N_("A win"),
    Haul(0, 1, 0): N_("A draw"),
    Haul(0, 0, 1): N_("A defeat"),
    Haul(2, 0, 0): N_("Two wins"),
    Haul(1, 1, 0): N_("A win and a draw"),
    Haul(1, 0, 1): N_("A win and a defeat"),
    Haul(0, 2, 0): N_("Two draws"),
    Haul(0, 1, 1): N_("A draw and a defeat"),
    Haul(0, 0, 2): N_("Two defeats"),
}


def what_it_needs(t: Translator, state: LeagueState, focus: Focus) -> list[Line]:
    team = focus.outlook.row.team
    aim: Aim | None
    if focus.last_games:
        aim, lines = focus.last_games.aim, list(_last_games(t, state, team, focus.last_games))
    else:
        aim, lines = focus.aim or focus.likely_aim, list(_totals(t, state, focus))
    if not aim or not lines:
        return []
    goal, name = goal_name(t, state, team, aim), name_among(team, state.teams)
    return [t.line("**{goal}**: what {name} need", goal=goal, name=name), *lines]


def needs_data(focus: Focus) -> Json:
    return {
        "points_needed": {f"{level:.0%}": points for level, points in focus.points_needed.items()},
        "certain_goal": (focus.certainty.aim or None) if focus.certainty else None,
        "certain_points": focus.certainty.total.points if focus.certainty else None,
    }


def _totals(t: Translator, state: LeagueState, focus: Focus) -> Iterator[Line]:
    def row(total: int, figure: str) -> Line:
        points = point_count(t, total)
        more = total - focus.outlook.row.points
        if not focus.awaits_split and (haul := haul_worth(more, len(focus.left), state.rules)):
            points = t("{points} ({results})", points=points, results=_more(t, haul))
        return t.line("{result} → {chance}", result=points, chance=figure)

    certain = focus.certainty.total.points if focus.certainty else None
    totals = {total for total in focus.points_needed.values() if total is not None}
    if focus.chance_with and not totals:
        totals = {max(focus.chance_with)}  # to show how far short even a fine run falls
    for total in sorted(totals):
        if certain is None or total < certain:
            yield row(total, chance_text(t, focus.chance_with[total]))
    if certain is not None:
        yield row(certain, t("certain, however the other games go"))
    elif focus.certainty:
        yield t.line("Even winning every game would not make it certain on points.")


def _more(t: Translator, haul: Haul) -> str:
    pieces = []
    if haul.wins:
        pieces.append(t.plural("{n} more win", "{n} more wins", haul.wins))
    if haul.draws:
        pieces.append(t.plural("{n} more draw", "{n} more draws", haul.draws))
    return t.comma.join(pieces) or t("losing every game")


def _last_games(t: Translator, state: LeagueState, team: str, found: LastGames) -> Iterator[Line]:
    endings = found.endings
    enough = _run_of(Verdict.ENOUGH, endings)
    too_little = _run_of(Verdict.NOT_ENOUGH, endings[::-1])
    if found.is_settled:
        yield t.line("Any result is enough.") if enough else t.line("No result is enough.")
        return
    if enough:
        least = t(_HAULS[endings[enough - 1].haul])
        least = t("{results}, or better", results=least) if enough > 1 else least
        yield _ending(t, state, least, endings[0])
    for ending in endings[enough : len(endings) - too_little]:
        yield _ending(t, state, t(_HAULS[ending.haul]), ending)
    if too_little:
        most = t("Anything less") if too_little > 1 else t(_HAULS[endings[-1].haul])
        yield _ending(t, state, most, endings[-1])
    if rivals := {rival for ending in endings for rival in ending.need.level_with}:
        yield _tiebreak(t, state, team, rivals)


def _run_of(verdict: Verdict, endings: Sequence[Ending]) -> int:
    return len(list(takewhile(lambda ending: ending.need.verdict is verdict, endings)))


def _ending(t: Translator, state: LeagueState, results: str, ending: Ending) -> Line:
    need = ending.need
    figure = chance_text(t, ending.chance) if ending.chance else t("not settled")
    if need.verdict is not Verdict.OPEN:
        figure = t("enough") if need.verdict is Verdict.ENOUGH else t("not enough")
    row = t.line("{result} → {chance}", result=results, chance=figure)
    if not need.limits or len(need.limits) > _MOST_RIVALS_NAMED:
        return row
    return t.line("{row} ({help})", row=row, help=_help(t, state, need))


def _help(t: Translator, state: LeagueState, need: Need) -> str:
    limits = [_limit(t, state, limit) for limit in need.limits]
    if need.required == len(limits):
        return t.comma.join(limits)
    if need.required == 1:
        return t(" or ").join(limits)
    return t(
        "{count} of these must hold: {limits}", count=need.required, limits=t.comma.join(limits)
    )


def _limit(t: Translator, state: LeagueState, limit: Limit) -> str:
    text = _at_most(t, state, name_among(limit.rival, state.teams), limit.most)
    return t("{limit} against the others", limit=text) if limit.meets_team else text


def _at_most(t: Translator, state: LeagueState, name: str, most: Haul) -> str:
    games = sum(most)
    if games == 1:
        if most.draws:
            return t("{name} must not win", name=name)
        return t("{name} must lose", name=name)
    if most.losses == games:
        return t("{name} must lose every game", name=name)
    if most == hauls_of(games, state.rules)[1]:
        return t("{name} must drop points", name=name)
    points = point_count(t, most.points(state.rules))
    return t("{name} must take at most {points}", name=name, points=points)


def _tiebreak(t: Translator, state: LeagueState, team: str, rivals: set[str]) -> Line:
    is_by_goals = state.rules.tiebreaks[:1] == ("gd",) and not state.sections
    if not is_by_goals or len(rivals) > _MOST_RIVALS_NAMED:
        return t.line("If teams end level on points, the tiebreaks decide.")
    differences = t.comma.join(
        f"{name_among(row.team, state.teams)} {row.totals['gd']:+}"
        for row in league_table(state)
        if row.team == team or row.team in rivals
    )
    return t.line("If level on points, goal difference decides: {teams}", teams=differences)
