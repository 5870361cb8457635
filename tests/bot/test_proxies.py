"""Only the choice of a proxy: nothing here connects."""

import logging

import pytest
from yarl import URL

from bot.proxies import BadProxy, Proxies, parse_proxy
from bot.server.logs import RedactingFormatter

USUAL = {"http": "plain.test:1", "https": "secure.test:2", "all": "socks5://all.test:3"}


@pytest.mark.parametrize(
    ("address", "url", "password"),
    [
        ("127.0.0.1:7890", "http://127.0.0.1:7890", ""),
        ("HTTP://proxy.test:8080/", "http://proxy.test:8080", ""),
        ("socks://[::1]", "socks5://[::1]:1080", ""),
        ("socks5h://ana:a%40b@proxy.test:9", "socks5://proxy.test:9", "a@b"),
        ("https://ana:p@s/s#w?r:d@proxy.test:9", "https://proxy.test:9", "p@s/s#w?r:d"),
    ],
)
def test_an_address_is_read_as_people_write_it(address, url, password):
    proxy = parse_proxy(address, "ODDSBOT_PROXY")
    assert (str(proxy), proxy.password) == (f"{url} (ODDSBOT_PROXY)", password)


@pytest.mark.parametrize(
    ("proxies", "url", "setting"),
    [
        (Proxies("own.test:4", USUAL | {"no": "*"}), "https://chat.test", "ODDSBOT_PROXY"),
        (Proxies("own.test:4", {}), "http://127.0.0.1:9", "ODDSBOT_PROXY"),
        (Proxies(None, {"http": "localhost:7890"}), "http://127.0.0.1:9", "HTTP_PROXY"),
        (Proxies(None, USUAL), "https://chat.test", "HTTPS_PROXY"),
        (Proxies(None, USUAL), "wss://chat.test", "HTTPS_PROXY"),
        (Proxies(None, USUAL), "ws://chat.test", "HTTP_PROXY"),
        (Proxies(None, USUAL | {"https": ""}), "https://chat.test", "ALL_PROXY"),
        (Proxies(None, USUAL | {"no": "at.test,chat.test:8"}), "https://chat.test", "HTTPS_PROXY"),
    ],
)
def test_our_own_setting_comes_first_and_all_proxy_last(proxies, url, setting):
    assert proxies.choose(URL(url)).setting == setting


@pytest.mark.parametrize(
    ("no_proxy", "url"),
    [
        ("", "http://127.0.0.2:9"),
        ("", "http://localhost:9"),
        ("", "http://[::1]:9"),
        ("*", "https://chat.test"),
        ("other.test, Chat.test", "wss://gateway.chat.test"),
        (".chat.test", "https://chat.test"),
        ("*.chat.test", "https://cdn.chat.test"),
        ("chat.test:443", "https://chat.test"),
        ("192.0.2.0/24", "http://192.0.2.7:8081"),
        ("[2001:db8::1]", "http://[2001:db8::1]:8081"),
    ],
)
def test_loopback_and_no_proxy_go_direct(no_proxy, url):
    assert Proxies(None, USUAL | {"no": no_proxy}).choose(URL(url)) is None


def test_an_unusable_variable_is_named_rather_than_bypassed():
    with pytest.raises(BadProxy, match="ALL_PROXY must start with"):
        Proxies(None, {"all": "socks4://proxy.test:9"}).choose(URL("https://chat.test"))


def test_a_library_cannot_log_a_login():
    secrets = Proxies(None, {"https": "ana:a/b@proxy.test:9"}).secrets
    record = logging.makeLogRecord({"msg": "ana:a/b@proxy.test, Basic YW5hOmEvYg=="})
    assert (
        RedactingFormatter(secrets).format(record).endswith("[hidden]@proxy.test, Basic [hidden]")
    )
