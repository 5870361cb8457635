"""Discord's app: what it sends for a line that is typed or pasted, and how it shows a message."""

import re
from typing import NamedTuple

from tests.standins.discord_menu import ATTACHMENT, STRING, has_subcommands, options_of

_MARKUP = re.compile(
    r"```\n(?P<block>.*?)\n```"
    r"|`(?P<code>[^`]+)`"
    r"|\\(?P<escaped>.)"
    r"|<(?P<mention>/[\w -]+):(?P<id>[0-9]+)>"
    r"|<(?P<quiet_link>[^: >]+:/[^ >]+)>"
    r"|(?P<link>(?:https?|steam)://[^\s<]+[^<.,:;\"')\]\s])"  # in which a backslash is no escape
    r"|\*\*",
    re.DOTALL,
)


class CannotSend(Exception):
    pass


class Pick(NamedTuple):
    path: tuple[str, ...]
    values: dict  # by option: a string, or a file's name and content


def displayed(content):
    """What is left once escapes, bold, code and links have been read. Strike-outs keep their marks."""

    def shown(found):
        return next((text for text in found.groups() if text is not None), "")

    return _MARKUP.sub(shown, content)


def previewed_links(content):
    return [found["link"] for found in _MARKUP.finditer(content) if found["link"]]


def commands_in(content):
    """Each as its text, and its id if it can be tapped."""
    return [
        (found["mention"] or found["code"], found["id"])
        for found in _MARKUP.finditer(content)
        if found["mention"] or (found["code"] or "").startswith("/")
    ]


def sendable(nodes, path=()):
    """The options of each command that can be sent, by its path. One with subcommands cannot."""
    found = {}
    for node in nodes:
        if has_subcommands(node):
            found |= sendable(options_of(node), (*path, node["name"]))
        else:
            found[*path, node["name"]] = options_of(node)
    return found


def type_line(commands, line, file=None, completing=False):
    """The menu's search also finds a subcommand inside a group, and its twin that takes a file."""
    name = line.removeprefix("/").partition(" ")[0]
    menu = sendable(command for command in commands if command["name"] == name)
    searches = [(path, path) for path in menu]
    searches += [((path[0], path[2]), path) for path in menu if len(path) == 3]
    path, text = _found(line, searches)
    if file:
        twin = (*path[:-1], f"{path[-1]}-file")
        path = twin if twin in menu else path
    options = menu[path]
    takes_typing = len(options) == 1 or (options and options[0].get("required"))
    text_option = _first(options, STRING)
    values = {}
    if text_option and (completing or (text and takes_typing)):
        values[text_option["name"]] = text
    return _checked(path, options, values, file, completing)


def paste_line(commands, line, file=None):
    """Text that names no option is dropped, unless the first is a required one."""
    menu = sendable(commands)
    path, text = _found(line, [(path, path) for path in menu])
    options = menu[path]
    name, colon, value = text.partition(":")
    values = {}
    if colon and any(option["name"] == name for option in options):
        values[name] = value
    elif text and options and options[0].get("required") and options[0]["type"] == STRING:
        values[options[0]["name"]] = text
    return _checked(path, options, values, file, completing=False)


def _found(line, searches):
    for words, path in searches:
        start = f"/{' '.join(words)} "
        if f"{line} ".startswith(start):
            return path, line[len(start) :]
    raise CannotSend(f"the menu has no {line}")


def _first(options, kind):
    return next((option for option in options if option["type"] == kind), None)


def _checked(path, options, values, file, completing):
    if file:
        if not _first(options, ATTACHMENT):
            raise CannotSend(f"{path} takes no file")
        values[_first(options, ATTACHMENT)["name"]] = file
    for option in options:
        value = values.get(option["name"], "")
        if option.get("required") and not value and not completing:
            raise CannotSend(f"{path} needs its {option['name']}")
        if option["type"] == STRING and len(value) > option.get("max_length", 6000):
            raise CannotSend(f"the {option['name']} of {path} is too long")
    return Pick(path, values)
