import os

import pytest

from bot.settings import BadSettings, load_settings


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Settings from the given variables alone."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("ODDSBOT_", "DISCORD_", "TELEGRAM_")):
            monkeypatch.delenv(name)

    def with_variables(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return load_settings()

    return with_variables


@pytest.mark.parametrize(
    ("variables", "shards"),
    [
        ({}, None),
        ({"ODDSBOT_SHARD_IDS": "0"}, [0]),
        ({"ODDSBOT_SHARD_IDS": "7, 0-2,1"}, [0, 1, 2, 7]),
        ({"ODDSBOT_REPLICAS": "3", "ODDSBOT_REPLICA": "oddsbot-1"}, [1, 4, 7]),
    ],
)
def test_shards_are_listed_or_dealt_out_among_replicas(load, variables, shards):
    assert load(ODDSBOT_SHARD_COUNT="8", **variables).shards == shards


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"ODDSBOT_SHARD_COUNT": "4", "ODDSBOT_SHARD_IDS": "2-4"}, "below ODDSBOT_SHARD_COUNT"),
        ({"ODDSBOT_SHARD_COUNT": "4", "ODDSBOT_SHARD_IDS": "3-1"}, "at least one shard"),
        ({"ODDSBOT_REPLICAS": "2"}, "both ODDSBOT_REPLICA and ODDSBOT_REPLICAS"),
        ({"TELEGRAM_WEBHOOK_URL": "https://bot.example"}, "needs TELEGRAM_WEBHOOK_SECRET"),
        ({"TELEGRAM_API_URL": "127.0.0.1"}, "TELEGRAM_API_URL: must start with http"),
        ({"ODDSBOT_DATABASE_URL": "mysql://x"}, "ODDSBOT_DATABASE_URL: must start with sqlite"),
    ],
)
def test_a_wrong_setting_is_explained(load, variables, cause):
    with pytest.raises(BadSettings, match=cause):
        load(**variables)
