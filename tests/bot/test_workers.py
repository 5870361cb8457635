import asyncio
import os
import sys
import time

import pytest

from bot.workers import Busy, Lane, Lost, Overdue


@pytest.fixture
def lane():
    lane = Lane(1, room=4, room_per_user=3, niceness=0)
    yield lane
    lane.close()


async def test_users_take_turns_and_a_full_queue_says_so(lane):
    order = []

    async def job(user):
        await lane.run(user, time.sleep, 0.01)
        order.append(user)

    results = await asyncio.gather(*map(job, "aaaaabc"), return_exceptions=True)
    assert "".join(order) == "abaaa"
    assert [type(result) for result in results].count(Busy) == 2


async def test_an_overdue_or_dying_job_takes_only_itself(lane):
    assert await lane.run("a", abs, -1) == 1
    lane.seconds = 0.3
    with pytest.raises(Overdue):
        await lane.run("a", time.sleep, 30)
    lane.seconds = 10
    with pytest.raises(Lost):
        await lane.run("a", os._exit, 1)
    assert await lane.run("a", os.getenv, "OPENBLAS_NUM_THREADS") == "1"


@pytest.mark.skipif(sys.platform != "linux", reason="the memory limit is set only on Linux")
async def test_a_job_cannot_take_more_than_a_gigabyte(lane):
    with pytest.raises(Overdue):
        await lane.run("a", bytearray, 2**30)
