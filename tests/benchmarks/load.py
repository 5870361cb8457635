"""The real process under load, on the loopback stand-ins, beside a bot that only echoes."""

import asyncio
import gc
import os
import random
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import asynccontextmanager, closing, contextmanager, redirect_stderr
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.measure import duration, header, row
from tests.standins.discord import Discord
from tests.standins.process import ODDSBOT, serving
from tests.standins.telegram import Telegram

USERS = 1000
IN_FLIGHT = 100
ROLLS = 6000
WARM_UP_ROLLS = 200
RUNS = 5
EVERYDAY = ["1d20+5", "2d20kh1+3", "2d6+3", "4d6dl1", "8d6", "1d20+4 adv dc 15", "d%"]
COSTLIEST = [
    "/odds 1000d1000kh500",
    "/roll 10#1000d1000!kh500",
    "/odds 1000d1000+1000d999",
    "/promote 500of1000 players 2000 spread 200 60%",
    "/roll " + "+".join(["9d99"] * 199),
]
SHARES = {Discord: 0.45, Telegram: 0.4}  # of the echo bot's rate, at least


class Strained(NamedTuple):
    percentile_99: float  # of the times of everyday rolls
    busy_times: list[float]  # of the replies that said that the bot was busy
    refusals: list[str]


class Megabytes(NamedTuple):
    main: float
    workers: float


@asynccontextmanager
async def running(kind, echo):
    if echo:
        command = (sys.executable, str(Path(__file__).with_name("echo.py")), kind.name)
    else:
        command = (ODDSBOT, "serve")
    with (
        tempfile.TemporaryDirectory() as folder,
        Path(os.devnull).open("w") as quiet,
        redirect_stderr(quiet),
    ):
        async with kind() as platform, serving(Path(folder), platform, command=command) as bot:
            yield platform, bot, Path(folder)


async def send_all(platform, numbers, text):
    numbers = iter(numbers)

    async def sender():
        for number in numbers:
            assert await platform.say(text(number), user=number % USERS + 1000, private=True)

    await asyncio.gather(*(sender() for _ in range(IN_FLIGHT)))


def everyday(number):
    return f"/roll {EVERYDAY[number % len(EVERYDAY)]} # n{number}"


async def replies_a_second(kind, echo):
    async with running(kind, echo) as (platform, _, folder):
        await send_all(platform, range(ROLLS, ROLLS + WARM_UP_ROLLS), everyday)
        started = time.perf_counter()
        await send_all(platform, range(ROLLS), everyday)
        rate = ROLLS / (time.perf_counter() - started)
        shown = Counter(re.search(r"n\d+", seen.text)[0] for seen in platform.seen)
        assert len(shown) == ROLLS + WARM_UP_ROLLS, "a reply was lost"
        assert set(shown.values()) == {1}, "a reply was doubled"
        if not echo:
            with closing(sqlite3.connect(folder / "oddsbot.db")) as database:
                stored = Counter(label for (label,) in database.execute("SELECT label FROM rolls"))
            assert stored == shown
    return rate


@contextmanager
def busy_cores(nicenesses):
    spinners = [
        subprocess.Popen([sys.executable, "-c", f"import os\nos.nice({nice})\nwhile True: pass"])
        for nice in nicenesses
    ]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


async def timed(work):
    started = time.perf_counter()
    return await work, time.perf_counter() - started


async def under_strain(kind, echo):
    """Everyday rolls, while twenty users keep asking the costliest questions."""
    busy_times = []

    async def strain(user):
        await asyncio.sleep(user / 20)
        for turn in range(user, 1000):
            question = COSTLIEST[turn % len(COSTLIEST)]
            asking = platform.say(question, user=user + 1, private=True, patience=200)
            answer, taken = await timed(asking)
            if "I am busy with" in answer.text:
                busy_times.append(taken)
            await asyncio.sleep(1)  # as fast as the limit on one user allows

    async with running(kind, echo) as (platform, _, _):
        with busy_cores((10, 19) if echo else ()):  # as Oddsbot's two workers would be
            strains = [] if echo else [asyncio.create_task(strain(user)) for user in range(20)]
            await send_all(platform, range(50), everyday)
            await asyncio.sleep(2)
            rng = random.Random(1)
            rolls = []
            for number in range(1000):
                rolling = platform.say(everyday(number), user=number + 1000, private=True)
                rolls.append(asyncio.create_task(timed(rolling)))
                await asyncio.sleep(rng.expovariate(50))
            times = [taken for _, taken in await asyncio.gather(*rolls)]
            for task in strains:
                task.cancel()
        return Strained(statistics.quantiles(times, n=100)[98], busy_times, list(platform.refusals))


def varied(number):
    rng = random.Random(number)
    small = rng.randint(1, 12)
    medium = rng.randint(2, 60)
    large = rng.randint(0, 9999)
    dice = f"{small}d{medium}"
    if number % 500 == 0:
        return rng.choice([f"/odds {dice}+{large}", "/luck", "/league load demo", "/league table"])
    plain_rolls = [f"/roll {dice}+{large} # {number}"] * 4
    others = [
        f"/roll {dice}kh2>={large % 50}",
        f"/promote {small}of{small + medium % 9} {large % 100}%",
        f"/roll pbta +{small}",
        f"/roll typo{number}",
        f"/macro save m{small} {dice}",
        f"/init join d20+{large}",
        "/history",
        f"/promote {medium}级 {large}",
    ]
    return rng.choice(plain_rolls + others)


def resident_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1000


async def memory():
    sizes = []
    async with running(Discord, echo=False) as (platform, bot, _):
        for start in range(0, 100_000, 10_000):
            await send_all(platform, range(start, start + 10_000), varied)
            platform.seen.clear()
            platform.pending.clear()
            workers = sum(map(resident_megabytes, bot.workers))
            sizes.append(Megabytes(resident_megabytes(bot.process.pid), workers))
    return sizes


def report_rate(kind):
    """In turns, since a shared machine's speed drifts."""
    runs = {False: [], True: []}
    for is_echo in (False, True) * RUNS:
        runs[is_echo].append(asyncio.run(replies_a_second(kind, is_echo)))
    ours, echo = statistics.median(runs[False]), statistics.median(runs[True])
    share = SHARES[kind]
    cells = (f"{ours:,.0f}/s", f"{echo:,.0f}/s", f"{ours / echo:.0%}", f"{share:.0%}")
    return row(ours >= share * echo, kind.__name__, *cells)


def report_strain(kind):
    ours = asyncio.run(under_strain(kind, echo=False))
    echo = asyncio.run(under_strain(kind, echo=True))
    ratio = ours.percentile_99 / echo.percentile_99
    slowest_busy = max(ours.busy_times, default=0)
    return row(
        ratio <= 5 and not ours.refusals and slowest_busy < 1,
        kind.__name__,
        duration(ours.percentile_99),
        duration(echo.percentile_99),
        f"{ratio:.1f}×",
        duration(slowest_busy) if ours.busy_times else "none",
        len(ours.refusals),
        "5×",
    )


def report_memory():
    sizes = asyncio.run(memory())
    halfway = sizes[len(sizes) // 2 - 1]
    growth = sizes[-1].main / halfway.main - 1
    return row(
        growth <= 0.03,
        ", ".join(f"{size.main:.0f}" for size in sizes),
        f"{sizes[-1].workers:.0f} MB",
        f"{growth:.1%}",
        "3%",
    )


def run():
    gc.disable()  # this process's pauses would be measured as the bot's
    header("Platform", "Oddsbot", "Echo bot", "Share", "At least")
    held = [report_rate(kind) for kind in SHARES]
    header(
        "Platform",
        "Oddsbot's 99th percentile",
        "Echo bot's",
        "Ratio",
        "Slowest “busy”",
        "Missed deadlines",
        "At most",
    )
    held += [report_strain(kind) for kind in SHARES]
    gc.enable()
    if not os.environ.get("SKIP_MEMORY"):
        header(
            "Megabytes after each 10,000 messages",
            "Workers at the end",
            "Growth in the second half",
            "At most",
        )
        held.append(report_memory())
    return all(held)
