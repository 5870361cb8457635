"""An organiser exports a league, edits it in a spreadsheet, and loads it again."""

import datetime as dt
import io
import json
import zipfile

import openpyxl
import pytest

from bot.chat.reply import Refused
from bot.chat.translator import IN_ENGLISH
from bot.features.league import exporting
from bot.features.league.demo import demo_league
from bot.features.league.job import FORMAT, LeagueJob
from tests.bot.harness import text

FIXTURES = (
    b"Date,Home,Away,Score\n2024-09-01,Ashby,Brill,2-1\n"
    b"2024-09-08,Brill,Corve,0-0\n2024-09-15,Corve,Ashby,\n"
)
BILLIONTH_MEETING = {
    "home": "Ashby",
    "away": "Brill",
    "meeting": 10**9,
    "goals": [1, 0],
    "date": "2024-09-01",
}


async def exported(bot, **who):
    (file,) = (await bot.say("/league export", **who)).files
    return [(file.name, file.content)]


async def edited(bot, games=None, stored=None):
    """Saved by another program than the one that wrote it."""
    ((name, content),) = await exported(bot)
    book = openpyxl.load_workbook(io.BytesIO(content))
    for sheet, change in zip(book, (games, stored), strict=True):
        if change:
            change(sheet)
    file = io.BytesIO()
    book.save(file)
    return [(name, file.getvalue())]


def cells(**values):
    def change(sheet):
        for address, value in values.items():
            sheet[address] = value

    return change


def row(*values):
    return lambda sheet: sheet.append(values)


async def points(bot):
    table = (await bot.say("/league table")).data
    return {team["name"]: team["points"] for team in table["teams"]}


async def load_fixtures(bot):
    assert (await bot.say("/league load", files=[("Ana's copy.csv", FIXTURES)])).ok


async def test_anyone_gets_a_file_that_gives_the_same_answers_in_another_chat(bot):
    for message in (
        "/league new Vale: Ashby, Brill, +44, Corve",
        "/league result Ashby 2-1 Brill",
        "/league deduct Brill 2",
        "/league adjust Ashby +0.5",
        "/league alias Our lot = Ashby",
        "/league remove Corve",
        "/league rules win 2",
    ):
        assert (await bot.say(message)).ok
    files = await exported(bot, user="Bob")
    assert "from an export" in await bot.text("/league load", files=files, chat="other")
    for question in ("/league table", "/league odds", "/league team Our lot", "/league list"):
        assert (await bot.say(question, chat="other")).data == (await bot.say(question)).data
    assert (await bot.say("/league table", chat="other")).data["format_assumed"]
    assert (await bot.say("/league restore Corve", chat="other")).ok


async def test_it_names_nobody(bot):
    await load_fixtures(bot)
    await bot.say("/league result Corve 1-0 Ashby")
    ((_, content),) = await exported(bot)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        whole = b"".join(map(archive.read, archive.namelist()))
    assert b"Corve" in whole
    assert b"Ana" not in whole
    assert b'"by"' not in whole


async def test_the_day_that_it_is_seen_on_comes_back_with_all_the_results(bot):
    await load_fixtures(bot)
    await bot.say("/league asof 2024-09-02")
    await bot.say("/league load", files=await exported(bot))
    assert await points(bot) == {"Ashby": 3, "Brill": 0, "Corve": 0}
    await bot.say("/league asof now")
    assert await points(bot) == {"Ashby": 3, "Brill": 1, "Corve": 1}


def reverse(sheet):
    rows = list(sheet.values)[1:]
    sheet.delete_rows(2, len(rows))
    for values in reversed(rows):
        sheet.append(values)


@pytest.mark.parametrize(
    ("change", "expected", "left", "said"),
    [
        (reverse, (3, 1, 1), 1, "from an export"),
        (cells(A4="9/15/2024"), (3, 1, 1), 1, "from an export"),
        (row("Total", None, None, 2, 1), (3, 1, 1), 1, "from an export"),
        (cells(D2=0), (0, 4, 1), 1, "changed in the sheet: 1 (Ashby 0-1 Brill)"),
        (cells(D2=None, E2=None), (0, 1, 1), 2, "changed in the sheet: 1"),
        (cells(D4=1, E4=0), (3, 1, 4), 0, "changed in the sheet: 1"),
        (cells(A4=dt.date(2024, 9, 20), D4=1, E4=0), (3, 1, 4), 0, "changed in the sheet: 1"),
        (cells(F4="Postponed", D4=None), (3, 1, 1), 1, "changed in the sheet: 1"),
        (cells(F4="A-W"), (6, 1, 1), 0, "changed in the sheet: 1"),
        (cells(F2="Void"), (0, 1, 1), 1, "changed in the sheet: 1"),
        (row(None, "corve", "Ashby FC", 1, 0), (3, 1, 4), 0, "changed in the sheet: 1"),
        (row("2024-09-22", "Brill", "Ashby", 3, 0), (3, 4, 1), 3, "added in the sheet: 1"),
        (lambda sheet: sheet.delete_rows(2), (0, 1, 1), 5, "deleted from the sheet: 1"),
    ],
    ids=range(13),
)
async def test_edits_among_the_games_are_taken_and_told(bot, change, expected, left, said):
    await load_fixtures(bot)
    reply = await bot.say("/league load", files=await edited(bot, change))
    assert said in text(reply)
    assert "not in the export" not in text(reply)
    assert reply.data["left"] == left
    assert await points(bot) == dict(zip(("Ashby", "Brill", "Corve"), expected, strict=True))


async def test_dates_for_half_a_season_do_not_make_it_the_whole(bot):
    await bot.say("/league new Vale: Ashby, Brill, Corve")
    await bot.say("/league result Ashby 2-1 Brill; Brill 1-1 Ashby")
    first_meetings = cells(A2=dt.date(2024, 9, 1), A4=dt.date(2024, 9, 8), A6=dt.date(2024, 9, 15))
    reply = await bot.say("/league load", files=await edited(bot, first_meetings))
    assert (reply.data["played"], reply.data["left"]) == (2, 4)
    assert await points(bot) == {"Ashby": 4, "Brill": 1, "Corve": 0}


async def test_an_older_export_says_what_it_undoes(bot):
    await load_fixtures(bot)
    files = await exported(bot)
    await bot.say("/league result Corve 1-0 Ashby")
    assert "not in the export: 1" in await bot.text("/league load", files=files)
    assert (await points(bot))["Corve"] == 1
    await bot.say("/league undo")
    assert (await points(bot))["Corve"] == 4


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (cells(D4=1), "row 4 (E4): only one team"),
        (cells(D2=dt.date(2024, 2, 1)), "row 2 (D2)"),
        (cells(D2="=1+1"), "D2 of “Games” is a formula"),
        (cells(A4="3/4/2025"), "day first or month first"),
        (row(None, "Ashbyy", "Brill", 1, 0), "“Ashbyy” is not one of the league's teams"),
        (row(None, "Ashby", "ashby", 1, 0), "cannot play itself"),
        (lambda sheet: sheet.delete_cols(4, 2), "headings for teams and goals"),
    ],
    ids=range(7),
)
async def test_a_bad_game_is_refused_with_its_place(bot, change, why):
    await load_fixtures(bot)
    assert why in await bot.refusal("/league load", files=await edited(bot, change))


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (cells(B2=99), "newer Oddsbot"),
        (cells(A2="#"), "“version”"),
        (row("choices/wins", 2), "“choices/wins”"),
        (row("choices/win", "lots"), "“choices/win”"),
        (row("choices/win", 11), "10"),
        (row("choices/meetings", 10**9), "10"),
        (row("choices/tiebreaks", '["luck"]'), "“tiebreaks”"),
        (row("choices/zones/title", "[0, 1]"), "“zones”"),
        (row("choices/split/sections", "[-1]"), "“split”"),
        (row("model", "oracle"), "“model”"),
        (row("aliases/x", "y" * 61), "“aliases”"),
        (row(f"renamed/{'y' * 61}", "Ashby"), "“renamed”"),
        (row("edits//results", json.dumps([BILLIONTH_MEETING])), "5000 a season"),
        (row("name", '"a\\u0000b"'), "“name”"),
        (row("edits/soon/removed", '["Ashby"]'), "“edits”"),
        (row("edits//deductions", '[{"team": "Ashby", "points": 501}]'), "500"),
        (row("edits//adjustments", '[{"team": "Ashby", "points": NaN}]'), "2"),
        (row("sources/1/matches", '[{"home": "A", "away": "B", "goals": [-1, 0]}]'), "“matches”"),
        (row("sources/1/name/x", 1), "“sources/1/name/x”"),
    ],
    ids=range(19),
)
async def test_settings_are_held_to_the_limits_of_typed_ones(bot, change, why):
    await load_fixtures(bot)
    assert why in await bot.refusal("/league load", files=await edited(bot, stored=change))
    assert await points(bot) == {"Ashby": 3, "Brill": 1, "Corve": 1}


async def test_entries_of_a_season_with_a_name_and_no_dates_come_back(bot):
    games = b"Season,Home,Away,Score\n2025-26,Ashby,Brill,2-1\n2025-26,Brill,Corve,0-0\n"
    await bot.say("/league load", files=[("games.csv", games)])
    await bot.say("/league result Corve 1-0 Ashby")
    files = await exported(bot)
    await bot.say("/league load demo")
    assert (await bot.say("/league load", files=files)).ok
    assert await points(bot) == {"Ashby": 3, "Brill": 1, "Corve": 4}


async def test_an_export_is_not_mixed_with_other_games(bot):
    await load_fixtures(bot)
    files = await exported(bot)
    assert "by itself" in await bot.refusal("/league add", files=files)
    assert "by itself" in await bot.refusal("/league load", files=[*files, ("f.csv", FIXTURES)])


def test_a_file_too_big_to_load_again_is_not_handed_out(monkeypatch):
    today = dt.date(2026, 12, 25)
    document = json.dumps(FORMAT.to_json(demo_league(today)))
    job = LeagueJob(
        t=IN_ENGLISH, subcommand="export", text="", today=today, seed=0, document=document
    )
    (file,) = exporting.export(job).reply.files
    monkeypatch.setattr(exporting, "MAX_FILE", len(file.content) // 2)
    with pytest.raises(Refused) as refused:
        exporting.export(job)
    assert "too big to export" in text(refused.value.reply)
