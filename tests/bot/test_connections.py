import asyncio
import ssl
from contextlib import asynccontextmanager, closing, suppress

import aiohttp
import pytest

from bot.connections import Connector, NoConnection, trusted_roots
from bot.settings import Settings
from tests.standins.feed import Feed
from tests.standins.proxies import PASSWORD, Authority, proxying


@pytest.fixture
def authority(tmp_path):
    return Authority(tmp_path)


async def get(url, **settings):
    connector = Connector(Settings(_env_file=None, **settings))
    limits = aiohttp.ClientTimeout(sock_connect=1)
    async with (
        aiohttp.ClientSession(connector=connector, timeout=limits) as session,
        session.get(url) as response,
    ):
        return response.status


@asynccontextmanager
async def listening(answer, tls=None):
    """Yields the port."""

    async def answer_and_close(reader, writer):
        with closing(writer), suppress(OSError):
            await answer(reader, writer)

    async with await asyncio.start_server(answer_and_close, "127.0.0.1", 0, ssl=tls) as server:
        yield server.sockets[0].getsockname()[1]


async def pour(reader, writer):
    with closing(writer):
        while data := await reader.read(2**16):
            writer.write(data)


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_the_proxy_looks_up_names_and_certificates_are_still_checked(
    tmp_path, authority, scheme
):
    async with proxying(tmp_path, scheme, PASSWORD) as proxy, authority.securing(Feed()) as feed:
        url = feed.url.replace("127.0.0.1", "localhost")
        assert await get(url, proxy=proxy.url(PASSWORD), SSL_CERT_FILE=authority.root_file) == 404
        assert url.removeprefix("https://") in proxy.log
        with pytest.raises(NoConnection, match="certificate of localhost is not trusted"):
            await get(url, proxy=proxy.url(PASSWORD))


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_each_fault_of_a_proxy_is_named(tmp_path, scheme):
    async with Feed() as feed:
        async with proxying(tmp_path, scheme, PASSWORD) as proxy:
            for wrong in (None, "mistyped"):
                with pytest.raises(NoConnection, match="refused the login"):
                    await get(feed.url, proxy=proxy.url(wrong))
            with pytest.raises(NoConnection, match=r"gives no connection to 127\.0\.0\.1 \(code"):
                await get("http://127.0.0.1:9", proxy=proxy.url(PASSWORD))
            other_kind = {"http": "socks5", "socks5": "http"}[scheme]
            with pytest.raises(NoConnection, match="Check its kind"):
                await get(feed.url, proxy=f"{other_kind}://127.0.0.1:{proxy.port}")
        with pytest.raises(NoConnection, match=r"\(ODDSBOT_PROXY\) does not answer"):
            await get(feed.url, proxy=proxy.url(PASSWORD))
        assert not feed.requests


async def test_a_silent_proxy_is_given_up_on():
    async with listening(lambda reader, _: reader.read()) as port:
        with pytest.raises(NoConnection, match="timed out"):
            await get("https://127.0.0.1:9", proxy=f"http://127.0.0.1:{port}")


async def test_plain_http_passes_a_proxy_that_tunnels_only_to_443(tmp_path):
    async with proxying(tmp_path, "http", PASSWORD, ["ConnectPort 443"]) as proxy, Feed() as feed:
        assert await get(f"{feed.url}/file", proxy=proxy.url(PASSWORD)) == 404
        assert f"GET {feed.url}/file" in proxy.log


async def test_the_proxy_itself_may_speak_tls(tmp_path, authority):
    async with proxying(tmp_path, "http") as proxy, authority.securing(Feed()) as feed:

        async def pass_on(reader, writer):
            from_proxy, to_proxy = await asyncio.open_connection("127.0.0.1", proxy.port)
            await asyncio.gather(pour(reader, to_proxy), pour(from_proxy, writer))

        async with listening(pass_on, authority.server_context) as port:
            address = f"https://127.0.0.1:{port}"
            assert await get(feed.url, proxy=address, SSL_CERT_FILE=authority.root_file) == 404
        assert proxy.carried(feed)


def test_a_system_without_roots_still_has_mozillas(monkeypatch):
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)
    assert trusted_roots.__wrapped__(None).cert_store_stats()["x509_ca"] > 50
