"""A bot that only echoes /roll, through the same library: the peer for the load benchmark."""

import os
import sys


def discord_echo():
    import discord

    from bot.adapters.discord.internals import point_at

    point_at(os.environ["DISCORD_API_URL"])
    client = discord.AutoShardedClient(
        intents=discord.Intents.none(), allowed_mentions=discord.AllowedMentions.none()
    )
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="Echo")
    async def roll(
        interaction: discord.Interaction, text: discord.app_commands.Range[str, 1, 1000]
    ):
        await interaction.response.send_message(text)

    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


def telegram_echo():
    from telegram.ext import Application, MessageHandler, filters

    async def echo(update, _):
        await update.message.reply_text(update.message.text, do_quote=True)

    root = os.environ["TELEGRAM_API_URL"]
    builder = (
        Application.builder()
        .token(os.environ["TELEGRAM_TOKEN"])
        .base_url(f"{root}/bot")
        .base_file_url(f"{root}/file/bot")
    )
    # The same pool as Oddsbot's. The default of 256 makes the echo slower.
    application = builder.concurrent_updates(True).connection_pool_size(32).pool_timeout(30).build()
    application.add_handler(MessageHandler(filters.TEXT, echo))
    application.run_polling()


if __name__ == "__main__":
    {"discord": discord_echo, "telegram": telegram_echo}[sys.argv[1]]()
