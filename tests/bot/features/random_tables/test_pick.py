import pytest

THREE = ("Tom", "Mia", "Gina")
CHINESE = ("甲", "乙", "丙")
ONE_TO_TEN = tuple(map(str, range(1, 11)))


@pytest.mark.parametrize(
    ("typed", "things", "wanted"),
    [
        ("a number between 1 and 10", ONE_TO_TEN, 1),
        ("1-10", ONE_TO_TEN, 1),
        ("three numbers from one to ten", ONE_TO_TEN, 3),
        ("6 of 1-10", ONE_TO_TEN, 6),
        ("從1到10中選兩個數", ONE_TO_TEN, 2),
        ("2 Tom Mia Gina", THREE, 2),
        ("two of Tom, Mia and Gina", THREE, 2),
        ("Tom, Mia, Gina (choose two)", THREE, 2),
        ("who goes first: Tom, Mia, and Gina", THREE, 1),
        ("甲、乙、丙 選兩個", CHINESE, 2),
        ("从甲、乙、丙中选两个", CHINESE, 2),
        ("甲 乙 丙 三选二", CHINESE, 2),
        ("between tea and ice cream", ("tea", "ice cream"), 1),
        ("1 2 3", ("1", "2", "3"), 1),
        ("1-0, 2-1", ("1-0", "2-1"), 1),
        ("7 Wonders, Catan", ("7 Wonders", "Catan"), 1),
        ("Two of Cups, Ace of Wands", ("Two of Cups", "Ace of Wands"), 1),
        ("a gift from Bob, a rock", ("a gift from Bob", "a rock"), 1),
    ],
)
async def test_requests(bot, typed, things, wanted):
    data = (await bot.say(f"/pick {typed}")).data
    assert data["outcomes"] == pytest.approx(dict.fromkeys(things, wanted / len(things)))
    assert len(set(data["picked"]) & set(things)) == wanted


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        (
            "2 orcs, a rat, a bat",
            [(2, ["orcs", "a rat", "a bat"]), (1, ["2 orcs", "a rat", "a bat"])],
        ),
        ("pie, fish and chips", [(1, ["pie", "fish", "chips"]), (1, ["pie", "fish and chips"])]),
    ],
)
async def test_two_readings_are_asked_about(bot, typed, readings):
    answers = [await bot.say(offer) for offer in (await bot.say(f"/pick {typed}")).data["offers"]]
    assert [(len(got.data["picked"]), list(got.data["outcomes"])) for got in answers] == readings


async def test_a_sentence_is_no_list(bot):
    for typed in ("a card", "who goes first", "the best one for me"):
        assert "commas" in await bot.refusal(f"/pick {typed}")


async def test_a_wide_range_is_not_listed(bot):
    data = (await bot.say("/pick 2 of 1-999999999")).data
    assert data["outcomes"] == pytest.approx(dict.fromkeys(data["picked"], 2 / 999_999_999))
    assert "limit is 200" in await bot.refusal("/pick 201 of 1-1000")
