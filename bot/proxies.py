"""Which proxy, if any, an address is reached through."""

from __future__ import annotations

import base64
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network
from urllib.parse import unquote

from yarl import URL

OWN_SETTING = "ODDSBOT_PROXY"

# Names are always looked up by the proxy, since a network that blocks a site often lies about it.
_SCHEMES = {
    "http": "http",
    "https": "https",
    "socks": "socks5",
    "socks5": "socks5",
    "socks5h": "socks5",
}
_SOCKS_PORT = 1080


class BadProxy(ValueError):
    """It never quotes the address, which may hold a password."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Proxy:
    setting: str  # the variable that named it
    scheme: str
    host: str
    port: int
    username: str = field(repr=False)
    password: str = field(repr=False)

    @property
    def url(self) -> URL:
        """Without the name and password."""
        return URL.build(scheme=self.scheme, host=self.host, port=self.port)

    @property
    def basic_credentials(self) -> str:
        return base64.b64encode(f"{self.username}:{self.password}".encode()).decode()

    def __str__(self) -> str:
        return f"{self.url} ({self.setting})"


def parse_proxy(address: str, setting: str) -> Proxy:
    """As curl does, it takes an address with no scheme for HTTP. A password needs no escapes."""
    scheme, has_scheme, rest = address.strip().partition("://")
    if not has_scheme:
        rest = scheme
        scheme = "http"
    if scheme.lower() not in _SCHEMES:
        raise BadProxy("must start with http://, https:// or socks5://")
    scheme = _SCHEMES[scheme.lower()]
    login, _, location = rest.rpartition("@")
    try:
        url = URL(f"{scheme}://{location}")
    except ValueError:
        url = URL()
    if not url.host or " " in location or url.path_qs != "/":
        raise BadProxy("must have a host and a port, as in http://127.0.0.1:7890")
    username, _, password = map(unquote, login.partition(":"))
    if not (username + password).isascii():
        raise BadProxy("must have only ASCII characters in its name and password")
    return Proxy(
        setting=setting,
        scheme=scheme,
        host=url.host,
        port=url.port or _SOCKS_PORT,
        username=username,
        password=password,
    )


@dataclass(frozen=True, slots=True, repr=False)
class Proxies:
    own: str | None
    usual: Mapping[str, str]  # by "http", "https", "all" and "no", as urllib gives them

    def choose(self, url: URL) -> Proxy | None:
        if self.own:
            return parse_proxy(self.own, OWN_SETTING)
        scheme = "https" if url.scheme in ("https", "wss") else "http"
        key = scheme if self.usual.get(scheme) else "all"
        if not self.usual.get(key) or self._is_exempt(url):
            return None
        setting, is_local = f"{key.upper()}_PROXY", is_loopback(url.host or "")
        try:
            proxy = parse_proxy(self.usual[key], setting)
        except BadProxy as error:
            if is_local:
                return None
            raise BadProxy(f"{setting} {error}") from None
        # The variables are set for every program, and a proxy elsewhere has another loopback.
        return None if is_local and not is_loopback(proxy.host) else proxy

    def _is_exempt(self, url: URL) -> bool:
        entries = self.usual.get("no", "").lower().replace(",", " ").split()
        return any(_covers(entry, url) for entry in entries)

    @property
    def secrets(self) -> list[str]:
        """Not a password alone: a common word would be hidden wherever it stood, and so shown."""
        secrets = []
        for address in filter(None, (self.own, *self.usual.values())):
            with suppress(BadProxy):
                proxy = parse_proxy(address, "")
                if proxy.password:
                    secrets += [f"{proxy.username}:{proxy.password}", proxy.basic_credentials]
        return secrets


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return f".{host}".endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _covers(entry: str, url: URL) -> bool:
    """An entry of NO_PROXY is `*`, a range of addresses, or a domain with or without a port."""
    if entry == "*":
        return True
    with suppress(ValueError):
        return ip_address(url.host or "") in ip_network(entry.strip("[]"), strict=False)
    domain = "." + entry.lstrip("*.")
    return f".{url.host}".endswith(domain) or f".{url.host}:{url.port}".endswith(domain)
