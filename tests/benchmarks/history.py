"""Commands with a million stored rolls, beside the same with a tenth as many rolls and chats."""

import asyncio
import random
import statistics
import tempfile
import time

from sqlalchemy import insert

from bot.storage import schema
from bot.workers import Workers
from tests.benchmarks.measure import duration, header, row
from tests.bot.harness import DAY, Bot

COMMANDS = {"/roll 2d20kh1+5": 200, "/history": 200, "/luck": 15}
SIZES = (100_000, 1_000_000)


def fill(connection, rolls, now):
    """Half of the rolls are in the chat that asks. The rest are ten to a chat."""
    rng = random.Random(1)
    for start in range(0, rolls, 50_000):
        batch = []
        for n in range(start, start + 50_000):
            total, chat = rng.randint(1, 20), "terminal:table" if n % 2 else f"terminal:{n // 20}"
            player = {
                "chat": chat,
                "topic": "",
                "owner": f"p{n % 5}",
                "name": f"P{n % 5}",
                "time": now,
            }
            batch.append(
                player
                | {
                    "expression": "1d20",
                    "total": total,
                    "percentile": (total - 0.5) / 20,
                    "expires": now + DAY,
                }
            )
        connection.execute(insert(schema.rolls), batch)
    settings = [
        {"chat": f"terminal:{n}", "name": "language", "value": "en"} for n in range(rolls // 20)
    ]
    connection.execute(insert(schema.chat_settings), settings)


async def measure(folder, workers):
    bots = [Bot(f"sqlite:///{folder}/{size}.db", workers) for size in SIZES]
    for bot, size in zip(bots, SIZES, strict=True):
        await bot.services.database.write_at_length(fill, size, bot.time)
    held = []
    for command, repeats in COMMANDS.items():
        times = [[], []]
        for _ in range(repeats):
            for bot, taken in zip(bots, times, strict=True):
                started = time.perf_counter()
                assert (await bot.say(command)).ok
                taken.append(time.perf_counter() - started)
        small, large = map(statistics.median, times)
        held.append(
            row(
                large <= 1.5 * small,
                f"`{command}`",
                duration(small),
                duration(large),
                f"{large / small:.2f}×",
                "1.5×",
            )
        )
    for bot in bots:
        bot.services.database.close()
    return all(held)


def run():
    header("Command", "100,000 rolls", "1,000,000 rolls", "Ratio", "At most")
    workers = Workers(2)
    with tempfile.TemporaryDirectory() as folder:
        held = asyncio.run(measure(folder, workers))
    workers.close()
    return held
