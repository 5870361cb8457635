import os

import pytest
from hypothesis import HealthCheck, settings

from bot.workers import Workers
from tests.standins import postgresql
from tests.standins.process import is_a_setting

# EXAMPLES=5000 turns the quick, repeatable run into a long search.
settings.register_profile(
    "oddsbot",
    max_examples=int(os.environ.get("EXAMPLES", "200")),
    derandomize="EXAMPLES" not in os.environ,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("oddsbot")


@pytest.fixture(scope="session", autouse=True)
def without_this_machines_settings():
    """Its proxy above all, which must never be asked for a stand-in."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(filter(is_a_setting, os.environ)):
            patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def postgresql_server():
    """A real server of this test run's own, on loopback."""
    if not (programs := postgresql.programs()):
        assert not os.environ.get("REQUIRE_POSTGRESQL"), "PostgreSQL was required"
        pytest.skip("PostgreSQL's server programs are not installed")
    with postgresql.Server(programs) as server:
        yield server


@pytest.fixture
def pgbouncer(postgresql_server):
    """The address of a new database behind one."""
    if not postgresql.pgbouncer_program():
        assert not os.environ.get("REQUIRE_POSTGRESQL"), "PgBouncer was required"
        pytest.skip("PgBouncer is not installed")
    with postgresql_server.pooled(postgresql_server.new_database()) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/either.db"
    return request.getfixturevalue("postgresql_server").new_database()


@pytest.fixture(scope="session")
def workers():
    shared = Workers(2)
    yield shared
    shared.close()
