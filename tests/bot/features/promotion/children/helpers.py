HOUR = 3600


async def standings(bot, **who):
    rows = (await bot.say("/board", **who)).data["children"]
    return [f"{row['name']} {row['wins']}-{row['losses']}" for row in rows]


async def share(bot, name, with_user, **who):
    invitation = await bot.say(f"/child share {name}", **who)
    asked = await bot.press(invitation, "Let me report too", user=with_user)
    return await bot.press(asked, f"Agree to {with_user}", **who)
