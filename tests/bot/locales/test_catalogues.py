import ast
import re
from string import Formatter

import pytest

from bot.chat.translator import IN_ENGLISH, Translator
from bot.locales.languages import language_by_code
from tests import catalogue

each_language = pytest.mark.parametrize(
    "language", catalogue.TRANSLATED, ids=lambda language: language.code
)


@pytest.fixture(scope="module")
def in_source():
    return {(message.context, message.id) for message in catalogue.template() if message.id}


def shape(message):
    names = {name for _, name, _, _ in Formatter().parse(message) if name}
    return names, len(re.findall(r"\*\*", message)), message.count("`")


@each_language
def test_a_catalogue_has_every_message_and_no_other(language, in_source):
    listed = {(message.context, message.id) for message in catalogue.read(language) if message.id}
    assert listed == in_source, "run: make catalogue"


@each_language
def test_every_message_is_translated_and_keeps_its_values_and_markup(language):
    for message in catalogue.read(language):
        if message.id:
            english = message.id[-1] if message.pluralizable else message.id
            for translation in message.string if message.pluralizable else [message.string]:
                assert translation, english
                assert not message.fuzzy, english
                assert shape(translation) == shape(english), english


def test_extraction_misses_no_message(in_source):
    """Babel goes by tokens, and could overlook a call deep inside another."""
    extracted = {text[0] if isinstance(text, tuple) else text for _, text in in_source}
    for path in (*catalogue.ROOT.glob("bot/**/*.py"), *catalogue.ROOT.glob("core/**/*.py")):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call):
                keyword = ast.unparse(call.func).rpartition(".")[2]
                if keyword in catalogue.KEYWORDS and call.args:
                    message = call.args[1 if keyword.endswith(("NC_", "in_context")) else 0]
                    if isinstance(message, ast.Constant):
                        assert message.value in extracted, path


def test_plurals_follow_the_language():
    def points(t, number):
        return t.plural("{n} point", "{n} points", number)

    assert [points(IN_ENGLISH, number) for number in (0, 1, 1.0, 1.5, 2000)] == [
        "0 points",
        "1 point",
        "1 point",
        "1.5 points",
        "2,000 points",
    ]
    chinese = Translator(language_by_code("zh"))
    assert [points(chinese, number) for number in (1, 4.5)] == ["1分", "4.5分"]


def test_a_context_picks_the_translation_and_is_never_shown():
    chinese = Translator(language_by_code("zh"))
    assert chinese.in_context("column", "Out") == "出局"
    assert chinese.in_context("no such context", "Out") == "Out"
    assert IN_ENGLISH.in_context("column", "Out") == "Out"
    points = "in a league", "{n} point", "{n} points", 3
    assert [t.plural_in_context(*points) for t in (chinese, IN_ENGLISH)] == ["3 分", "3 points"]
