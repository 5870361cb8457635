"""Carry the library's requests over aiohttp.

Its default, httpx, goes through its whole pool for each request, which under load took more
processor time than everything else that the bot does.
"""

from __future__ import annotations

from typing import Any

import aiohttp
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.connections import Connector, NoConnection
from bot.settings import Settings

_CONNECTIONS = 100
_CONNECT_SECONDS = 5
_READ_SECONDS = 15.0
_TRANSFER_SECONDS = 60  # for a whole request, beyond the wait for its answer


class Transport(BaseRequest):
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return _READ_SECONDS

    async def initialize(self) -> None:
        if not self._session:
            self._session = aiohttp.ClientSession(connector=Connector(self._settings, _CONNECTIONS))

    async def shutdown(self) -> None:
        if session := self._session:
            self._session = None
            await session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        if not self._session:
            raise NetworkError("The connection has been closed")
        seconds = read_timeout if isinstance(read_timeout, int | float) else _READ_SECONDS
        timeout = aiohttp.ClientTimeout(
            sock_connect=_CONNECT_SECONDS, sock_read=seconds, total=seconds + _TRANSFER_SECONDS
        )
        try:
            async with self._session.request(
                method, url, data=_body(request_data), timeout=timeout
            ) as response:
                return response.status, await response.read()
        except NoConnection as error:
            # Not `TimedOut`: nothing was sent, so it is safe to repeat.
            raise NetworkError(str(error)) from error
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(type(error).__name__) from None  # its text can hold the token


def _body(data: RequestData | None) -> aiohttp.FormData | None:
    if not data:
        return None
    form = aiohttp.FormData(data.json_parameters, quote_fields=False)
    for name, (filename, content, kind) in data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=kind)
    return form
