"""Offers, examples and hints."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.translator import IN_ENGLISH
from bot.features.dice.asking_back import Asking, refusal_for
from core.budget import Budget
from core.mistakes import Mistake
from grammar.dice.habits import Dialect
from tests.bot.harness import cause, text
from tests.strategies import spelled

# Each has a doubt in it, and each rule beside one has numbers of its own.
DOUBTS = [
    "2 d6",
    "d100 against 55",
    "2d6 3d8",
    "4d6x5",
    "2d6+3 x4",
    "4d6+5 kh3",
    "1d20 d4",
    "3d6+2 t4",
]
DOUBTS += ["1d6!=3", "4d6dl6", "crit damage 4d6+3", "max(2d6,(3", "3d6*5#3", "2d20+5 adv", "20"]
RULES = {
    "": "",
    " plus 17": "+17",
    " and halve it": "/2",
    ", reroll 1s once": "ro1",
    " need 23 or more": ">= 23",
    " 加19": "+19",
    "; 7d12": "7d12",
}


def numbers(written):
    """Without the 1 that notation spells out, as in 1d6, and the 2 of a halving."""
    return set(re.findall("[0-9]+", written.replace("/2", ""))) - {"1"}


@settings(max_examples=300)
@given(
    spelled("{}{}", st.sampled_from(["", "perception ", "侦查 "]), st.sampled_from(DOUBTS)),
    st.sampled_from(list(RULES)),
    st.sampled_from(["roll", "odds"]),
    st.sampled_from(Dialect),
)
def test_an_offer_keeps_what_was_typed(opening, rule, command, dialect):
    typed, asking = opening + rule, Asking(IN_ENGLISH, command, dialect)
    offers = ()
    try:
        asking.parse(typed, {}, Budget.unlimited())
    except Mistake as mistake:
        offers = refusal_for(asking, mistake, typed, {}, Budget.unlimited()).reply.offers
    for offer in offers:
        written = offer.partition(" ")[2]
        assert numbers(written) == numbers(typed), offer
        assert RULES[rule] in asking.parse(written, {}, Budget.unlimited()).mechanics, offer


async def test_an_offer_is_a_button_that_runs_it_for_its_asker(bot):
    asked = await bot.say("/roll 2 d6 fire")
    assert asked.data["offers"] == ["/roll 2d6 # fire", "/roll 2#d6 # fire"]
    assert "whoever asked" in cause(await bot.press(asked, "/roll 2d6 # fire", user="Bob"))
    rolled = await bot.press(asked, "/roll 2#d6 # fire")
    assert [roll["expression"] for roll in rolled.data["rolls"]] == ["1d6", "1d6"]
    assert len((await bot.press(rolled, "Again")).data["rolls"]) == 2
    assert len((await bot.say("/history")).data["rolls"]) == 4


async def test_an_offer_is_checked_as_if_it_were_typed(bot):
    asked = await bot.say("/macro chat save two 2 d6")

    async def is_admin():
        return False

    demoted = replace(bot.request(text=asked.buttons[0][0].action), is_admin=is_admin)
    assert "Only this chat's admins" in cause(await bot.dispatcher.press(demoted))


@pytest.mark.parametrize("message", ["/roll 7d10 q2", "/roll 1001d6", "/odds 2d6+"])
async def test_an_example_is_called_one(bot, message):
    reply = await bot.say(message)
    assert "An example: /" in cause(reply)
    assert "offers" not in reply.data
    assert not reply.buttons


async def test_a_mistyped_macro_is_not_taken_for_a_label(bot):
    await bot.say("/macro save sword 1d20+7")
    assert (await bot.say("/roll swrod+2")).data["offers"] == [
        "/roll sword+2",
        "/roll 1d20+2 # swrod",
    ]
    assert (await bot.say("/roll stealth+2")).data["rolls"][0]["expression"] == "1d20+2"


async def test_a_hint_has_a_button_for_the_other_reading(bot):
    odds = await bot.say("/odds 5d10>7")
    assert "In Roll20, 5d10>7 would make this 5d10cs>=7" in text(odds)
    assert (await bot.press(odds, "5d10cs>=7")).data["mean"] == pytest.approx(2)
    rolled = await bot.press(await bot.say("/roll d66"), "1d6*10+1d6")
    assert rolled.data["rolls"][0]["expression"] == "1d6*10+1d6"


async def test_a_roll_in_a_sentence_has_its_hint_and_its_outcome(bot):
    rolled = await bot.say("/roll [[2d1>1]] hits")
    assert text(rolled).startswith("Ana: 2 ✅ hits")
    assert text(await bot.press(rolled, "[[2d1cs>=1]] hits")).startswith("Ana: 2 hits")


async def test_odds_name_the_words_that_played_no_part(bot):
    reply = await bot.say("/odds 3d6 wibble")
    assert (reply.data["ignored"], reply.data["label"]) == ("wibble", "wibble")
    assert "I did not use “wibble”" in text(reply)
    assert (await bot.say("/odds 3d6 # wibble")).data["ignored"] == ""
