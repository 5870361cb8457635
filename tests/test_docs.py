"""The manual's examples do what it says."""

import re
from pathlib import Path

import pytest

from bot.chat.wording.numbers import number, percent
from core.dice.answers import report
from core.dice.odds import Effort
from core.mistakes import Mistake
from core.promotion.ladder import SHANGHAI
from core.promotion.planning import plan
from grammar.dice.parser import parse_dice
from grammar.promotion.parser import parse_promotion

ROOT = Path(__file__).parent.parent


def notation_examples():
    for table in re.findall(
        r"^\| Write \|.*?(?=\n\n)",
        (ROOT / "docs/notation.md").read_text("utf-8"),
        re.MULTILINE | re.DOTALL,
    ):
        header, _, *rows = (
            [cell.strip(" `") for cell in line.split("|")[1:3]] for line in table.splitlines()
        )
        yield from ((text, header[1], claim) for text, claim in rows)


@pytest.mark.parametrize(("text", "kind", "claim"), list(notation_examples()))
def test_notation(text, kind, claim):
    if kind == "Result":
        with pytest.raises(Mistake):
            parse_dice(text)
        return
    questions = parse_dice(text).questions
    if kind == "Rolls":
        assert sum(each.repeats for each in questions) == int(claim)
    elif kind == "Outcomes":
        assert list(report(questions[0], [], Effort()).outcomes)[::-1] == claim.split(", ")
    else:
        answer = report(questions[0], [], Effort())
        assert claim == (
            number(answer.summaries[0].mean)
            if kind == "Average"
            else percent(answer.chance or answer.outcomes["greater"])
        )


def test_plain_words():
    page = (ROOT / "docs/words.md").read_text("utf-8")
    _, rolls, questions, *_ = page.split("\n## ")
    for section in (rolls, questions):
        examples = dict(re.findall(r"^\| `(.+)` \| `(.+)` \|$", section, re.MULTILINE))
        asks_odds = section is questions
        assert len(examples) >= 10
        assert {
            said: parse_dice(said, asks_odds=asks_odds).mechanics for said in examples
        } == examples


@pytest.mark.parametrize("page", ["parents.md", "parents.zh.md"])
def test_the_parents_guide(page):
    examples = re.findall("`/promote (.+?)`", (ROOT / "docs" / page).read_text("utf-8"))
    assert len([plan(parse_promotion(each), SHANGHAI) for each in examples]) > 15


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
