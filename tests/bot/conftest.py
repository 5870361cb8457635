import pytest

from tests.bot.harness import Bot


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path}/new/folder/oddsbot.db"


@pytest.fixture
def bot(database_url, workers):
    running = Bot(database_url, workers)
    yield running
    running.services.database.close()
