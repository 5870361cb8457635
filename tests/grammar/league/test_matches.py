import datetime as dt

import pytest

from core.league.finding import MatchForm
from core.league.results import ResultVerb
from grammar.league.matches import name_being_typed, parse_result, read_match
from grammar.league.words import split_lines


@pytest.mark.parametrize(
    ("line", "form", "goals"),
    [
        ("Reds 2-1 Blues", MatchForm.SCORE, (2, 1)),
        ("Reds 2 – 1 Blues", MatchForm.SCORE, (2, 1)),
        ("Reds２：１Blues", MatchForm.SCORE, (2, 1)),
        ("Reds 0比10 Blues", MatchForm.SCORE, (0, 10)),
        ("Reds v Blues: 2-1", MatchForm.SCORE, (2, 1)),
        ("Reds - Blues 2:1", MatchForm.SCORE, (2, 1)),
        ("Reds VS. Blues", MatchForm.FIXTURE, None),
        ("Reds對陣Blues", MatchForm.FIXTURE, None),
        ("Reds P - P Blues", MatchForm.POSTPONED, None),
        ("Reds beat Blues", MatchForm.WIN, None),
        ("Reds beat Blues 1-3", MatchForm.WIN, (3, 1)),
        ("Reds战胜Blues", MatchForm.WIN, None),
        ("Reds打敗Blues", MatchForm.WIN, None),
        ("Reds lost  to Blues 3-1", MatchForm.LOSS, (1, 3)),
        ("Reds輸給Blues", MatchForm.LOSS, None),
        ("Reds drew with Blues 2-2", MatchForm.DRAW, (2, 2)),
        ("Reds tie Blues", MatchForm.DRAW, None),
    ],
)
def test_the_forms_of_a_match(line, form, goals):
    typed = read_match(line)
    assert (typed.first, typed.second, typed.form, typed.goals) == ("Reds", "Blues", form, goals)


@pytest.mark.parametrize(
    ("line", "first", "second"),
    [
        ("Schalke 04 2-1 1860 München", "Schalke 04", "1860 München"),
        ("Paris Saint-Germain v Aston Villa", "Paris Saint-Germain", "Aston Villa"),
        ("曼城vs利物浦", "曼城", "利物浦"),
        ("曼聯對上海海港", "曼聯", "上海海港"),
        ("Reds, 2-1, Blues", "Reds", "Blues"),
    ],
)
def test_names_keep_their_numbers_and_their_spelling(line, first, second):
    typed = read_match(line)
    assert (typed.first, typed.second) == (first, second)


@pytest.mark.parametrize(
    "line",
    [
        "2024-03-31 Reds 2-1 Blues",
        "31/03/24: Reds 2-1 Blues",
        "Reds 2-1 Blues on 31 Mar 2024",
        "Reds 2-1 Blues (2024年3月31日)",
    ],
)
def test_a_date_stands_at_either_end(line):
    typed = read_match(line)
    assert (typed.first, typed.second, typed.goals) == ("Reds", "Blues", (2, 1))
    assert typed.date == dt.date(2024, 3, 31)


@pytest.mark.parametrize(
    "line",
    [
        "",
        "Reds",
        "Reds 2-1",
        "Redsvs Blues",
        "Reds 100-1 Blues",
        "A 1-0 B 2-0 C",
        "A v " + "B" * 200,
    ],
)
def test_what_is_no_match(line):
    assert read_match(line) is None


@pytest.mark.parametrize(
    ("line", "verb", "first"),
    [
        ("Newport 2-1 Blues", None, "Newport"),
        ("record Reds 2-1 Blues", ResultVerb.NEW, "Reds"),
        ("Fix Reds 2-1 Blues", ResultVerb.CORRECT, "Reds"),
        ("修正Reds 2-1 Blues", ResultVerb.CORRECT, "Reds"),
        ("undo Reds v Blues", ResultVerb.CLEAR, "Reds"),
        ("Reds v Blues none", ResultVerb.CLEAR, "Reds"),
    ],
)
def test_the_verb_of_a_result(line, verb, first):
    typed = parse_result(line)
    assert (typed.verb, typed.match.first, typed.match.second) == (verb, first, "Blues")
    assert typed.match.line == line


def test_lines_end_at_breaks_and_semicolons():
    assert split_lines(" A  v B;;C v D；E v F\n\n") == ["A v B", "C v D", "E v F"]


@pytest.mark.parametrize(
    "before", ["", "Reds 2-1 ", "Reds VS ", "Reds beat ", "A 1-0 B; ", "Our lot = "]
)
def test_the_name_being_typed(before):
    assert name_being_typed(f"{before}Aston V") == "Aston V"
