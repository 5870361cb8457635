"""import-linter sees another library only as a whole, so this boundary is held here."""

import ast
import inspect
import re
from pathlib import Path

import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

import bot.adapters
from bot.adapters.discord import internals

UNDOCUMENTED = {
    "Attachment",  # its constructor
    "BASE",
    "DEFAULT_GATEWAY",
    "VoiceClient",
    "gateway",
    "http",
    "launch_shard",
    "to_components",
}


def is_private(attribute):
    is_own = isinstance(attribute.value, ast.Name) and attribute.value.id == "self"
    return attribute.attr.startswith("_") and not attribute.attr.endswith("__") and not is_own


def undocumented_uses(path):
    uses = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.ImportFrom(module=name) | ast.alias(name=name) if name.startswith("discord."):
                uses.add(name)
            case ast.Attribute(attr=name) if name in UNDOCUMENTED or is_private(node):
                uses.add(name)
            case ast.FunctionDef(name=name) | ast.alias(name=name) if name in UNDOCUMENTED:
                uses.add(name)
    return uses


def test_one_module_alone_uses_what_the_library_does_not_document():
    adapters = Path(bot.adapters.__file__).parent
    modules = adapters.rglob("*.py")
    uses = {path: found for path in modules if (found := undocumented_uses(path))}
    assert uses.pop(Path(internals.__file__)) >= {"discord.http", "_connection", "to_components"}
    # The one use of Telegram's library, which gives its reason there.
    assert uses.pop(adapters / "telegram" / "incoming.py", set()) <= {"_post"}
    assert uses == {}


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (Route, "BASE"),
        (DiscordWebSocket, "DEFAULT_GATEWAY"),
        (discord.VoiceClient, "warn_nacl"),
        (discord.VoiceClient, "warn_dave"),
        (discord.ui.View, "to_components"),
        (discord.AutoShardedClient, "launch_shard"),
    ],
)
def test_the_library_declares_what_is_replaced(owner, name):
    """If it renamed one, setting or overriding the old name would raise nothing."""
    source = "".join(inspect.getsource(base) for base in owner.__mro__ if base is not object)
    assert re.search(rf"^    (async )?(def )?{name}\b", source, re.MULTILINE)


def test_both_addresses_follow_the_setting(monkeypatch):
    monkeypatch.setattr(Route, "BASE", None)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", None)
    internals.point_at("https://127.0.0.1:9/api/v10")
    assert Route("GET", "/users/@me").url == "https://127.0.0.1:9/api/v10/users/@me"
    assert str(DiscordWebSocket.DEFAULT_GATEWAY) == "wss://127.0.0.1:9"


def test_a_client_without_intents_or_voice_is_made_without_a_warning(caplog):
    internals.silence_needless_warnings()
    discord.Client(intents=discord.Intents.none())
    assert caplog.messages == []
