"""The named leagues, from openfootball. Only these fixed paths are ever fetched."""

from __future__ import annotations

import asyncio
import datetime as dt
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from bot.chat.decoding import decode
from bot.features.league import queries as leagues
from bot.features.league.files.errors import Unreadable
from bot.services import Services
from core.league.competitions import COMPETITIONS, season_name

if TYPE_CHECKING:
    import ssl

FRESH_SECONDS = 6 * 3600
RETRY_SECONDS = 600

_MOST_BYTES = 5 * 2**20
_SECONDS = 8


@dataclass(frozen=True, slots=True)
class Fetched:
    files: list[tuple[str, bytes]]  # up to three seasons, from the oldest
    missing: str | None  # the current season, if the feed does not have it
    stale: bool  # the feed failed, so a stored copy stands in
    failed: bool


def is_readable(content: bytes) -> bool:
    from bot.features.league.files.league_file import read_league_file

    try:
        return content.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{") and bool(
            read_league_file("", content).sources[0].matches
        )
    except Unreadable:
        return False


@cache
def _certificates() -> ssl.SSLContext:
    import httpx

    return httpx.create_ssl_context()


async def _download(url: str) -> bytes | None:
    """Empty if the feed has no such file, and `None` if it failed."""
    verify = await asyncio.to_thread(_certificates)
    import httpx

    content = b""
    try:
        async with (
            asyncio.timeout(_SECONDS),
            httpx.AsyncClient(verify=verify) as client,
            client.stream("GET", url) as response,
        ):
            if response.status_code != httpx.codes.OK:
                return b"" if response.status_code == httpx.codes.NOT_FOUND else None
            async for chunk in response.aiter_bytes():
                if len(content := content + chunk) > _MOST_BYTES:
                    return None
    except (httpx.HTTPError, TimeoutError):
        return None
    return content or None


async def fetch(services: Services, user: str, league: str, today: dt.date) -> Fetched:
    async def season(year: int) -> tuple[bytes | None, bool]:
        """The file, and whether the feed failed."""
        path = f"{season_name(year)}/{COMPETITIONS[league].feed_code}.json"
        cached = await services.database.read(leagues.cached_file, path)
        if cached and services.now() - cached[1] < FRESH_SECONDS:
            return cached[0].encode(), False
        content = await _download(f"{services.settings.feed_url}/{path}")
        usable: bool = await services.workers.quick.run(user, is_readable, content or b"")
        if content and usable:
            await services.database.write(
                leagues.cache_file, path, decode(content).replace("\0", ""), services.now()
            )
            return content, False
        return cached[0].encode() if cached else None, content != b"" or cached is not None

    this_year = today.year - (today.month < 7)
    years = [this_year - back for back in range(3)]
    found = list(await asyncio.gather(*map(season, years)))
    missing = season_name(this_year) if found[0][0] is None else None
    failed = found[0][1]
    if missing:
        years, found = (
            [*years[1:], this_year - 3],
            [*found[1:], await season(this_year - 3) if found[1][0] else (None, False)],
        )
    files = [
        (f"{league} {season_name(year)}", content)
        for year, (content, _) in zip(years, found, strict=True)
        if content
    ]
    return Fetched(
        files[::-1] if found[0][0] else [],
        missing,
        bool(found[0][0]) and found[0][1],
        failed or found[0][1],
    )
