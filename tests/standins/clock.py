"""An event loop on which waiting takes no time, so that a test can state exact times."""

import asyncio
import functools
import selectors


class _SkippingSelector(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task is waiting, and none of them on the clock"
        self.now += timeout
        return super().select(0)


class _SimulatedTimeLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._skipping = _SkippingSelector()
        super().__init__(self._skipping)

    def time(self):
        return self._skipping.now


def in_simulated_time(test):
    """The clock starts at 0. The test may use no socket, thread or process."""

    @functools.wraps(test)
    def run(*arguments, **fixtures):
        with asyncio.Runner(loop_factory=_SimulatedTimeLoop) as runner:
            runner.run(test(*arguments, **fixtures))

    return run


def now():
    return round(asyncio.get_running_loop().time(), 6)
