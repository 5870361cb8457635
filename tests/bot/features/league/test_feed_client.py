import datetime as dt

import pytest

from bot.features.league.feed_client import FeedFailed, download
from bot.settings import Settings
from tests.standins.feed import Feed
from tests.standins.proxies import Authority

PATH = "2025-26/en.1.json"


async def test_a_feed_that_has_moved_is_followed(bot):
    bot.time = dt.datetime(2025, 10, 1, tzinfo=dt.UTC).timestamp()
    async with Feed() as old, Feed() as new:
        new.publish(2025, [1, 0])
        old.moved_to = new.url
        bot.services.settings.feed_url = old.url
        assert "Premier League 2025-26" in await bot.text("/league load epl")


async def test_redirects_in_a_circle_or_out_of_tls_are_refused(tmp_path):
    authority = Authority(tmp_path)
    async with authority.securing(Feed()) as secure, Feed() as plain:
        plain.publish(2025, [1, 0])
        settings = Settings(_env_file=None, feed_url=secure.url, SSL_CERT_FILE=authority.root_file)
        for target, cause in ((secure, "too many times"), (plain, "from HTTPS to plain HTTP")):
            secure.moved_to = target.url
            with pytest.raises(FeedFailed, match=cause):
                await download(settings, PATH)


@pytest.mark.parametrize(("size", "cause"), [(0, "empty"), (5 * 2**20 + 1, "too large")])
async def test_a_file_of_the_wrong_size_is_refused(size, cause):
    async with Feed() as feed:
        feed.files[f"/{PATH}"] = " " * size
        with pytest.raises(FeedFailed, match=cause):
            await download(Settings(_env_file=None, feed_url=feed.url), PATH)
