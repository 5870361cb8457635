"""`oddsbot health`, for a container's health check."""

from __future__ import annotations

from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException

_WAITING_SECONDS = 4
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def answers(host: str, port: int) -> bool:
    """Never through a proxy."""
    connection = HTTPConnection(_LOOPBACK_OF.get(host, host), port, timeout=_WAITING_SECONDS)
    try:
        with closing(connection):
            connection.request("GET", "/healthz")
            return connection.getresponse().status == HTTPStatus.OK
    except (OSError, HTTPException):
        return False
