"""Send a request's slow work to the workers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from bot.charts import render
from bot.charts.specs import Chart
from bot.chat.reply import File, Reply
from bot.chat.request import Request
from bot.chat.translator import IN_ENGLISH, Translator
from bot.services import Services
from bot.workers import Unfinished

T = TypeVar("T")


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
