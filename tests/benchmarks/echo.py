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

    from bot.adapters.telegram.client import make_bot
    from bot.settings import Settings

    async def echo(update, _):
        await update.message.reply_text(update.message.text, do_quote=True)

    # With Oddsbot's HTTP client, so that the ratio compares the bots and not their clients.
    bot = make_bot(os.environ["TELEGRAM_TOKEN"], Settings(_env_file=None))
    application = Application.builder().bot(bot).concurrent_updates(True).build()
    application.add_handler(MessageHandler(filters.TEXT, echo))
    application.run_polling()


if __name__ == "__main__":
    {"discord": discord_echo, "telegram": telegram_echo}[sys.argv[1]]()
