"""The bot without an adapter, on a clock that the test moves."""

import random
import secrets

from bot.adapters.layout import plain_text
from bot.chat.dispatch import Dispatcher
from bot.chat.names import split_command
from bot.chat.request import Chat, Request, Upload, User
from bot.services import Services
from bot.settings import Settings
from bot.storage.database import Database

DAY = 86_400


def text(reply):
    return plain_text(reply.blocks) or reply.toast


class Bot:
    """Ana is every chat's admin."""

    def __init__(self, url, workers):
        self.time = 1_800_000_000
        settings = Settings(_env_file=None, database_url=url, feed_url="http://127.0.0.1:9")
        self.services = Services(
            settings, Database(url), workers, random.Random(1), lambda: self.time
        )
        self.dispatcher = Dispatcher(self.services, throttled=False)

    def request(self, user="Ana", chat="table", topic="", files=(), **fields):
        async def is_admin():
            return user == "Ana"

        def upload(name, content):
            async def read():
                return content

            return Upload(name, len(content), read)

        uploads = tuple(upload(*each) for each in files)
        speaker = User(f"terminal:{user}", user, anonymous=user == "Channel")
        return Request(
            secrets.token_hex(8),
            speaker,
            Chat(f"terminal:{chat}", topic),
            uploads=uploads,
            is_admin=is_admin,
            **fields,
        )

    async def say(self, message, **who):
        typed = split_command(message)
        return await self.dispatcher.message(
            self.request(command=typed.name, text=typed.text, **who)
        )

    async def text(self, message, **who):
        return text(await self.say(message, **who))

    async def press(self, reply, label, **who):
        (button,) = (each for row in reply.buttons for each in row if each.label == label)
        return await self.dispatcher.press(self.request(text=button.action, **who))
