"""The tables as they are now. Each change needs a migration; a test compares the two.

Chats and users are strings that name their platform. Times are Unix seconds.
"""

from sqlalchemy import JSON, BigInteger, Column, Integer, MetaData, Table, Text

metadata = MetaData()

chat_settings = Table(
    "chat_settings",
    metadata,
    Column("chat", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)

# The state behind the buttons of one message.
cards = Table(
    "cards",
    metadata,
    Column("key", Text, primary_key=True),
    Column("chat", Text, nullable=False, index=True),
    Column("owner", Text, nullable=False, index=True),
    Column("command", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("state", JSON, nullable=False),
    Column("version", Integer, nullable=False),
    Column("expires", BigInteger, nullable=False, index=True),
)

# Digests of the messages and presses already handled.
handled = Table(
    "handled",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("expires", BigInteger, nullable=False, index=True),
)
