"""Download one of the feed's files."""

from __future__ import annotations

import asyncio
from http import HTTPStatus

import aiohttp

from bot.connections import Connector, why_unreachable
from bot.settings import Settings

_DOWNLOAD_SECONDS = 8
_MOST_BYTES = 5 * 2**20
_MOST_REDIRECTS = 5


class FeedFailed(Exception):
    """Says why, without the address, which may hold a password."""


async def download(settings: Settings, path: str) -> bytes:
    """Empty if the feed has no such file."""
    url = f"{settings.feed_url}/{path}"
    try:
        async with (
            asyncio.timeout(_DOWNLOAD_SECONDS),
            aiohttp.ClientSession(connector=Connector(settings)) as session,
            session.get(url, max_redirects=_MOST_REDIRECTS) as response,
        ):
            schemes = {step.url.scheme for step in (*response.history, response)}
            if url.startswith("https:") and "http" in schemes:
                raise FeedFailed("It redirects from HTTPS to plain HTTP.")
            return await _content(response)
    except TimeoutError:
        raise FeedFailed("It timed out. If this host needs a proxy, set ODDSBOT_PROXY.") from None
    except aiohttp.TooManyRedirects:
        raise FeedFailed("It redirects too many times.") from None
    except (aiohttp.ClientError, ValueError) as error:
        raise FeedFailed(why_unreachable(error) or f"{type(error).__name__}.") from None


async def _content(response: aiohttp.ClientResponse) -> bytes:
    if response.status == HTTPStatus.NOT_FOUND:
        return b""
    if response.status != HTTPStatus.OK:
        raise FeedFailed(f"It answers with status {response.status}.")
    content = bytearray()
    async for chunk in response.content.iter_any():
        content += chunk
        if len(content) > _MOST_BYTES:
            raise FeedFailed("Its file is too large.")
    if not content:
        raise FeedFailed("Its file is empty.")
    return bytes(content)
