from types import SimpleNamespace

from bot.server.monitor import Serving


def starting():
    world = SimpleNamespace(
        now=0, discord=SimpleNamespace(ready=False), telegram=SimpleNamespace(ready=True)
    )
    return world, Serving([world.discord, world.telegram], shards=2, clock=lambda: world.now)


def test_once_started_one_platform_is_enough():
    world, serving = starting()
    assert not serving.check()
    world.discord.ready = True
    assert serving.check()
    world.discord.ready = False
    assert serving.check()
    world.telegram.ready = False
    assert not serving.check()


def test_a_platform_that_never_connects_is_not_waited_for_for_ever():
    world, serving = starting()
    world.now = 100
    assert not serving.check()
    world.now = 200
    assert serving.check()
