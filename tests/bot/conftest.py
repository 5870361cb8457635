import pytest

from tests.bot.harness import Bot


@pytest.fixture(scope="session")
def workers():
    from bot.workers import Workers

    shared = Workers(2)
    yield shared
    shared.close()


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path}/new/folder/oddsbot.db"


@pytest.fixture
def bot(database_url, workers):
    running = Bot(database_url, workers)
    yield running
    running.services.database.close()
