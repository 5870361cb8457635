"""Bring the Chinese catalogue in line with the messages in the source."""

import ast
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).parent.parent / "bot"
CATALOGUE = SOURCE / "locales" / "zh.po"
MARKERS = {"t": 0, "later": 0, "t.line": 0, "t.count": 1}  # and which argument is the message


def messages():
    """Each message, with the file that first uses it."""
    found = {}
    for path in sorted(SOURCE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
            for marker, index in MARKERS.items():
                marked = name == marker or name.endswith(f".{marker}")
                if marked and isinstance(node.args[index], ast.Constant):
                    found.setdefault(node.args[index].value, path.relative_to(SOURCE).as_posix())
    return found


def translations():
    with CATALOGUE.open("rb") as file:
        return {each.id: each.string for each in read_po(file) if each.id}


def write(known):
    catalogue = Catalog("zh_Hans", fuzzy=False)
    for message, file in messages().items():
        catalogue.add(message, known.get(message, ""), locations=[(file, None)]).flags.clear()
    with CATALOGUE.open("wb") as file:
        file.write(b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n')
        write_po(file, catalogue, width=0, omit_header=True)


if __name__ == "__main__":
    write(translations())
