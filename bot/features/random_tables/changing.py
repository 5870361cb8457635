"""Save, add to, rename and delete a table."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from bot.chat.decoding import decode
from bot.chat.reply import Refused, Reply, command_text, line_of, stretch
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.uploads import read_uploads
from bot.chat.wording.general import example, offer
from bot.chat.work import run_in_worker
from bot.features.dice.settings import dialect_of
from bot.features.dice.shelves import macros_of
from bot.features.random_tables import queries, wording
from bot.features.random_tables.rolling import EXAMPLE, no_such_table
from bot.services import Services
from core.messages import N_
from core.mistakes import Mistake
from core.tabletop.random_tables import MAX_TABLES, RandomTable
from grammar.random_tables.rows import table_in_file, typed_table
from grammar.random_tables.tables import (
    TableReader,
    is_table_name,
    split_name,
    table_key,
)
from grammar.renaming import read_renaming

RENAMING_EXAMPLE = N_("loot treasure")

_ROWS_SHOWN_ON_SAVING = 12


def _read(
    t: Translator,
    reader: TableReader,
    name: str,
    typed: str,
    content: bytes | None,
    earlier: RandomTable | None,
) -> tuple[RandomTable, tuple[str, ...]]:
    """With the lines that were taken for headings. Beside a file, `typed` can only be its dice.

    The rows are added to those of the `earlier` table, if one is given.
    """
    try:
        written = typed_table(typed) if content is None else table_in_file(decode(content), typed)
        table = reader.extended(earlier, written) if earlier else reader.read(name, written)
        return table, written.skipped
    except Mistake as mistake:
        offers = [f"/table save {name} {dice} {typed}" for dice in mistake.offers]
        lines = [t.line("Nothing was saved."), wording.cause(t, mistake)]
        if earlier:
            raise Refused(*lines, offer(t, [f"/table show {name}"])) from None
        if offers and content is None:
            raise Refused(*lines, offer(t, offers), offers=offers) from None
        shown = f"{name} {mistake.offers[0]}" if offers else t.example(EXAMPLE)
        raise Refused(*lines, example(t, f"/table save {shown}")) from None


@contextmanager
def _explained(t: Translator, name: str) -> Iterator[None]:
    try:
        yield
    except queries.NotTheirs:
        said = t.line("Only whoever saved “{name}”, or an admin, can change it.", name=name)
        raise Refused(said) from None
    except queries.ChangedMeanwhile:
        raise Refused(
            t.line("Someone has just changed that table. Please send it again.")
        ) from None
    except queries.NoRoom:
        said = t.line(
            "Nothing was saved: the limit is {limit} tables. Delete some first.", limit=MAX_TABLES
        )
        raise Refused(said) from None


async def _changer(request: Request) -> queries.Changer:
    return queries.Changer(request.user.id, request.chat.is_private or await request.is_admin())


async def save(request: Request, services: Services) -> Reply:
    return await _store(request, services, keeps_rows=False)


async def add(request: Request, services: Services) -> Reply:
    """With no table of that name, it is saved as a new one."""
    return await _store(request, services, keeps_rows=True)


async def _store(request: Request, services: Services, keeps_rows: bool) -> Reply:
    t, chat = request.t, request.chat.id
    name, typed = split_name(request.text)
    content = None
    if request.uploads:
        ((file_name, content),) = await read_uploads(request)
        name = name or file_name.rpartition(".")[0].replace(" ", "-")
    if not is_table_name(name):
        said = t.line(
            "Begin with the table's name: one word of up to 32 letters and digits, starting with a letter."
        )
        raise Refused(said, example(t, f"/table save {t.example(EXAMPLE)}"))
    names = await services.database.read(queries.names, chat)
    reader = TableReader(names, (await macros_of(request, services)).usable, dialect_of(request))
    key, changer, old = table_key(name), await _changer(request), None
    earlier = await services.database.read(queries.read, chat, key) if keeps_rows else None
    table, skipped = await run_in_worker(
        request, services, _read, t, reader, name, typed, content, earlier
    )
    with _explained(t, name):
        if earlier:
            await services.database.write(queries.extend, chat, key, earlier, table, changer)
        else:
            old = await services.database.write(queries.save, chat, key, table, changer)
    reply = wording.shown(t, table)
    rows = reply.blocks[1:]
    if len(rows) > _ROWS_SHOWN_ON_SAVING:  # the first shows whether a heading became a row
        rows = [rows[0], line_of("…"), rows[-1]]
    count = t.plural("{n} row", "{n} rows", len(table.rows))
    reply.blocks = [
        t.line("Saved **{name}**: {rows}, on {dice}.", name=name, rows=count, dice=table.dice),
        *rows,
    ]
    if skipped:
        reply.blocks.append(
            t.line("I took “{words}” for a heading.", words=stretch(" / ".join(skipped)))
        )
    inserts = (insert for row in table.rows for insert in row.inserts)
    unknown = {insert.table for insert in inserts if insert.key not in ("", key, *names)}
    reply.blocks += wording.missing(t, sorted(unknown))
    if old and old != table:
        wording.keep_for_the_asker(t, reply, old)
    reply.blocks.append(
        t.line("Roll it with {command}", command=command_text(f"/table roll {name}"))
    )
    return reply


async def delete(request: Request, services: Services) -> Reply:
    t, key = request.t, table_key(request.text)
    with _explained(t, request.text):
        old = await services.database.write(
            queries.remove, request.chat.id, key, await _changer(request)
        )
    if not old:
        name, row = split_name(request.text)
        names = await services.database.read(queries.names, request.chat.id)
        if row and table_key(name) in names:
            said = t.line("To drop a row, save the table again without it.")
            raise Refused(said, offer(t, [f"/table show {name}"]))
        raise await no_such_table(request, services, request.text, "delete")
    reply = Reply([t.line("Deleted the table {name}.", name=old.name)], data={"name": old.name})
    wording.keep_for_the_asker(t, reply, old)
    return reply


async def rename(request: Request, services: Services) -> Reply:
    t, chat = request.t, request.chat.id
    names = await services.database.read(queries.names, chat)
    old, name, _ = read_renaming(" ".join(request.text.split()), names.values())
    if not old or not is_table_name(name):
        said = t.line("Give the table's name, and then a new one of one word.")
        raise Refused(said, example(t, f"/table rename {t.example(RENAMING_EXAMPLE)}"))
    keys, changer = (table_key(old), table_key(name)), await _changer(request)
    with _explained(t, old):
        try:
            users = await services.database.write(queries.rename, chat, *keys, name, changer)
        except queries.NameTaken:
            raise Refused(t.line("There is already a table “{name}” here.", name=name)) from None
    if users is None:
        raise await no_such_table(request, services, old, "show")
    reply = Reply(
        [t.line("{old} is now called **{name}**.", old=old, name=name)], data={"name": name}
    )
    if users:
        reply.blocks.append(
            t.line("These still mention it: {names}", names=stretch(t.comma.join(users)))
        )
    return reply
