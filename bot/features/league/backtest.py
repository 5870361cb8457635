"""`oddsbot backtest`."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from bot.features.league.files.errors import Unreadable
from bot.features.league.files.league_file import read_league_file
from core.league import backtest
from core.league.data import League, Source
from core.league.seasons import directory_of, seasons_of
from core.league.state import State, view


class BadFile(Exception):
    pass


@dataclass(slots=True)
class Scores:
    errors: list[float] = field(default_factory=list)
    inside: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))


def seasons_in(paths: Sequence[Path], first: int | None, last: int | None) -> list[State]:
    """The dated seasons that began in those years, each with the seasons before it."""
    leagues: dict[str | None, list[Source]] = defaultdict(list)
    for path in paths:
        try:
            sources = read_league_file(path.name, path.read_bytes()).sources
        except Unreadable as error:
            raise BadFile(f"{path}: {error.message.format(**error.values)}") from None
        for source in sources:
            leagues[source.competition].append(source)
    states = []
    for sources in leagues.values():
        whole = League(tuple(sources))
        seasons = [each for each in seasons_of(whole, directory_of(whole)) if each.year]
        for season in seasons:
            year = season.year or 0
            if (first or year) <= year <= (last or year):
                recent = [
                    source
                    for each in seasons
                    if year - 3 < (each.year or 0) <= year
                    for source in each.sources
                ]
                states.append(view(League(tuple(recent))).state)
    return states


def score(seasons: Iterable[State], models: Sequence[str]) -> dict[str, Scores]:
    """Each model's scores, and under "bookmakers" those of the odds in the files."""
    scores: dict[str, Scores] = defaultdict(Scores)
    for season in seasons:
        for model in models:
            state = replace(season, model=model)
            matches, chances = backtest.predictions(state)
            scores[model].errors += backtest.ranked_probability_score(chances, matches).tolist()
            for matchday in backtest.RANGE_MATCHDAYS:
                scores[model].inside[matchday] += backtest.coverage(state, matchday, seed=matchday)
        if priced := [each for each in matches if each.market]:
            market = np.array([each.market for each in priced])
            scores["bookmakers"].errors += backtest.ranked_probability_score(
                market, priced
            ).tolist()
    return dict(scores)


def report(scores: dict[str, Scores]) -> dict[str, dict[str, object]]:
    return {
        name: {
            "matches": len(each.errors),
            "rps": float(np.mean(each.errors)),
            "coverage": {
                str(day): float(np.mean(inside)) for day, inside in each.inside.items() if inside
            },
        }
        for name, each in scores.items()
        if each.errors
    }


def run(
    paths: Sequence[Path], models: Sequence[str], first: int | None, last: int | None, as_json: bool
) -> None:
    from rich.console import Console
    from rich.progress import track
    from rich.table import Table

    seasons = seasons_in(paths, first, last)
    results: Any = report(
        score(track(seasons, "Refitting week by week", console=Console(stderr=True)), models)
    )
    if not results:
        raise BadFile(
            f"No dated season in those files goes past matchday {backtest.FIRST_MATCHDAY}."
        )
    if as_json:
        print(json.dumps({"seasons": len(seasons), "models": results}))
        return
    days = [str(day) for day in backtest.RANGE_MATCHDAYS]
    caption = "RPS: ranked probability score, lower is better. From N: final points inside the 80% range given after matchday N."
    table = Table(
        "Model",
        "Matches",
        "RPS",
        *(f"From {day}" for day in days),
        title=f"{len(seasons)} seasons",
        caption=caption,
    )
    for name, each in results.items():
        shares = [f"{each['coverage'][day]:.1%}" if day in each["coverage"] else "" for day in days]
        table.add_row(name, f"{each['matches']:,}", f"{each['rps']:.4f}", *shares)
    Console().print(table)
