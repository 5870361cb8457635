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

from tests.benchmarks.measure import duration, header, row
from tests.standins.discord import Discord
from tests.standins.process import ODDSBOT, serving
from tests.standins.telegram import Telegram

USERS, IN_FLIGHT, ROLLS = 1000, 100, 6000
EVERYDAY = ["1d20+5", "2d20kh1+3", "2d6+3", "4d6dl1", "8d6", "1d20+4 adv dc 15", "d%"]
COSTLIEST = [
    "/odds 1000d1000kh500",
    "/roll 10#1000d1000!kh500",
    "/odds 1000d1000+1000d999",
    "/promote 500of1000 players 2000 spread 200 60%",
    "/roll " + "+".join(["9d99"] * 199),
]
SHARES = {Discord: 0.3, Telegram: 0.4}


@asynccontextmanager
async def running(kind, echo):
    command = (
        (sys.executable, str(Path(__file__).with_name("echo.py")), kind.name)
        if echo
        else (ODDSBOT, "serve")
    )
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
        await send_all(platform, range(ROLLS, ROLLS + 200), everyday)
        started = time.perf_counter()
        await send_all(platform, range(ROLLS), everyday)
        rate = ROLLS / (time.perf_counter() - started)
        seen = Counter(re.search(r"n\d+", each.text)[0] for each in platform.seen)
        assert (len(seen), set(seen.values())) == (ROLLS + 200, {1}), "a reply was lost or doubled"
        if not echo:
            with closing(sqlite3.connect(folder / "oddsbot.db")) as database:
                assert (
                    Counter(label for (label,) in database.execute("SELECT label FROM rolls"))
                    == seen
                )
    return rate


@contextmanager
def busy_cores(niceness):
    spinners = [
        subprocess.Popen([sys.executable, "-c", f"import os\nos.nice({each})\nwhile True: pass"])
        for each in niceness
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
    """The 99th percentile of everyday rolls, the times of the busy replies, and the refusals."""
    busy = []

    async def strain(user):
        await asyncio.sleep(user / 20)
        for turn in range(user, 1000):
            answer, taken = await timed(
                platform.say(
                    COSTLIEST[turn % len(COSTLIEST)], user=user + 1, private=True, patience=200
                )
            )
            busy.extend([taken] * ("I am busy with" in answer.text))
            await asyncio.sleep(1)  # as fast as the limit on one user allows

    async with running(kind, echo) as (platform, _, _):
        with busy_cores((10, 19) if echo else ()):  # as Oddsbot's two workers would be
            strains = [] if echo else [asyncio.create_task(strain(user)) for user in range(20)]
            await send_all(platform, range(50), everyday)
            await asyncio.sleep(2)
            rng, rolls = random.Random(1), []
            for number in range(1000):
                rolls.append(
                    asyncio.create_task(
                        timed(platform.say(everyday(number), user=number + 1000, private=True))
                    )
                )
                await asyncio.sleep(rng.expovariate(50))
            times = [taken for _, taken in await asyncio.gather(*rolls)]
            for each in strains:
                each.cancel()
        return statistics.quantiles(times, n=100)[98], busy, list(platform.refusals)


def varied(number):
    rng = random.Random(number)
    a, b, c = rng.randint(1, 12), rng.randint(2, 60), rng.randint(0, 9999)
    if number % 500 == 0:
        return rng.choice([f"/odds {a}d{b}+{c}", "/luck", "/league load demo", "/league table"])
    return rng.choice(
        [f"/roll {a}d{b}+{c} # {number}"] * 4
        + [
            f"/roll {a}d{b}kh2>={c % 50}",
            f"/promote {a}of{a + b % 9} {c % 100}%",
            f"/roll pbta +{a}",
            f"/roll typo{number}",
        ]
        + [f"/macro save m{a} {a}d{b}", f"/init join d20+{c}", "/history", f"/promote {b}级 {c}"]
    )


async def memory():
    sizes = []
    async with running(Discord, echo=False) as (platform, bot, _):
        for start in range(0, 100_000, 10_000):
            await send_all(platform, range(start, start + 10_000), varied)
            platform.seen.clear()
            platform.pending.clear()
            statuses = [
                Path(f"/proc/{pid}/status").read_text() for pid in (bot.process.pid, *bot.workers)
            ]
            sizes.append([int(each.partition("VmRSS:")[2].split()[0]) / 1000 for each in statuses])
    return sizes


def run():
    held = []
    gc.disable()  # this process's pauses would be measured as the bot's
    header("Platform", "Oddsbot", "Echo bot", "Share", "At least")
    for kind, share in SHARES.items():
        ours, echo = (asyncio.run(replies_a_second(kind, echo)) for echo in (False, True))
        held.append(
            row(
                ours >= share * echo,
                kind.__name__,
                f"{ours:,.0f}/s",
                f"{echo:,.0f}/s",
                f"{ours / echo:.0%}",
                f"{share:.0%}",
            )
        )
    header(
        "Platform",
        "Oddsbot's 99th percentile",
        "Echo bot's",
        "Ratio",
        "Slowest “busy”",
        "Missed deadlines",
        "At most",
    )
    for kind in SHARES:
        (ours, busy, refusals), (echo, _, _) = (
            asyncio.run(under_strain(kind, echo)) for echo in (False, True)
        )
        cells = (
            duration(ours),
            duration(echo),
            f"{ours / echo:.1f}×",
            duration(max(busy)),
            len(refusals),
        )
        held.append(
            row(ours <= 5 * echo and not refusals and max(busy) < 1, kind.__name__, *cells, "5×")
        )
    gc.enable()
    if not os.environ.get("SKIP_MEMORY"):
        header(
            "Megabytes after each 10,000 messages",
            "Workers at the end",
            "Growth in the second half",
            "At most",
        )
        sizes = asyncio.run(memory())
        growth = sizes[-1][0] / sizes[4][0] - 1
        held.append(
            row(
                growth <= 0.03,
                ", ".join(f"{each[0]:.0f}" for each in sizes),
                f"{sum(sizes[-1][1:]):.0f} MB",
                f"{growth:.1%}",
                "3%",
            )
        )
    return all(held)
