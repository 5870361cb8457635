from tests.bot.harness import text


async def test_each_game_has_the_result_to_hope_for(bot):
    await bot.say("/league load demo")
    teams = (await bot.say("/league odds")).data["teams"]
    team = min(teams, key=lambda team: abs(team["zones"]["relegation"] - 0.5))["name"]
    reply = await bot.say(f"/league root for {team}")
    assert reply.data["goal"] == "safety"
    assert f"{team} · Staying up" in text(reply)
    assert f"hope for {team} win" in text(reply)
    assert f"Staying up: {team} win → " in text(reply)
    swings = [
        max(chances) - min(chances)
        for game in reply.data["matches"]
        for chances in [(game["if_home"], game["if_draw"], game["if_away"])]
    ]
    assert swings == sorted(swings, reverse=True)
    assert "Which team?" in await bot.refusal("/league root")


async def test_a_finished_season_has_nothing_to_hope_for(bot):
    await bot.say("/league load Reds 2-1 Blues; Blues 0-1 Reds")
    reply = await bot.say("/league root Reds")
    assert (reply.data["matches"], "No league game is left" in text(reply)) == ([], True)


async def test_a_faint_hope_of_the_title_gives_way_to_a_closer_race(bot):
    await bot.say("/league load demo")
    teams = (await bot.say("/league odds")).data["teams"]
    favourite, outsider, *_ = sorted(teams, key=lambda team: -team["zones"]["title"])
    assert 0.05 < outsider["zones"]["title"] < 0.1 < 0.3 < outsider["zones"]["promotion"] < 0.9
    goals = [
        (await bot.say(f"/league root {team['name']}")).data["goal"]
        for team in (favourite, outsider)
    ]
    assert goals[0] == "title" != goals[1]
