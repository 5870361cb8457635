"""/league load and add."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from bot.chat.reply import Line, Refused, Reply, stretch
from bot.chat.translator import Translator
from bot.chat.wording.general import offer, shortened
from bot.features.league.demo import demo_league
from bot.features.league.files.errors import Unreadable
from bot.features.league.files.league_file import read_league_file
from bot.features.league.job import Done, Job
from bot.features.league.wording import loaded
from core.league.data import MAX_EARLIER_SEASONS, MAX_MATCHES, MAX_TEAMS, League, Source
from core.league.seasons import directory_of, seasons_of
from core.league.view import LeagueView, view_of
from grammar.text import fold

_MOST_SOURCES = 60


def _read(job: Job) -> tuple[list[Source], Counter[str]]:
    t, sources, remarks = job.t, [], Counter[str]()
    pasted = [] if job.feed or not job.text else [(t("the pasted text"), job.text.encode())]
    if not job.files and not pasted:
        said = t.line(
            "Attach a file, paste some games, or name a league: epl, championship, laliga, seriea, bundesliga, ligue1."
        )
        raise Refused(
            said, offer(t, ["/league load demo", "/league load Reds 2-1 Blues; Reds v Greens"])
        )
    for name, content in (*job.files, *pasted):
        try:
            read = read_league_file(name, content)
        except Unreadable as error:
            cause = t.line(
                error.message, **{key: shortened(value) for key, value in error.values.items()}
            )
            said = t.line("I cannot read {name}: {cause}", name=stretch(name), cause=cause)
            hint = (
                [offer(t, ["/league load epl", "/league load demo"])]
                if not job.files and len(job.text.split()) < 3
                else []
            )
            raise Refused(said, t.line("Nothing was changed."), *hint) from None
        sources += [
            replace(each, competition=job.feed or each.competition, from_feed=bool(job.feed))
            for each in read.sources
        ]
        remarks += read.remarks
    return sources, remarks


def _is_xg(source: Source) -> bool:
    return any(match.xg for match in source.matches) and not any(
        match.market for match in source.matches
    )


def _beside_others(sources: list[Source], others: list[Source]) -> list[Source]:
    """A file of xG gives its results only when nothing else covers its season."""

    def covered(source: Source) -> bool:
        for other in (
            each for each in others if each.matches and each is not source and not _is_xg(each)
        ):
            if not (source.dates and other.dates) or (
                min(source.dates) <= max(other.dates) and min(other.dates) <= max(source.dates)
            ):
                return True
        return False

    return [replace(each, xg_only=_is_xg(each) and covered(each)) for each in sources]


def checked(t: Translator, league: League) -> LeagueView:
    def refuse(said: Line) -> Refused:
        return Refused(said, t.line("Nothing was changed."))

    seasons = seasons_of(league, directory_of(league))
    if not seasons:
        raise refuse(
            t.line("There are no games in that. Load a league first, then add ratings or xG to it.")
        )
    if len(league.sources) > _MOST_SOURCES:
        raise refuse(
            t.line(
                "Too many files: the limit is {limit}. Load the league afresh.", limit=_MOST_SOURCES
            )
        )
    if len(seasons) > MAX_EARLIER_SEASONS + 1:
        raise refuse(
            t.line(
                "Too many seasons: the limit is {limit} earlier ones.", limit=MAX_EARLIER_SEASONS
            )
        )
    if (teams := max(len(each.teams) for each in seasons)) > MAX_TEAMS:
        raise refuse(
            t.line(
                "That makes {teams} teams, and the limit is {limit}.", teams=teams, limit=MAX_TEAMS
            )
        )
    for season in seasons:
        competitions = {each.competition for each in season.sources} - {None}
        if len(competitions) > 1 or not season.teams & seasons[-1].teams:
            raise refuse(
                t.line(
                    "Those files seem to be of different leagues. A chat holds one league at a time."
                )
            )
    result = view_of(league)
    if len(result.state.teams) < 2:
        raise refuse(t.line("A league needs at least two teams."))
    if max(len(result.fixtures), *(len(each.matches) for each in seasons)) > MAX_MATCHES:
        raise refuse(
            t.line("Too many matches: the limit is {limit} a season.", limit=f"{MAX_MATCHES:,}")
        )
    return result


def load(job: Job) -> Done:
    if fold(job.text) in ("demo", "示例") and not job.files:
        league, remarks = demo_league(job.today), Counter[str]()
    else:
        sources, remarks = _read(job)
        league = League(tuple(_beside_others(sources, sources)))
    new = checked(job.t, league)
    kept = False
    if job.document:
        old = view_of(replace(job.league, asof=None))
        shared = {new.directory.identity(team) for team in old.season.teams} & set(
            map(new.directory.identity, new.season.teams)
        )
        # The same dated league again: an update of it, so what people entered stays.
        kept = (
            bool(new.season.dates)
            and 2 * len(shared) > len(new.season.teams)
            and old.season.competition == new.season.competition
        )
        if kept:
            league = replace(job.league, sources=league.sources, asof=None)
            new = checked(job.t, league)
    reply = loaded.word(job.t, new, league.sources, remarks)
    if kept and (league.edits.get(new.edits_key) or league.aliases or league.model != "default"):
        reply.blocks.insert(
            -1,
            job.t.line(
                "The results, deductions and settings that were entered for it still apply."
            ),
        )
    return job.changed(league, reply)


def add(job: Job) -> Done:
    sources, remarks = _read(job)
    old = [each for each in job.league.sources if not any(_replaces(new, each) for new in sources)]
    sources = _beside_others(sources, [*old, *sources])
    league = replace(job.league, sources=(*old, *sources))
    new = checked(job.t, league)
    if all(each.xg_only for each in sources) and not any(
        source in season.sources for season in new.seasons for source in sources
    ):
        raise Refused(
            job.t.line("The scores in that xG file fit none of the seasons here."),
            job.t.line("Nothing was changed."),
        )
    return job.changed(league, loaded.word(job.t, new, sources, remarks, before=job.view))


def _replaces(new: Source, old: Source) -> bool:
    """A file sent again takes the place of its earlier copy."""
    games = [{(each.home, each.away) for each in source.matches} for source in (old, new)]
    same_season = min(new.dates, default=None) == min(old.dates, default=None)
    same_kind = (bool(new.table), bool(new.matches)) == (bool(old.table), bool(old.matches))
    same_ratings = {each.date for each in new.ratings} == {each.date for each in old.ratings}
    return (
        new.name == old.name and same_season and same_kind and same_ratings and games[0] <= games[1]
    )


def refresh(job: Job) -> Done:
    """Swap in the feed's newer files. What was added by hand stays, unless its season is long gone."""
    sources, _ = _read(job)
    began = min(date for source in sources for date in source.dates or [job.today])
    own = [
        each
        for each in job.league.sources
        if not each.from_feed and (began - max(each.dates, default=began)).days < 8 * 365
    ]
    league = replace(job.league, sources=(*sources, *own))
    checked(job.t, league)
    return job.changed(league, Reply())
