"""`oddsbot backtest`."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np

from bot.chat.translator import IN_ENGLISH
from bot.features.league.files.league_file import read_league_file
from bot.features.league.wording.files import cause
from core.league import backtest
from core.league.backtest import FIRST_MATCHDAY, RANGE_MATCHDAYS, Predictions
from core.league.data import League, Source
from core.league.season_sorting import directory_of, seasons_of
from core.league.state import SEASONS_LEARNED_FROM, LeagueState
from core.league.view import view_of
from core.mistakes import Mistake

BOOKMAKERS = "bookmakers"


class UnusableFiles(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Accuracy:
    matches: int
    rps: float  # the mean ranked probability score
    coverage: dict[int, float]  # by matchday, the share of final points inside the range given then


def _sources_in(path: Path) -> list[Source]:
    try:
        return read_league_file(path.name, path.read_bytes()).sources
    except Mistake as mistake:
        raise UnusableFiles(f"{path}: {cause(IN_ENGLISH, mistake)}") from None


def seasons_in(paths: Sequence[Path], first: int | None, last: int | None) -> list[LeagueState]:
    """The dated seasons that began in those years, each with the seasons before it."""
    by_competition: dict[str | None, list[Source]] = defaultdict(list)
    for path in paths:
        for source in _sources_in(path):
            by_competition[source.competition].append(source)
    states = []
    for sources in by_competition.values():
        whole = League(tuple(sources))
        seasons = seasons_of(whole, directory_of(whole))
        for year in (season.year for season in seasons):
            if year and (first or year) <= year <= (last or year):
                recent = [
                    source
                    for season in seasons
                    if season.year and year - SEASONS_LEARNED_FROM < season.year <= year
                    for source in season.sources
                ]
                states.append(view_of(League(tuple(recent))).state)
    return states


def score(seasons: Iterable[LeagueState], models: Sequence[str]) -> dict[str, Accuracy]:
    """Of each model, and of the odds in the files."""
    errors: dict[str, list[float]] = defaultdict(list)
    inside: dict[tuple[str, int], list[float]] = defaultdict(list)
    for season in seasons:
        for model in models:
            state = replace(season, model=model)
            predictions = backtest.predictions(state)
            errors[model] += backtest.ranked_probability_score(predictions).tolist()
            for matchday in RANGE_MATCHDAYS:
                inside[model, matchday] += backtest.coverage(state, matchday, seed=matchday)
        if priced := [match for match in predictions.matches if match.market]:
            market = Predictions(priced, np.array([match.market for match in priced]))
            errors[BOOKMAKERS] += backtest.ranked_probability_score(market).tolist()
    return {
        name: Accuracy(
            matches=len(errors[name]),
            rps=float(np.mean(errors[name])),
            coverage={
                matchday: float(np.mean(inside[name, matchday]))
                for matchday in RANGE_MATCHDAYS
                if inside[name, matchday]
            },
        )
        for name in errors
        if errors[name]
    }


def run(
    paths: Sequence[Path], models: Sequence[str], first: int | None, last: int | None, as_json: bool
) -> None:
    from rich.console import Console
    from rich.progress import track

    seasons = seasons_in(paths, first, last)
    scores = score(track(seasons, "Refitting week by week", console=Console(stderr=True)), models)
    if not scores:
        raise UnusableFiles(f"No dated season in those files goes past matchday {FIRST_MATCHDAY}.")
    if as_json:
        by_model = {name: asdict(accuracy) for name, accuracy in scores.items()}
        print(json.dumps({"seasons": len(seasons), "models": by_model}))
    else:
        _print_table(scores, len(seasons))


def _print_table(scores: dict[str, Accuracy], seasons: int) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(
        "Model",
        "Matches",
        "RPS",
        *(f"From {matchday}" for matchday in RANGE_MATCHDAYS),
        title=f"{seasons} seasons",
        caption="RPS: ranked probability score, lower is better. From N: final points inside the 80% range given after matchday N.",
    )
    for name, accuracy in scores.items():
        shares = [
            f"{accuracy.coverage[matchday]:.1%}" if matchday in accuracy.coverage else ""
            for matchday in RANGE_MATCHDAYS
        ]
        table.add_row(name, f"{accuracy.matches:,}", f"{accuracy.rps:.4f}", *shares)
    Console().print(table)
