import os
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot import memory
from bot.server.doctor import examine
from bot.settings import Settings
from bot.workers import Overdue, Workers
from tests.standins.process import NOWHERE

MEGABYTE = 2**20
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="memory is limited only on Linux")


@pytest.fixture
def confine(monkeypatch, tmp_path):
    """Files like the kernel's, for a process in a control group."""
    monkeypatch.setattr(memory, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(memory, "_GROUPS_FOLDER", tmp_path)

    def write(files, own="0::/"):
        for name, content in (files | {"own": own}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{content}\n")

    return write


@pytest.mark.parametrize(
    ("own", "files", "limit"),
    [
        ("0::/", {"memory.max": 7}, 7),
        ("0::/", {"memory.max": "max"}, None),
        ("0::/slice/unit", {"slice/memory.max": 7, "slice/unit/memory.max": 9}, 7),
        ("5:cpu:/docker/a\n4:memory:/docker/a", {"memory/memory.limit_in_bytes": 7}, 7),
    ],
)
def test_the_limit_is_found_in_either_version_of_control_groups(confine, own, files, limit):
    confine(files, own)
    assert memory.container_limit() == limit


def test_a_small_container_on_a_large_host_gets_few_workers(confine, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    confine({"memory.max": 3072 * MEGABYTE})
    assert Settings(_env_file=None).workers == 2


async def test_a_job_is_stopped_before_it_can_fill_the_container(confine):
    confine({"memory.max": 2048 * MEGABYTE})
    assert memory.memory_needed(2) == 2048 * MEGABYTE
    with closing(Workers(2)) as workers:
        for lane in (workers.quick, workers.long):
            with pytest.raises(Overdue):
                await lane.run("a", eval, f"len(bytes({800 * MEGABYTE}))")


async def test_the_kernel_is_told_to_kill_a_worker_first(workers):
    score = Path("/proc/self/oom_score_adj")
    assert int(await workers.long.run("a", Path.read_text, score)) == 1000


async def test_doctor_says_when_the_container_is_too_small(confine, tmp_path, capsys):
    confine({"memory.max": 1024 * MEGABYTE})
    database = f"sqlite:///{tmp_path}/bot.db"
    await examine(Settings(_env_file=None, workers=2, feed_url=NOWHERE, database_url=database))
    assert "limited to 1,024 MB, and the bot can need 1,536 MB" in capsys.readouterr().out
