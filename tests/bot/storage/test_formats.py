import json
from dataclasses import dataclass

import pytest

from bot.storage.formats import StoredFormat, UnreadableDocument


@dataclass(frozen=True)
class Hero:
    names: tuple[str, ...]
    level: int = 1


def with_several_names(hero):
    return {"names": [hero["name"]], "rank": hero["rank"]}


def with_a_level(hero):
    return {"names": hero["names"], "level": hero["rank"]}


FORMAT = StoredFormat("hero", Hero, upgrades=(with_several_names, with_a_level))


def test_a_value_comes_back_with_its_types():
    document = json.loads(json.dumps(FORMAT.to_json(Hero(("Ana", "安"), 3))))
    assert (document["kind"], document["version"]) == ("hero", 3)
    assert FORMAT.from_json(document) == Hero(("Ana", "安"), 3)


@pytest.mark.parametrize(
    "document",
    [
        {"name": "Ana", "rank": 3},
        {"kind": "hero", "version": 1, "value": {"name": "Ana", "rank": 3}},
        {"kind": "hero", "version": 2, "value": {"names": ["Ana"], "rank": 3}},
    ],
)
def test_each_older_version_is_upgraded(document):
    assert FORMAT.from_json(document) == Hero(("Ana",), 3)


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        ({"kind": "hero", "version": 4, "value": {"names": []}}, "hero of version 4"),
        ({"kind": "villain", "version": 3, "value": {"names": []}}, "villain of version 3"),
        ({"moves": 3}, "not a hero"),
        ({"kind": "hero", "version": 3, "value": {"names": 7}}, "not a hero"),
    ],
)
def test_what_is_newer_or_something_else_is_not_guessed_at(document, reason):
    with pytest.raises(UnreadableDocument, match=reason):
        FORMAT.from_json(document)
