"""What every league subcommand works on. They run in a worker, from text to text."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property

from pydantic import TypeAdapter

from bot.charts.specs import Chart
from bot.chat.reply import Refused, Reply, stretch
from bot.chat.translator import IN_ENGLISH, Translator
from bot.chat.wording.general import offer
from bot.features.league.wording import overview
from core.league.data import League
from core.league.view import LeagueView, view_of


@cache
def _codec() -> TypeAdapter[League]:
    return TypeAdapter(League)


@dataclass(slots=True)
class Done:
    reply: Reply
    document: str | None = None  # the league, if it changed
    teams: list[str] = field(default_factory=list)
    chart: dict[Translator, Chart] | None = None


@dataclass
class Job:
    t: Translator
    action: str
    text: str
    document: str | None
    today: dt.date
    seed: int
    files: list[tuple[str, bytes]] = field(default_factory=list)
    feed: str | None = None

    @cached_property
    def league(self) -> League:
        return _codec().validate_json(self.document or "")

    @cached_property
    def view(self) -> LeagueView:
        return view_of(self.league)

    def team(self, typed: str) -> str:
        """Raises a question back unless exactly one team goes by that name."""
        t, directory, teams = self.t, self.view.directory, self.view.state.teams
        found = directory.find(typed, teams) if typed.strip() else []
        if len(found) == 1:
            return found[0]
        near = found or directory.suggest(typed, teams)
        offers = [
            f"/league {self.action} {self.text.replace(typed, each, 1)[:300]}"
            for each in near[:3]
            if typed
        ]
        if found:
            said = t.line(
                "Which “{name}”: {teams}?", name=stretch(typed), teams=stretch(t.comma.join(found))
            )
        else:
            said = t.line("No team here is called “{name}”.", name=stretch(typed))
        raise Refused(said, offer(t, offers or ["/league table"]))

    def answer(self, reply: Reply, chart: Callable[[Translator], Chart] | None = None) -> Done:
        reply.blocks.insert(0, overview.heading(self.t, self.view, self.today))
        return Done(reply, chart={t: chart(t) for t in (self.t, IN_ENGLISH)} if chart else None)

    def changed(self, league: League, reply: Reply) -> Done:
        after = Job(
            self.t,
            self.action,
            self.text,
            _codec().dump_json(league, exclude_defaults=True).decode(),
            self.today,
            self.seed,
        )
        return Done(after.answer(reply).reply, after.document, list(after.view.state.teams))


def perform(subcommand: Callable[[Job], Done], job: Job) -> Done:
    try:
        return subcommand(job)
    except Refused as refused:
        if job.document and job.league.asof:
            refused.reply.blocks.insert(0, overview.as_of(job.t, job.league.asof))
        raise
