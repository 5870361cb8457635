"""The chance of an outcome, against a count of every way that seven games can go."""

from itertools import product
from math import prod

import pytest
from scipy.stats import betabinom, binom

from grammar.promotion.parser import parse_promotion
from grammar.promotion.spelling import spell
from grammar.vocabulary import VOCABULARIES
from tests.bot.harness import suggested, text


def counted(holds, so_far=()):
    ways = [(*so_far, *rest) for rest in product((0, 1), repeat=7 - len(so_far))]
    weights = (
        prod(0.6 if won else 0.4 for won in way[len(so_far) :]) for way in ways if holds(way)
    )
    return pytest.approx(sum(weights))


OUTCOMES = [
    (
        lambda games: sum(games) == 5,
        "what is the chance of exactly 5 wins? | odds she goes 5-2 | chance he finishes with 5 wins"
        "| exactly 5 wins? | 正好赢5盘的概率 | 剛好贏5盤的機率 | 5胜2负的概率",
    ),
    (
        all,
        "chance of winning all 7 | how likely is 7-0 | can he win all 7? | chance of a clean sweep"
        "| chance he stays unbeaten | odds on 7-0 | 7盤都贏的機率 | 能全胜吗 | 有多大概率全胜 | 一盘不输的概率",
    ),
    (lambda games: all(games[:3]), "chance he wins the first 3 | 前三盘都赢的概率"),
    (lambda games: not games[0], "chance he loses the first game | 第一盘就输的概率"),
    (lambda games: sum(games[:3]) >= 2, "chance he wins 2 of the first 3 | 前三盘赢两盘的概率"),
    (lambda games: not any(games), "chance he loses them all | chance of no wins | 会不会全输"),
    (
        lambda games: sum(games) >= 6,
        "chance of 6 or more wins | chance of more than 5 wins | chance of at most 1 loss"
        "| chance of 6 of 7 | 至少赢6盘的概率 | 赢6盘以上的概率",
    ),
    (lambda games: sum(games) <= 2, "chance of fewer than 3 wins | 最多赢2盘的可能性"),
]


@pytest.mark.parametrize(
    ("holds", "question"),
    [
        (holds, question.strip())
        for holds, questions in OUTCOMES
        for question in questions.split("|")
    ],
)
async def test_a_result_that_is_asked_about_is_not_the_record(bot, holds, question):
    data = (await bot.say(f"/promote 5of7 60%, {question}")).data
    assert data["probability_of_outcome"] == counted(holds)
    assert data["probability"] == pytest.approx(binom.sf(4, 7, 0.6))
    query = parse_promotion(f"5of7, {question}")
    for vocabulary in VOCABULARIES.values():
        assert parse_promotion(spell(query, vocabulary)) == query


@pytest.mark.parametrize(
    ("question", "holds"),
    [
        ("chance of exactly 5 wins", lambda games: sum(games) == 5),
        ("chance he wins the next two", lambda games: games[4] and games[5]),
        ("chance he wins the first 2", lambda games: True),
        ("chance of winning all 7", lambda games: False),
        ("chance of winning all 3", lambda games: all(games[4:])),
        ("chance he wins 2", lambda games: sum(games[4:]) >= 2),
        ("chance he loses the last game", lambda games: not games[6]),
    ],
)
async def test_the_games_so_far_count(bot, question, holds):
    data = (await bot.say(f"/promote 5of7 WWLW, 60%, {question}")).data
    assert data["probability_of_outcome"] == counted(holds, (1, 1, 0, 1))


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("5of7 form 12/20, chance of exactly 5 wins", betabinom.pmf(5, 7, 13, 9)),
        ("4.5of7 draw 30%, chance of exactly 2 losses", binom.pmf(2, 7, 0.35)),
        ("2of3 70% 60% 40%, chance he wins the last 2", 0.6 * 0.4),
        ("chance of exactly 5 wins in 7 games", 21 / 128),
    ],
)
async def test_it_takes_every_kind_of_strength(bot, question, expected):
    data = (await bot.say(f"/promote {question}")).data
    assert data["probability_of_outcome"] == pytest.approx(expected)


@pytest.mark.parametrize(
    "question",
    [
        "chance of 3 in a row",
        "chance of WWL",
        "chance of 2 draws",
        "chance he loses the first and wins the next 5",
        "chance he doesn't win all 7",
        "chance he wins the first 9",
        "3-1, chance he wins the first 3",
        "3 tries, chance of winning all 7",
        "连赢三盘的概率",
        "两次都过的概率",
    ],
)
async def test_what_cannot_be_counted_plainly_is_asked_back(bot, question):
    assert await bot.refusal(f"/promote 5 of 7, {question}")


@pytest.mark.parametrize(
    "question",
    ["chances at 3-1", "chance of passing with 3 wins and 1 loss", "chance 3-1", "3胜1负的概率"],
)
async def test_the_chance_from_a_record_still_is_that(bot, question):
    data = (await bot.say(f"/promote 5 of 7, {question}")).data
    assert (data["probability"], data.get("probability_of_outcome")) == (0.5, None)


@pytest.mark.parametrize(
    ("question", "children"),
    [
        ("for twins, chance both pass", 2),
        ("will all three pass", 3),
        ("my 3 kids, chance they all pass", 3),
        ("双胞胎都过的概率", 2),
        ("三個孩子都過的機率", 3),
    ],
)
async def test_the_chance_that_several_children_all_pass(bot, question, children):
    data = (await bot.say(f"/promote 5 of 7, {question}")).data
    assert data["probability_of_all"] == pytest.approx((29 / 128) ** children)


@pytest.mark.parametrize(
    ("words", "rate"), [("he is better than most", "60%"), ("她水平比较弱", "40%")]
)
async def test_a_strength_with_no_figure_is_said_to_be_left_out(bot, words, rate):
    answer = await bot.say(f"/promote 5 of 7, {words}")
    assert answer.data["probability"] == 29 / 128
    assert suggested(answer)[-1].endswith(rate)
    assert text(answer).count("/promote") == 1
