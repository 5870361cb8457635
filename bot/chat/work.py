"""Send a request's slow work to the workers.

Whatever depends on a user's text is linear in it, or priced, or in a worker that can be killed.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from bot.charts import render
from bot.charts.specs import Chart
from bot.chat.reply import File, Reply
from bot.chat.request import Request
from bot.chat.translator import IN_ENGLISH, Translator
from bot.services import Services
from bot.workers import Unfinished
from core.budget import Budget, TooCostly

T = TypeVar("T")

LOOP_SECONDS = 0.003
QUICK_SECONDS = 0.15


@dataclass(frozen=True, slots=True)
class Allowance:
    """How much work one attempt at a priced job may do."""

    seconds: float
    is_last: bool = False  # so the job has to answer, and fits what it can into the time

    @property
    def is_on_loop(self) -> bool:
        return self.seconds <= LOOP_SECONDS

    def budget(self) -> Budget:
        """For work that cannot be made smaller."""
        return Budget.unlimited() if self.is_last else Budget(self.seconds)


async def run_priced(
    request: Request, services: Services, job: Callable[..., T], *arguments: Any
) -> T:
    """Run `job(*arguments, allowance)` in the cheapest place that can afford it.

    The job raises `TooCostly` before a step that does not fit, and is then started again elsewhere.
    """
    user, workers = request.user.id, services.workers
    try:
        return job(*arguments, Allowance(LOOP_SECONDS))
    except TooCostly as costly:
        needed = costly.seconds
    if needed <= QUICK_SECONDS:
        with suppress(TooCostly):
            return await workers.quick.run(user, job, *arguments, Allowance(QUICK_SECONDS))
    return await workers.long.run_sized(user, partial(_last_attempt, job, arguments))


def _last_attempt(job: Callable[..., T], arguments: tuple[Any, ...], seconds: float) -> T:
    return job(*arguments, Allowance(seconds, is_last=True))


async def run_in_worker(
    request: Request, services: Services, job: Callable[..., T], *arguments: Any
) -> T:
    """In the lane that the request's subcommand declares."""
    return await services.workers.lane(request.lane).run(request.user.id, job, *arguments)


async def add_chart(
    request: Request,
    services: Services,
    reply: Reply,
    name: str,
    describe: Callable[[Translator], Chart],
) -> None:
    """An answer is still worth sending when its chart cannot be drawn."""
    t = request.t
    try:
        image = await services.workers.quick.run(
            request.user.id, render, describe(t), t.language, describe(IN_ENGLISH)
        )
    except Unfinished:
        reply.blocks.append(t.line("The chart was skipped because I am busy."))
    else:
        reply.files.append(File(f"{name}.png", image))
