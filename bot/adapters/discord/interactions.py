"""Answer one interaction, within Discord's three seconds."""

from __future__ import annotations

import asyncio
import logging
from typing import Any

import aiohttp
import discord

from bot.adapters.discord import internals, markup
from bot.adapters.discord.menu import TEXT_OPTION
from bot.chat.dispatch import Dispatcher
from bot.chat.reply import Reply, toast
from bot.chat.request import Chat, Request, Upload, User, display_name

log = logging.getLogger(__name__)

_DEFER_SECONDS = 1.2  # leaves time to upload a chart with the first response
_MOST_CHOICES = 25
_CHOICE_LENGTH = 100


async def answer(interaction: discord.Interaction, dispatcher: Dispatcher) -> None:
    request = _request(interaction)
    try:
        if interaction.type is discord.InteractionType.autocomplete:
            await _offer_choices(interaction, await dispatcher.complete(request))
        elif interaction.type is discord.InteractionType.component:
            work = asyncio.create_task(dispatcher.press(request))
            await _respond(interaction, work, secret=False)
        elif interaction.type is discord.InteractionType.application_command:
            command = dispatcher.commands.find(request.command)
            work = asyncio.create_task(dispatcher.message(request))
            await _respond(interaction, work, secret=command is not None and command.secret)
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
        internals.attachment_from(interaction.client, attached[key])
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


async def _offer_choices(interaction: discord.Interaction, offers: list[str]) -> None:
    choices = [
        discord.app_commands.Choice(name=offer, value=offer)
        for offer in offers
        if len(offer) <= _CHOICE_LENGTH
    ]
    await interaction.response.autocomplete(choices[:_MOST_CHOICES])


async def _respond(
    interaction: discord.Interaction, work: asyncio.Task[Reply | None], secret: bool
) -> None:
    await asyncio.wait([work], timeout=_DEFER_SECONDS)
    has_placeholder = False  # a "thinking…" message, which the answer has to replace
    if not work.done():
        has_placeholder = interaction.type is discord.InteractionType.application_command
        # The first response fixes who sees the answer, so a secret is hidden from the start.
        await interaction.response.defer(thinking=has_placeholder, ephemeral=secret)
    reply = await work
    if reply is None:
        return
    if reply.secret:
        for_asker = Reply(reply.secret, ok=False)  # which `_send` hides, as it does a refusal
        if has_placeholder:
            await _edit(interaction, for_asker)
        else:
            await _send(interaction, for_asker)
        if reply.blocks:
            await _send(interaction, reply)
    elif reply.edits or has_placeholder:
        await _edit(interaction, reply)
        if reply.toast and not reply.ok:
            await _send(interaction, toast(reply.toast))
    else:
        await _send(interaction, reply)


async def _edit(interaction: discord.Interaction, reply: Reply) -> None:
    message = markup.message(reply, interaction.filesize_limit)
    changes: dict[str, Any] = {"content": message.content, "view": message.view}
    if message.files:  # an empty list would remove those that the message has
        changes["attachments"] = message.files
    if interaction.response.is_done():
        await interaction.edit_original_response(**changes)
    else:
        await interaction.response.edit_message(**changes)


async def _send(interaction: discord.Interaction, reply: Reply) -> None:
    message = markup.message(reply, interaction.filesize_limit)
    hidden = not reply.ok or not reply.blocks  # a mistake or a toast concerns its asker alone
    response = interaction.response
    send: Any = interaction.followup.send if response.is_done() else response.send_message
    await send(
        message.content,
        files=message.files,
        view=message.view,
        ephemeral=hidden,
        suppress_embeds=True,
    )
