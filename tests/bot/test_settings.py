import pytest
from sqlalchemy import make_url

from bot.settings import BadSettings, load_settings
from bot.storage.engine import describe


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Settings from the given variables alone."""
    monkeypatch.chdir(tmp_path)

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
        ({"ODDSBOT_PROXY": "ftp://127.0.0.1:9"}, "ODDSBOT_PROXY: must start with http://"),
        ({"ODDSBOT_PROXY": "http://ana:secret"}, "ODDSBOT_PROXY: must have a host and a port"),
        ({"ODDSBOT_PROXY": "socks5://ana:密码@localhost"}, "ODDSBOT_PROXY: must have only ASCII"),
    ],
)
def test_a_wrong_setting_is_explained(load, variables, cause):
    with pytest.raises(BadSettings, match=cause):
        load(**variables)


@pytest.mark.parametrize(
    "password", ["pa@ss", "@pass@", "p@a/s:s", "p@a?s=s#", "pa/s?s", "p@[as]s", "pa%40ss"]
)
@pytest.mark.parametrize("query", ["", "?sslmode=require", "?application_name=bot@club"])
def test_a_database_password_is_read_whole_and_never_shown(load, password, query):
    address = f"postgresql://ana:{password}@127.0.0.1:5432/odds{query}"
    url = load(ODDSBOT_DATABASE_URL=address).database_url
    assert make_url(url).password == password.replace("%40", "@")
    assert describe(url) == "postgresql://ana:***@127.0.0.1:5432/odds"


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("ana:pa@ss@localhost", "ana:***@localhost"),
        ("ana@localhost:5432/odds?password=pa@ss", "ana@localhost:5432/odds"),
        ("ana@club:pa@ss@localhost/odds", "ana%40club:***@localhost/odds"),
        ("ana:pass@localhost/odds@club", "ana:***@localhost/odds%40club"),
        ("ana:pa@ss@/odds?host=/run/postgresql", "ana:***@/odds"),
    ],
)
def test_an_at_sign_may_stand_in_any_part_of_a_database_address(load, address, shown):
    url = load(ODDSBOT_DATABASE_URL=f"postgresql://{address}").database_url
    assert describe(url) == f"postgresql://{shown}"


def test_the_usual_proxy_variables_are_read_from_the_file_too(load, tmp_path):
    (tmp_path / ".env").write_text("HTTPS_PROXY=file:1\nALL_PROXY=file:2\n")
    usual = load(all_proxy="lower:3", ALL_PROXY="upper:4").proxies.usual
    assert usual == {"https": "file:1", "all": "lower:3"}


@pytest.mark.parametrize(
    "line",
    [
        'ODDSBOT_DATABASE_URL="postgresql://ana:hunter2@localhost/odds',
        "ODDSBOT_DATABASE_URL='postgresql://ana:hunter2@localhost/odds\nDISCORD_TOKEN='x'",
        'POSTGRES_PASSWORD="hunter2',
        'POSTGRES_PASSWORD="hunter2\nODDSBOT_DATABASE_URL=postgresql://localhost/odds"',
        "ODDSBOT_DATABASE_URL: postgresql://ana:hunter2@localhost/odds",
        "ODDSBOT_DATABASE_URL＝postgresql://ana:hunter2@localhost/odds",
        "set ODDSBOT_DATABASE_URL=postgresql://ana:hunter2@localhost/odds",
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_line_that_would_be_skipped_is_refused_by_its_number(load, tmp_path, line, ending):
    (tmp_path / ".env").write_text(f"TELEGRAM_TOKEN=1:x\n\n\n{line}\n", "utf-8", newline=ending)
    with pytest.raises(BadSettings, match=r"\.env, line 4: .*quote") as refusal:
        load()
    assert "hunter2" not in str(refusal.value)


def test_what_is_meant_for_others_in_the_file_is_let_be(load, tmp_path):
    lines = ["My club's bot", 'KEY="two\nlines"', "DISCORD_TOKEN", "# ODDSBOT_WORKERS='", ""]
    (tmp_path / ".env").write_text("\n".join(["export ODDSBOT_WORKERS='3' # note", *lines]))
    assert load().workers == 3


def test_a_variable_that_has_swallowed_the_next_line_is_refused(load):
    """systemd reads on past an unclosed quote."""
    with pytest.raises(BadSettings, match=r"TELEGRAM_TOKEN: .*quote"):
        load(TELEGRAM_TOKEN="1:x\nODDSBOT_DATABASE_URL=postgresql://localhost/odds\n")
