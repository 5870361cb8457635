"""What there is to know about each language, and how one is chosen for a reply."""

from __future__ import annotations

from dataclasses import dataclass

from core.messages import N_
from grammar.vocabulary import VOCABULARIES, Vocabulary
from grammar.vocabulary.scripts import written_in


@dataclass(frozen=True, slots=True, kw_only=True)
class Language:
    code: str  # for /language and --lang, and in what is stored
    name: str  # in the language itself
    in_help: str  # a message, for its line in /help language
    locale: str  # names its catalogue, its vocabulary and its rule for plurals
    app_locales: tuple[str, ...]  # how the locales of its speakers' apps begin, in lower case
    discord_locales: tuple[str, ...] = ()
    telegram_code: str | None = None  # of its menu. Telegram has one for each two-letter code
    comma: str = ", "  # between the items of a list
    space: str = " "  # between two sentences
    # Charts need a font of its own if the built-in one lacks these characters.
    font_sample: str = ""
    fonts: tuple[str, ...] = ()  # how the names of the best ones begin

    @property
    def vocabulary(self) -> Vocabulary:
        return VOCABULARIES[self.locale]


ENGLISH = Language(
    code="en", name="English", in_help=N_("always English"), locale="en", app_locales=("en",)
)

# Where a message could be in several of these, the first is taken.
LANGUAGES = (
    ENGLISH,
    Language(
        code="zh",
        name="中文",
        in_help=N_("always Chinese"),
        locale="zh_Hans",
        app_locales=("zh",),
        discord_locales=("zh-CN",),
        telegram_code="zh",
        comma="、",
        space="",
        font_sample="胜级骰概率",
        fonts=(
            "Noto Sans CJK SC",
            "Source Han Sans",
            "PingFang",
            "Microsoft YaHei",
            "WenQuanYi",
            "Noto Sans CJK",
        ),
    ),
    Language(
        code="zh-hant",
        name="繁體中文",
        in_help=N_("always Traditional Chinese"),
        locale="zh_Hant",
        app_locales=("zh-hant", "zh-tw", "zh-hk", "zh-mo"),
        discord_locales=("zh-TW",),
        comma="、",
        space="",
        font_sample="勝級骰機率",
        fonts=(
            "Noto Sans CJK TC",
            "Source Han Sans",
            "PingFang",
            "Microsoft JhengHei",
            "WenQuanYi",
            "Noto Sans CJK",
        ),
    ),
)

_ENOUGH_TO_TELL = 1_100  # characters
_BY_CODE = {language.code: language for language in LANGUAGES}
_BY_APP_LOCALE = {locale: language for language in LANGUAGES for locale in language.app_locales}


def language_by_code(code: str | None) -> Language | None:
    return _BY_CODE.get(code or "")


def language_of_app(locale: str | None) -> Language:
    """By the longest start of the locale that is known, so "zh-Hant-HK" is not taken for "zh"."""
    start = (locale or "").lower().replace("_", "-")
    while start and start not in _BY_APP_LOCALE:
        start = start.rpartition("-")[0]
    return _BY_APP_LOCALE.get(start, ENGLISH)


def language_of_message(text: str, usual: Language) -> Language:
    """The asker's `usual` language, unless the characters that they typed rule it out."""
    vocabularies = written_in(text[:_ENOUGH_TO_TELL])
    if not vocabularies or usual.vocabulary in vocabularies:
        return usual
    return next((language for language in LANGUAGES if language.vocabulary in vocabularies), usual)
