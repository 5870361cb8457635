"""Answer one interaction, within Discord's three seconds."""

from __future__ import annotations

import asyncio
import logging
from typing import Any

import aiohttp
import discord

from bot.adapters.discord import markup
from bot.adapters.discord.menu import TEXT_OPTION
from bot.chat.dispatch import Dispatcher
from bot.chat.reply import Reply, toast
from bot.chat.request import Chat, Request, Upload, User, display_name

log = logging.getLogger(__name__)

_DEFER_SECONDS = 1.2  # leaves time to upload a chart with the first response
_CHOICES, _CHOICE_LENGTH = 25, 100


async def answer(interaction: discord.Interaction, dispatcher: Dispatcher) -> None:
    request = _request(interaction)
    try:
        if interaction.type is discord.InteractionType.autocomplete:
            offers = [
                each for each in await dispatcher.complete(request) if len(each) <= _CHOICE_LENGTH
            ]
            choices = [discord.app_commands.Choice(name=each, value=each) for each in offers]
            await interaction.response.autocomplete(choices[:_CHOICES])
        elif interaction.type is discord.InteractionType.component:
            await _respond(
                interaction,
                asyncio.create_task(dispatcher.press(request)),
                pressed=True,
                secret=False,
            )
        elif interaction.type is discord.InteractionType.application_command:
            command = dispatcher.commands.find(request.command)
            work = asyncio.create_task(dispatcher.message(request))
            await _respond(
                interaction, work, pressed=False, secret=bool(command and command.secret)
            )
    except discord.HTTPException as error:
        log.warning("Discord refused a reply: status %s, code %s", error.status, error.code)
    except (OSError, aiohttp.ClientError) as error:
        log.warning("A reply did not reach Discord: %s", type(error).__name__)


def _request(interaction: discord.Interaction) -> Request:
    data: Any = interaction.data or {}
    options = {option["name"]: option.get("value") for option in data.get("options", [])}
    text = options.pop(TEXT_OPTION, "")
    attached = data.get("resolved", {}).get("attachments", {})
    files = [
        discord.Attachment(data=attached[key], state=interaction.client._connection)
        for key in options.values()
        if key in attached
    ]

    async def is_admin() -> bool:
        permissions = interaction.permissions
        return permissions.administrator or permissions.manage_guild or permissions.manage_channels

    user = interaction.user
    return Request(
        id=str(interaction.id),
        user=User(f"discord:{user.id}", display_name(user.display_name), interaction.locale.value),
        chat=Chat(f"discord:{interaction.channel_id}", is_private=interaction.guild_id is None),
        command=data.get("name", ""),
        text=data.get("custom_id", text),
        uploads=tuple(Upload(file.filename, file.size, file.read) for file in files),
        is_admin=is_admin,
    )


async def _respond(
    interaction: discord.Interaction, work: asyncio.Task[Reply | None], pressed: bool, secret: bool
) -> None:
    await asyncio.wait([work], timeout=_DEFER_SECONDS)
    if not work.done():
        # The first response fixes who sees the answer, so a secret is hidden from the start.
        await interaction.response.defer(thinking=not pressed, ephemeral=secret)
    reply = await work
    if reply is None:
        return
    if reply.secret:
        hidden = Reply(reply.secret, ok=False)
        await (_edit if interaction.response.is_done() and not pressed else _send)(
            interaction, hidden
        )
        if reply.blocks:
            await _send(interaction, reply)
    elif reply.edits or (interaction.response.is_done() and not pressed):
        await _edit(interaction, reply)
        if reply.toast and not reply.ok:
            await _send(interaction, toast(reply.toast))
    else:
        await _send(interaction, reply)


async def _edit(interaction: discord.Interaction, reply: Reply) -> None:
    content, files, view = markup.message(reply, interaction.filesize_limit)
    deferred = interaction.response.is_done()
    edit: Any = (
        interaction.edit_original_response if deferred else interaction.response.edit_message
    )
    await edit(content=content, view=view, **({"attachments": files} if files else {}))


async def _send(interaction: discord.Interaction, reply: Reply) -> None:
    content, files, view = markup.message(reply, interaction.filesize_limit)
    send: Any = (
        interaction.followup.send
        if interaction.response.is_done()
        else interaction.response.send_message
    )
    hidden = not reply.ok or not reply.blocks  # a mistake or a toast concerns its asker alone
    await send(content, files=files, view=view, ephemeral=hidden, suppress_embeds=True)
