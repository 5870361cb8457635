"""Connections to Discord, Telegram and the feed: the same proxies and trusted roots for all."""

from __future__ import annotations

import os
import ssl
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING

import aiohttp
import certifi
from aiohttp_socks import (
    ProxyConnectionError,
    ProxyConnector,
    ProxyError,
    ProxyTimeoutError,
    ProxyType,
)
from yarl import URL

from bot.proxies import OWN_SETTING, BadProxy, Proxy
from bot.settings import Settings

if TYPE_CHECKING:
    from aiohttp.connector import Connection
    from aiohttp.tracing import Trace

_WRONG_LOGIN = (HTTPStatus.UNAUTHORIZED, HTTPStatus.PROXY_AUTHENTICATION_REQUIRED)
_NO_TUNNELS = (HTTPStatus.FORBIDDEN, HTTPStatus.METHOD_NOT_ALLOWED, HTTPStatus.NOT_IMPLEMENTED)
_FAILURES = (
    OSError,
    EOFError,
    BadProxy,
    aiohttp.ClientError,
    ProxyError,
    ProxyConnectionError,
    ProxyTimeoutError,
)


class NoConnection(aiohttp.ClientConnectorError):
    """Nothing was sent. Its text says why and what to do, and holds no token or password."""

    def __init__(self, request: aiohttp.ClientRequest, error: Exception, reason: str) -> None:
        super().__init__(request.connection_key, OSError(getattr(error, "errno", None), reason))

    def __str__(self) -> str:
        return str(self.strerror)


@cache
def trusted_roots(extra_file: Path | None) -> ssl.SSLContext:
    """The system's, and Mozilla's, since Python on macOS and in small images comes with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    if extra_file:
        with suppress(OSError):  # as OpenSSL does. `doctor` reports it
            context.load_verify_locations(extra_file)
    context.set_alpn_protocols(["http/1.1"])
    return context


class Connector(aiohttp.TCPConnector):
    """Chooses a proxy for each request, which aiohttp does for neither SOCKS nor discord.py."""

    def __init__(self, settings: Settings, limit: int = 0) -> None:
        """`limit` is on the connections in use at once, and 0 is none."""
        self._roots = trusted_roots(settings.certificates_file)
        super().__init__(ssl=self._roots, limit=limit)
        self._proxies = settings.proxies
        self._tunnels: dict[Proxy, ProxyConnector] = {}
        self._without_tunnel: set[URL] = set()

    async def connect(
        self,
        req: aiohttp.ClientRequest,
        traces: list[Trace],
        timeout: aiohttp.ClientTimeout,  # noqa: ASYNC109
    ) -> Connection:
        proxy = None
        try:
            proxy = self._proxies.choose(req.url)
            if proxy and (tunnelled := await self._open_tunnel(proxy, req, traces, timeout)):
                return tunnelled
            if proxy:
                _address_to(proxy, req)
            return await super().connect(req, traces, timeout)
        except _FAILURES as error:
            raise NoConnection(req, error, _explain(error, req.url, proxy)) from None

    async def _open_tunnel(
        self,
        proxy: Proxy,
        request: aiohttp.ClientRequest,
        traces: list[Trace],
        limits: aiohttp.ClientTimeout,
    ) -> Connection | None:
        """`None` if the proxy, as many do, gives no tunnel for plain HTTP.

        One is tried even then, since inside it the proxy's errors cannot pass for the server's.
        """
        if request.url.origin() in self._without_tunnel:
            return None
        if proxy not in self._tunnels:
            self._tunnels[proxy] = ProxyConnector(
                host=proxy.host,
                port=proxy.port,
                proxy_type=ProxyType.SOCKS5 if proxy.scheme == "socks5" else ProxyType.HTTP,
                username=proxy.username,
                password=proxy.password,
                rdns=True,
                proxy_ssl=self._roots if proxy.scheme == "https" else None,
                ssl=self._roots,
                limit=self.limit,
            )
        try:
            return await self._tunnels[proxy].connect(request, traces, limits)
        except ProxyError as error:
            if request.is_ssl() or error.error_code not in _NO_TUNNELS:
                raise
        self._without_tunnel.add(request.url.origin())
        return None

    async def close(self, *, abort_ssl: bool = False) -> None:
        await super().close(abort_ssl=abort_ssl)
        for tunnels in self._tunnels.values():
            await tunnels.close(abort_ssl=abort_ssl)


def _address_to(proxy: Proxy, request: aiohttp.ClientRequest) -> None:
    request.proxy = proxy.url
    if proxy.username:
        request.headers["Proxy-Authorization"] = f"Basic {proxy.basic_credentials}"


def _explain(error: Exception, url: URL, proxy: Proxy | None) -> str:
    if isinstance(error, BadProxy):
        return f"{error}."
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        error = error.certificate_error
    if isinstance(error, ssl.SSLCertVerificationError):
        whose = f"{url.host} or of the proxy" if proxy and proxy.scheme == "https" else url.host
        return (
            f"The certificate of {whose} is not trusted ({error.verify_message.rstrip('.')}). "
            "Check the clock. If your network inspects TLS, name its root in SSL_CERT_FILE."
        )
    if not proxy:
        return (
            f"The network gives no connection to {url.host} ({_reason(error)}). "
            f"If this host needs a proxy, set {OWN_SETTING}."
        )
    if isinstance(error, ProxyConnectionError | aiohttp.ClientProxyConnectionError):
        return f"The proxy {proxy} does not answer. Check that it runs, and its port."
    # SOCKS gives no code for a failed login.
    if isinstance(error, ProxyError) and (
        error.error_code in _WRONG_LOGIN or "authentication" in str(error).lower()
    ):
        return f"The proxy {proxy} refused the login. Check its name and password."
    return (
        f"The proxy {proxy} gives no connection to {url.host} ({_reason(error)}). "
        "Check its kind and its rules."
    )


def _reason(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "the name is not found"
    if isinstance(error, TimeoutError | ProxyTimeoutError):
        return "timed out"
    if isinstance(error, ssl.SSLError):
        return "TLS failed"
    if isinstance(error, ProxyError):  # its text can quote whatever the proxy sent
        return f"code {error.error_code:d}" if error.error_code else "its reply makes no sense"
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno)
    return "the connection was closed"


def why_unreachable(error: BaseException | None) -> str | None:
    """What a `NoConnection` said, however a library has wrapped it."""
    while error and not isinstance(error, NoConnection):
        error = error.__cause__ or error.__context__
    return str(error) if error else None


def proxies_in_use(settings: Settings) -> str:
    """For the log and `doctor`."""
    addresses = [settings.feed_url]
    if settings.discord_token:
        addresses.append(settings.discord_api_url or "https://discord.com")
    if settings.telegram_token:
        addresses.append(settings.telegram_api_url)
    names = []
    for address in addresses:
        try:
            names.append(str(settings.proxies.choose(URL(address)) or "none"))
        except ValueError as error:
            names.append(f"unusable ({error})")
    return ", ".join(dict.fromkeys(names))
