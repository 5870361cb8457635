"""The limits on what is stored. Running totals let each be checked in constant time.

A row whose `charged` is above 0 counts that many bytes against its owner until it is deleted. A
session is always locked before an allowance, so that two transactions cannot deadlock.
"""

from __future__ import annotations

from collections import Counter

from sqlalchemy import ColumnElement, Connection, Table, bindparam, delete, select, update

from bot.storage import plain_sql
from bot.storage.schema import allowances, rolls, sessions

ROLLS_IN_SESSION = 20_000
MEGABYTES_A_PERSON = 20

_CHARGE = """
    INSERT INTO allowances (owner, used) VALUES (:owner, :size)
    ON CONFLICT (owner) DO UPDATE SET used = allowances.used + excluded.used
    WHERE allowances.used + excluded.used <= :most
"""
_COUNT_IN = """
    UPDATE sessions SET roll_count = roll_count + :count
    WHERE id = :session AND roll_count + :count <= :most
"""
_REFUND = (
    update(allowances)
    .where(allowances.c.owner == bindparam("payer"))
    .values(used=allowances.c.used - bindparam("size"))
)


def charge(connection: Connection, owner: str, size: int) -> bool:
    """False, and nothing is charged, if there is no room for that many bytes."""
    values = {"owner": owner, "size": size, "most": MEGABYTES_A_PERSON * 10**6}
    return plain_sql.execute(connection, _CHARGE, values).rowcount > 0


def count_in(connection: Connection, session: int, count: int) -> bool:
    """False, and nothing is counted, if there is no room for that many rolls."""
    values = {"session": session, "count": count, "most": ROLLS_IN_SESSION}
    return plain_sql.execute(connection, _COUNT_IN, values).rowcount > 0


def count_out(connection: Connection, session: int, count: int) -> None:
    fewer = sessions.c.roll_count - count
    connection.execute(update(sessions).where(sessions.c.id == session).values(roll_count=fewer))


def delete_and_refund(
    connection: Connection, table: Table, condition: ColumnElement[bool], most: int
) -> int:
    """Returns how many rows were deleted."""
    (key,) = table.primary_key
    columns = [key, table.c.owner, table.c.charged]
    if table is rolls:
        columns += [rolls.c.session, rolls.c.times]
    rows = connection.execute(select(*columns).where(condition).limit(most).with_for_update()).all()
    if not rows:
        return 0
    connection.execute(delete(table).where(key.in_([row[0] for row in rows])))

    counts: Counter[int] = Counter()
    refunds: Counter[str] = Counter()
    for row in rows:
        refunds[row.owner] += row.charged
        if table is rolls and row.session is not None:
            counts[row.session] += row.times
    for session, count in sorted(counts.items()):
        count_out(connection, session, count)
    if owed := [{"payer": owner, "size": size} for owner, size in sorted(refunds.items()) if size]:
        connection.execute(_REFUND, owed)
    # Or its id would be kept after all else of theirs had expired.
    is_unused = allowances.c.owner.in_(refunds), allowances.c.used <= 0
    connection.execute(delete(allowances).where(*is_unused))
    return len(rows)
