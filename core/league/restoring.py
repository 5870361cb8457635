"""A whole league that comes from a file is held to the limits of one that is typed and loaded."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from core.league.checks import MAX_MATCHES, MAX_SOURCES, MAX_TEAMS
from core.league.choices import MAX_ALIASES
from core.league.competitions import COMPETITIONS
from core.league.data import (
    MAX_ELO,
    MAX_GOALS,
    MAX_PLAYED,
    MAX_SHOTS,
    MAX_TABLE_GOALS,
    MAX_TABLE_POINTS,
    MAX_XG,
    MIN_TABLE_POINTS,
    Edits,
    League,
    Match,
    RuleChoices,
    Source,
    Standing,
)
from core.league.edits import MAX_ADJUSTED, MAX_DEDUCTED
from core.league.entries import is_edits_key
from core.league.mistakes import LeagueMistake
from core.league.models import MODELS
from core.league.names import MAX_NAME, spelling
from core.league.rule_changes import with_stored_rules
from core.league.rules import TIEBREAKS
from core.league.view import LeagueView
from core.mistakes import Mistake


def without_people(league: League) -> League:
    """A file's name is dropped too, since it may be someone's."""
    edits = {
        season: replace(edits, results=tuple(replace(result, by="") for result in edits.results))
        for season, edits in league.edits.items()
    }
    numbers = {name: number for number, name in enumerate(_file_names(league), 1)}
    sources = (replace(source, name=f"file {numbers[source.name]}") for source in league.sources)
    return replace(league, sources=tuple(sources), edits=edits)


def _file_names(league: League) -> Iterable[str]:
    return dict.fromkeys(source.name for source in league.sources)


def restored_view(league: League) -> LeagueView:
    """Of its newest season, whatever day it is seen on."""
    if len(league.sources) > MAX_SOURCES:
        raise Mistake(LeagueMistake.TOO_MANY_FILES, limit=MAX_SOURCES)
    if max(len(league.aliases), len(league.renamed)) > MAX_ALIASES:
        raise Mistake(LeagueMistake.TOO_MANY_ALIASES, limit=MAX_ALIASES)
    _require("aliases", _are_names([*league.aliases, *league.aliases.values()]))
    _require("renamed", _are_names([*league.renamed, *league.renamed.values()]))
    _require("model", league.model in MODELS)
    for source in league.sources:
        _check_source(source)
    for season, edits in league.edits.items():
        _require("edits", is_edits_key(season))
        _check_edits(edits)
    _check_choices(league.choices)
    return with_stored_rules(replace(without_people(league), asof=None))


def _require(part: str, holds: object) -> None:
    if not holds:
        raise Mistake(LeagueMistake.OUT_OF_RANGE, part=part)


def _within(values: Iterable[float | None] | None, low: float, high: float) -> bool:
    return all(value is None or low <= value <= high for value in values or ())


def _are_names(names: Iterable[str]) -> bool:
    return all(name.strip() and len(name) <= MAX_NAME for name in names)


def _check_source(source: Source) -> None:
    if len(source.table) > MAX_TEAMS:
        raise Mistake(LeagueMistake.TOO_MANY_TEAMS, teams=len(source.table), limit=MAX_TEAMS)
    if max(len(source.matches), len(source.play_offs)) > MAX_MATCHES:
        raise Mistake(LeagueMistake.TOO_MANY_MATCHES, limit=MAX_MATCHES)
    _require("competition", not source.competition or source.competition in COMPETITIONS)
    _require("matches", all(map(_is_match, source.matches)))
    _require("play_offs", all(map(_is_match, source.play_offs)))
    _require("table", all(map(_is_standing, source.table)))
    _require("table", len({standing.team for standing in source.table}) == len(source.table))
    _require("ratings", _within((rating.elo for rating in source.ratings), 0, MAX_ELO))


def _is_match(match: Match) -> bool:
    return (
        _are_names(match.sides)
        and spelling(match.home) != spelling(match.away)
        and _within(match.goals, 0, MAX_GOALS)
        and _within(match.xg, 0, MAX_XG)
        and _within(match.shots, 0, MAX_SHOTS)
        and _within(match.on_target, 0, MAX_SHOTS)
        and _within(match.implied, 0, MAX_XG)
        and _within(match.market, 0, 1)
    )


def _is_standing(standing: Standing) -> bool:
    games = standing.played, standing.wins, standing.draws, standing.losses
    return (
        _are_names([standing.team])
        and _within(games, 0, MAX_PLAYED)
        and MIN_TABLE_POINTS <= standing.points <= MAX_TABLE_POINTS
        and _within([standing.goals, abs(standing.goal_difference)], 0, MAX_TABLE_GOALS)
    )


def _check_edits(edits: Edits) -> None:
    meetings: Counter[tuple[str, str]] = Counter()
    for result in edits.results:
        _require("results", result.meeting >= 0 and _within(result.goals, 0, MAX_GOALS))
        sides = result.home, result.away
        meetings[sides] = max(meetings[sides], result.meeting + 1)
    if meetings.total() > MAX_MATCHES:  # a result brings its game, and their earlier meetings
        raise Mistake(LeagueMistake.TOO_MANY_MATCHES, limit=MAX_MATCHES)
    _require("moves", all(move.meeting >= 0 for move in edits.moves))
    deducted: Counter[str] = Counter()
    for deduction in edits.deductions:
        _require("deductions", deduction.points >= 0)
        deducted[spelling(deduction.team)] += deduction.points
    if not _within(deducted.values(), 0, MAX_DEDUCTED):
        raise Mistake(LeagueMistake.TOO_MUCH_DEDUCTED, limit=MAX_DEDUCTED)
    if not _within((found.points for found in edits.adjustments), -MAX_ADJUSTED, MAX_ADJUSTED):
        raise Mistake(LeagueMistake.BAD_ADJUSTMENT)


def _check_choices(choices: RuleChoices) -> None:
    """What the grammar of rules would not have let through."""
    tiebreaks = choices.tiebreaks or ()
    _require(
        "tiebreaks", set(tiebreaks) <= set(TIEBREAKS) and len(set(tiebreaks)) == len(tiebreaks)
    )
    _require("walkover_score", _within(choices.walkover_score, 0, MAX_GOALS))
    _require("split", not choices.split or _within(choices.split.sections, 1, MAX_TEAMS))
    _require("groups", _are_names(filter(None, (choices.groups or {}).values())))
    for first, last in filter(None, choices.zones.values()):
        _require("zones", 0 < first <= last <= MAX_TEAMS or -MAX_TEAMS <= first <= last < 0)
