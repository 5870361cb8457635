"""/language."""

from __future__ import annotations

from bot.chat.command import Command, require_admin
from bot.chat.reply import Reply, refusal, stretch
from bot.chat.request import Request
from bot.locales import LANGUAGES, Translator, later
from bot.services import Services
from bot.storage import chats
from grammar.text import fold

_NAMES: dict[str, str | None] = {
    **dict.fromkeys(["en", "english", "英文", "英语", "英語"], "en"),
    **dict.fromkeys(
        ["zh", "zh-cn", "zh-tw", "cn", "chinese", "中文", "简体中文", "汉语", "漢語"], "zh"
    ),
    **dict.fromkeys(["auto", "reset", "自动", "自動"], None),
}


async def run(request: Request, services: Services) -> Reply:
    t, name = request.t, fold(request.text)
    choices = t.line("Admins can choose: `/language en` · `/language zh` · `/language auto`")
    if name and name not in _NAMES:
        return refusal(t.line("I do not speak “{name}”.", name=stretch(request.text)), choices)
    if name:
        await require_admin(request)
        await services.database.write(
            chats.change_setting, request.chat.id, "language", _NAMES[name]
        )
    language = await services.database.read(chats.setting, request.chat.id, "language")
    if language:
        said = Translator(language).line(
            "I answer in {language} here.", language=LANGUAGES[language]
        )
    else:
        said = t.line("I answer everyone here in their own language.")
    return Reply([said] if name else [said, choices], data={"language": language or "auto"})


COMMAND = Command(
    "language",
    ("语言", "語言"),
    later("Choose this chat's language (admins)"),
    run,
    argument=later("en, zh or auto"),
    examples=(
        ("zh", later("always Chinese")),
        ("en", later("always English")),
        ("auto", later("each asker's own language")),
    ),
    in_order=True,
)
