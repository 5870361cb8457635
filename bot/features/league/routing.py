"""Take a league subcommand to a worker, and store what comes back."""

from __future__ import annotations

import datetime as dt
import hashlib
import pickle
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches

from bot.chat.command import MAX_MESSAGE
from bot.chat.reply import Line, Refused, Reply, stretch
from bot.chat.request import Request
from bot.chat.uploads import read_uploads
from bot.chat.wording import general
from bot.chat.work import add_chart
from bot.features.league import asking, choosing, editing, feed, loading
from bot.features.league import queries as leagues
from bot.features.league.job import Done, Job, perform
from bot.features.league.queries import Stored
from bot.services import Services
from bot.workers import Busy, Unfinished
from core.league.competitions import COMPETITIONS
from grammar.commands import FirstWordReader
from grammar.text import fold

QUESTIONS: dict[str, Callable[[Job], Done]] = {
    "table": asking.table,
    "odds": asking.season_odds,
    "team": asking.one_team,
    "match": asking.match,
    "whatif": asking.what_if,
}
CHANGES: dict[str, Callable[[Job], Done]] = {
    "load": loading.load,
    "add": loading.add,
    "result": editing.result,
    "deduct": editing.deduct,
    "adjust": editing.adjust,
    "remove": editing.remove,
    "restore": editing.restore,
    "rules": choosing.rules,
    "model": choosing.model,
    "alias": choosing.alias,
    "asof": choosing.as_of,
}
WORDS = {
    "load": "载入 加载 載入",
    "table": "standings 积分榜 積分榜",
    "odds": "概率 预测 機率",
    "team": "球队 球隊",
    "match": "比赛 比賽",
    "whatif": "what-if 假如 如果",
    "result": "results 赛果 賽果",
    "add": "添加",
    "deduct": "扣分",
    "adjust": "调整 調整",
    "remove": "移除",
    "restore": "恢复 恢復",
    "rules": "规则 規則",
    "model": "模型",
    "alias": "别名 別名",
    "asof": "截至",
}
_FEED_NAMES = {
    "premierleague": "epl",
    "英超": "epl",
    "英冠": "championship",
    "西甲": "laliga",
    "意甲": "seriea",
    "德甲": "bundesliga",
    "法甲": "ligue1",
}
split_subcommand = FirstWordReader({name: words.split() for name, words in WORDS.items()}).split
_SLOW = ("odds", "team", "whatif", "load", "add")
_RACES = 8


async def run(request: Request, services: Services) -> Reply:
    t = request.t
    action, text = split_subcommand(request.text)
    if request.uploads and not request.text:
        raise Refused(
            t.line(
                "To use this file, reply to it with `/league load`, `/league add` or `/macro import`"
            )
        )
    if not action and text:
        near = [f"/league {each}" for each in get_close_matches(fold(text).split()[0], WORDS, 1)]
        raise Refused(
            t.line("A league has no “{name}”.", name=stretch(text[:40])),
            general.offer(t, [*near, "/help league"]),
        )
    action = action or "table"
    if action not in ("load", "add", "result") and len(text) > MAX_MESSAGE:
        return general.too_long(t, len(text), MAX_MESSAGE)
    today = dt.datetime.fromtimestamp(services.now(), dt.UTC).date()
    job = Job(t, action, text, None, today, services.lasting_seed)
    if action in QUESTIONS or (action in ("rules", "model", "alias") and not text):
        async with services.lock(f"league {request.chat}"):  # after any change that came first
            stored, notes = await _refreshed(
                request, services, job, await _stored(request, services)
            )
        reply = await _ask(
            request, services, replace(job, document=stored.document), stored.version
        )
        reply.blocks += notes
        return reply
    async with services.lock(f"league {request.chat}"):
        return await _change(request, services, job)


async def _stored(request: Request, services: Services) -> Stored:
    if stored := await services.database.read(leagues.read, request.chat):
        return stored
    raise Refused(
        request.t.line("There is no league here yet. Try `/league load demo` or `/league load epl`")
    )


async def _perform(request: Request, services: Services, job: Job) -> Done:
    lane = services.workers.long if job.action in _SLOW else services.workers.quick
    return await lane.run(request.user.id, perform, (QUESTIONS | CHANGES)[job.action], job)


async def _ask(request: Request, services: Services, job: Job, version: str) -> Reply:
    key = version, job.today, job.t.language, job.action, job.text
    if key in services.answers:
        reply: Reply = pickle.loads(
            services.answers[key]
        )  # a copy, since replies are changed on their way out
        return reply
    done = await _perform(request, services, job)
    if done.chart:
        await add_chart(request, services, done.reply, job.action, done.chart.__getitem__)
    if done.reply.files or not done.chart:
        services.answers[key] = pickle.dumps(done.reply)
    return done.reply


def _as_stored(done: Done, master: str, name: str | None, refresh_at: int | None) -> Stored:
    document = done.document or ""
    return Stored(
        master,
        hashlib.blake2b(document.encode(), digest_size=16).hexdigest(),
        document,
        done.teams,
        name,
        refresh_at,
    )


def _next_refresh(services: Services, fetched: feed.Fetched) -> int:
    return services.now() + (feed.RETRY_SECONDS if fetched.failed else feed.FRESH_SECONDS)


def _feed_notes(request: Request, fetched: feed.Fetched) -> list[Line]:
    t = request.t
    if fetched.stale or not fetched.files:
        return [t.line("The feed is not working just now, so this is my stored copy.")]
    if fetched.missing:
        return [
            t.line(
                "The feed has no usable file for {season} yet, so this is the season before.",
                season=fetched.missing,
            )
        ]
    return []


async def _refreshed(
    request: Request, services: Services, job: Job, stored: Stored
) -> tuple[Stored, list[Line]]:
    if not stored.feed or services.now() < (stored.refresh_at or 0):
        return stored, []
    with suppress(Refused, Unfinished):  # the stored league is still an answer
        fetched = await feed.fetch(services, request.user.id, stored.feed, job.today)
        new = stored._replace(refresh_at=_next_refresh(services, fetched))
        if fetched.files:
            refresh = replace(job, document=stored.document, files=fetched.files, feed=stored.feed)
            done = await services.workers.quick.run(request.user.id, loading.refresh, refresh)
            new = _as_stored(done, stored.master, stored.feed, new.refresh_at)
        await services.database.write(leagues.replace, request.chat, stored, new)
        return new, _feed_notes(request, fetched)
    return stored, []


async def _change(request: Request, services: Services, job: Job) -> Reply:
    t, loads, fetched = request.t, job.action == "load", None
    name = re.sub(r"\s", "", fold(job.text))
    name = _FEED_NAMES.get(name, name)
    for attempt in range(_RACES):
        stored = (
            await services.database.read(leagues.read, request.chat)
            if loads
            else await _stored(request, services)
        )
        if (
            stored
            and stored.master != request.user.id
            and not request.chat.is_private
            and not await request.is_admin()
        ):
            raise Refused(t.line("Only admins and whoever loaded this league can change it."))
        if not attempt and loads and name in COMPETITIONS and not request.uploads:
            fetched = await feed.fetch(services, request.user.id, name, job.today)
            if not fetched.files:
                raise Refused(
                    t.line(
                        "I cannot get that league from the feed just now, and have no stored copy."
                    ),
                    t.line("Nothing was changed."),
                )
            job = replace(job, files=fetched.files, feed=name)
        elif not attempt and job.action in ("load", "add"):
            job = replace(job, files=await read_uploads(request))
        done = await _perform(
            request, services, replace(job, document=stored.document if stored else None)
        )
        if stored and not loads:
            new = _as_stored(done, stored.master, stored.feed, stored.refresh_at)
        else:
            new = _as_stored(
                done,
                request.user.id,
                job.feed,
                _next_refresh(services, fetched) if fetched else None,
            )
        if await services.database.write(leagues.replace, request.chat, stored, new):
            done.reply.blocks += _feed_notes(request, fetched) if fetched else []
            return done.reply
    raise Busy  # other processes kept changing it first
