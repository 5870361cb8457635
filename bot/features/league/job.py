"""What a league's subcommand is given in its worker, and what it hands back."""

from __future__ import annotations

import datetime as dt
import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from bot.charts.specs import Chart
from bot.chat.reply import Refused, Reply
from bot.chat.request import Request
from bot.chat.translator import IN_ENGLISH, Translator
from bot.features.league.stored import StoredLeague
from bot.features.league.upgrades import keep_merged_clubs
from bot.features.league.wording import mistakes, overview, rules
from bot.services import Services
from bot.storage.formats import StoredFormat
from core.league.competitions import Competition
from core.league.data import League
from core.league.known_teams import KnownTeams
from core.league.targets import in_this_league
from core.league.view import LeagueView, view_of
from core.mistakes import Mistake
from grammar.league.questions import Question, Topic, parse_question

T = TypeVar("T")

FORMAT = StoredFormat("league", League, upgrades=(keep_merged_clubs,))


@dataclass(frozen=True, slots=True)
class LeagueAnswer:
    reply: Reply
    chart: dict[Translator, Chart] | None = None  # in each language that it may be drawn in


@dataclass(frozen=True, slots=True, kw_only=True)
class LeagueChange:
    reply: Reply
    document: str
    version: str
    teams: list[str]
    text_to_keep: str = ""  # for the history, where the rest of the message may name someone

    def applied_to(self, stored: StoredLeague) -> StoredLeague:
        listing = stored.listing._replace(version=self.version, teams=tuple(self.teams))
        return StoredLeague(listing, self.document)


@dataclass(kw_only=True)
class LeagueJob:
    t: Translator
    subcommand: str
    text: str
    today: dt.date
    seed: int
    document: str | None = None  # None if the chat has no league yet
    name: str = ""  # the league's
    only_asks: bool = False  # so a name may be taken as fans usually mean it
    by: str = ""  # the key of whoever is changing it
    people: dict[str, str] = field(default_factory=dict)  # names by key, in an answer `with_names`
    files: list[tuple[str, bytes]] = field(default_factory=list)
    feed: Competition | None = None  # if the files came from the feed
    feed_years: list[int] = field(default_factory=list)  # in which each file's season began

    @cached_property
    def league(self) -> League:
        return replace(FORMAT.from_json(json.loads(self.document or "")), name=self.name)

    @cached_property
    def view(self) -> LeagueView:
        view = view_of(self.league)
        if not self.only_asks:
            return view
        return replace(view, directory=view.directory.for_question(self.text, view.state.teams))

    @property
    def day(self) -> dt.date:
        """On which the league is seen."""
        return self.league.asof or self.today

    def question(self, under: Topic | None = None) -> Question:
        """The text as a fan's question."""
        state = self.view.state
        asked = parse_question(self.text, KnownTeams(self.view), state.rules.zones, under)
        return replace(asked, target=asked.target and in_this_league(state, asked.target))

    def answer(
        self, reply: Reply, chart: Callable[[Translator], Chart] | None = None
    ) -> LeagueAnswer:
        rules.name_assumption(self.t, self.view, reply)
        reply.blocks.insert(0, overview.heading(self.t, self.view, self.today))
        return LeagueAnswer(reply, {t: chart(t) for t in (self.t, IN_ENGLISH)} if chart else None)

    def change(self, league: League, reply: Reply) -> LeagueChange:
        view = view_of(replace(league, name=self.name))
        reply.blocks.insert(0, overview.heading(self.t, view, self.today))
        fields = FORMAT.to_json(replace(league, name=""))
        document = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
        return LeagueChange(
            reply=reply,
            document=document,
            version=hashlib.blake2b(document.encode(), digest_size=16).hexdigest(),
            teams=list(view.state.teams),
        )


def today(services: Services) -> dt.date:
    return dt.datetime.fromtimestamp(services.now(), dt.UTC).date()


def job_for(request: Request, services: Services, stored: StoredLeague | None) -> LeagueJob:
    return LeagueJob(
        t=request.t,
        subcommand=request.subcommand,
        text=request.text,
        today=today(services),
        seed=services.lasting_seed,
        document=stored.document if stored else None,
        name=stored.listing.name if stored else "",
    )


def perform(work: Callable[[LeagueJob], T], job: LeagueJob) -> T:
    """Runs in the worker, and turns a mistake into a refusal."""
    try:
        return work(job)
    except Mistake as mistake:
        refused = mistakes.refusal(job.t, mistake, job)
    except Refused as error:
        refused = error
    if job.document and job.league.asof:
        refused.reply.blocks.insert(0, overview.as_of(job.t, job.league.asof))
    raise refused
