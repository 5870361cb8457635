"""The files that a command is given."""

from __future__ import annotations

from functools import partial

from telegram import Document, Message

from bot.adapters.telegram.albums import Albums
from bot.chat.reply import Reply, stretch
from bot.chat.request import Upload, display_name
from bot.chat.translator import Translator


class Attachments:
    def __init__(self, documents: list[Document], from_album: bool) -> None:
        self.uploads = tuple(
            Upload(_name(document), document.file_size or 0, partial(self._read, document))
            for document in documents
        )
        self._from_album = from_album
        self._were_read = False

    @classmethod
    def of(cls, message: Message, albums: Albums) -> Attachments:
        """Its own, or else those of the message that it replies to."""
        for holder in (message, message.reply_to_message):
            if holder and holder.document:
                return cls(albums.files_with(holder), from_album=bool(holder.media_group_id))
        return cls([], from_album=False)

    def name_in(self, reply: Reply) -> None:
        """Part of an album may be withheld by privacy mode, or be late, or reach another process."""
        if not (self._from_album and self._were_read and reply.ok):
            return
        t = Translator(reply.language)
        names = [display_name(upload.name) for upload in self.uploads]
        if len(names) == 1:
            note = t.line(
                "From the album I read only {name}. Send the other files one at a time.",
                name=stretch(names[0]),
            )
        else:
            note = t.line("From the album I read: {names}.", names=stretch(t.comma.join(names)))
        reply.blocks.append(note)

    async def _read(self, document: Document) -> bytes:
        self._were_read = True
        file = await document.get_file()
        return bytes(await file.download_as_bytearray())


def _name(document: Document) -> str:
    return document.file_name or "file"
