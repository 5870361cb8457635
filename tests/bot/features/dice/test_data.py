async def test_an_attack_has_its_damage_whether_or_not_it_hits(bot):
    rolls = (await bot.say("/roll 50#attack +0 ac 11 dmg 7")).data["rolls"]
    damages = {(roll["outcome"], roll["damage"]) for roll in rolls}
    assert {("miss", 0), ("hit", 7)} <= damages
    assert "damage" not in (await bot.say("/roll attack +0 ac 11")).data["rolls"][0]
