"""What every league has to satisfy, however it came about."""

from __future__ import annotations

from collections.abc import Sequence

from core.league.data import League
from core.league.mistakes import LeagueMistake
from core.league.season_sorting import directory_of, seasons_of
from core.league.seasons import Season
from core.league.view import LeagueView, view_of_seasons
from core.mistakes import Mistake

MAX_SOURCES = 60
MAX_EARLIER_SEASONS = 10
MAX_SEASONS = MAX_EARLIER_SEASONS + 1
MAX_TEAMS = 64
MAX_MATCHES = 5_000  # a season


def checked_view(league: League) -> LeagueView:
    """The sizes are checked before the view is made, since it may fill in a round robin."""
    directory = directory_of(league)
    seasons = seasons_of(league, directory)
    _check_seasons(league, seasons)
    view = view_of_seasons(league, directory, seasons)
    if len(view.state.teams) < 2:
        raise Mistake(LeagueMistake.TOO_FEW_TEAMS)
    if len(view.fixtures.matches) > MAX_MATCHES:
        raise Mistake(LeagueMistake.TOO_MANY_MATCHES, limit=MAX_MATCHES)
    return view


def _check_seasons(league: League, seasons: Sequence[Season]) -> None:
    if not seasons:
        raise Mistake(LeagueMistake.NO_MATCHES)
    if len(league.sources) > MAX_SOURCES:
        raise Mistake(LeagueMistake.TOO_MANY_FILES, limit=MAX_SOURCES)
    if len(seasons) > MAX_SEASONS:
        raise Mistake(LeagueMistake.TOO_MANY_SEASONS, limit=MAX_EARLIER_SEASONS)
    if (teams := max(len(season.teams) for season in seasons)) > MAX_TEAMS:
        raise Mistake(LeagueMistake.TOO_MANY_TEAMS, teams=teams, limit=MAX_TEAMS)
    for season in seasons:
        competitions = {source.competition for source in season.sources if source.competition}
        if len(competitions) > 1 or season.teams.isdisjoint(seasons[-1].teams):
            raise Mistake(LeagueMistake.DIFFERENT_LEAGUES)
        if len(season.matches) > MAX_MATCHES:
            raise Mistake(LeagueMistake.TOO_MANY_MATCHES, limit=MAX_MATCHES)


def require_fixtures(view: LeagueView) -> None:
    """For a projection. A table alone does not say who has played whom."""
    if view.state.start and not view.fixtures.matches:
        raise Mistake(LeagueMistake.NO_FIXTURES)
