"""Twenty people each ask a question that has to be simulated, all at once."""

import asyncio
import re

from tests.benchmarks.load import running, timed
from tests.benchmarks.measure import duration, header, row
from tests.standins.discord import Discord

PEOPLE = 20
LIMIT_SECONDS = 30
QUESTIONS = ["/odds 1000d9{:02}kh500", "/odds 1000d9{:02}!kh500"]


async def crowd(question):
    """Each reply with its wait. The last is that of someone who loads a league meanwhile."""
    messages = [*map(question.format, range(PEOPLE)), "/league load demo"]
    async with running(Discord, echo=False) as (platform, _, _):
        return await asyncio.gather(
            *(
                timed(platform.say(message, user=user + 1, private=True, patience=200))
                for user, message in enumerate(messages)
            )
        )


def report(question):
    *answers, (league, league_wait) = asyncio.run(crowd(question))
    found = [re.search(r"([\d,]+) trials", answer.text) for answer, _ in answers]
    trials = [int(match[1].replace(",", "")) for match in found if match]
    longest = max(league_wait, *(wait for _, wait in answers))
    is_loaded = "Teams: 12" in league.text
    return row(
        len(trials) == PEOPLE and is_loaded and longest <= LIMIT_SECONDS,
        f"`{question.format(99)}`",
        f"{len(trials)} of {PEOPLE}",
        f"{min(trials, default=0):,}",
        "loaded" if is_loaded else "refused",
        duration(longest),
        duration(LIMIT_SECONDS),
    )


def run():
    header("Question", "Answered", "Fewest trials", "A league", "Longest wait", "At most")
    held = [report(question) for question in QUESTIONS]
    return all(held)
