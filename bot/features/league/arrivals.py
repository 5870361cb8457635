"""The two steps of a load that run in a worker: read the files, then set each league in place."""

from __future__ import annotations

import pickle
from typing import NamedTuple

from bot.features.league.attachments import attached_export, read_attachments
from bot.features.league.demo import demo_league
from bot.features.league.files.league_file import FileContents
from bot.features.league.job import LeagueChange, LeagueJob
from bot.features.league.wording import exports
from bot.features.league.wording import leagues as wording
from bot.features.league.wording.loaded import summary
from core.league import sources
from core.league.amending import Amendment, results_lost
from core.league.checks import checked_view
from core.league.competitions import COMPETITIONS
from core.league.data import Edits, League
from core.league.divisions import group_by_league
from core.league.names import usual_spelling
from core.league.season_sorting import directory_of, seasons_of
from core.league.view import LeagueView
from grammar.league.choices import means_demo


class Arrival(NamedTuple):
    """One league of a load, before it has a place in the chat."""

    name: str  # that its files give it, if any
    teams: frozenset[str]  # of its newest season, in their usual spelling
    packed: bytes  # so that the event loop need not unpickle its matches


def read_leagues(job: LeagueJob) -> list[Arrival]:
    if means_demo(job.text) and not job.files:
        return [_arrival(job.t("Demo League"), demo_league(job.today), FileContents())]
    if export := attached_export(job):
        return [_arrival(export.league.name, export.league, export.amendments)]
    contents = read_attachments(job)
    divisions = group_by_league(contents.sources)
    contents.sources = []
    arrivals = []
    for division, its_sources in divisions.items():
        league = sources.league_of(its_sources)
        name = division if len(divisions) > 1 else _competition_name(league) or division
        arrivals.append(_arrival(name, league, contents))
    return arrivals


def _competition_name(league: League) -> str:
    known = (COMPETITIONS.get(source.competition or "") for source in reversed(league.sources))
    return next((competition.name for competition in known if competition), "")


def _arrival(name: str, league: League, contents: FileContents | list[Amendment]) -> Arrival:
    """An export comes with what was edited in it, in place of how its files were read."""
    seasons = seasons_of(league, directory_of(league))
    teams = seasons[-1].teams if seasons else set()
    return Arrival(name, frozenset(map(usual_spelling, teams)), pickle.dumps((league, contents)))


def settle(arrival: Arrival, job: LeagueJob, is_update: bool = False) -> LeagueChange:
    """The job's league, if it has one, is that whose place the arrival takes."""
    league, contents = pickle.loads(arrival.packed)
    if not isinstance(contents, FileContents):
        return _restore(job, league, contents, is_update)
    old = job.league if job.document else None
    loaded = sources.load(league, old)
    reply = summary(job.t, loaded, contents)
    if is_update and _drops_entries(job.view, loaded.view):
        reply.blocks.insert(1, wording.entries_dropped(job.t))
    return job.change(loaded.view.league, reply)


def _restore(
    job: LeagueJob, league: League, amendments: list[Amendment], is_update: bool
) -> LeagueChange:
    """An export holds all of a league, so nothing is carried over from the old one."""
    loaded = sources.Loaded(checked_view(league), league.sources)
    reply = summary(job.t, loaded, FileContents())
    reply.blocks[:0] = exports.restored(job.t, amendments)
    if is_update and (count := results_lost(job.view, loaded.view, amendments)):
        reply.blocks.insert(1, exports.results_lost(job.t, count))
    return job.change(league, reply)


def _drops_entries(old: LeagueView, new: LeagueView) -> bool:
    return bool(old.edits.results or old.edits.deductions) and new.edits == Edits()
