from datetime import timedelta

import pytest
from telegram.error import BadRequest, Forbidden, NetworkError, RetryAfter, TimedOut

from bot.adapters.telegram.delivery import TRIES, deliver
from tests.standins.clock import in_simulated_time, now


class Flaky:
    """A call that raises each of its errors in turn, and then goes through."""

    def __init__(self, *errors):
        self._errors = list(errors)
        self.tried_at = []

    async def __call__(self):
        self.tried_at.append(now())
        if self._errors:
            raise self._errors.pop(0)


@in_simulated_time
async def test_network_errors_are_retried_with_growing_pauses():
    call = Flaky(*[NetworkError("Bad Gateway")] * 3)
    assert await deliver(call)
    assert call.tried_at == [0, 0.25, 0.75, 1.75]


@pytest.mark.parametrize("as_timedelta", ["0", "1"])
@in_simulated_time
async def test_it_waits_as_long_as_telegram_asks(monkeypatch, as_timedelta):
    monkeypatch.setenv("PTB_TIMEDELTA", as_timedelta)  # the type that the library will move to
    call = Flaky(RetryAfter(timedelta(seconds=31)), RetryAfter(timedelta(seconds=2)))
    assert await deliver(call)
    assert call.tried_at == [0, 31, 33]


@pytest.mark.parametrize("error", [NetworkError("Bad Gateway"), RetryAfter(1)])
@in_simulated_time
async def test_it_gives_up_in_the_end(caplog, error):
    call = Flaky(*[error] * 99)
    assert not await deliver(call)
    assert len(call.tried_at) == TRIES
    assert f"in {TRIES} tries" in caplog.text


@pytest.mark.parametrize("error", [BadRequest("Too long"), Forbidden("Blocked"), TimedOut()])
@in_simulated_time
async def test_what_was_refused_or_may_have_arrived_is_not_sent_again(caplog, error):
    call = Flaky(error)
    assert not await deliver(call)
    assert call.tried_at == [0]
    assert error.message in caplog.text


@in_simulated_time
async def test_a_repeatable_call_is_made_again_after_a_timeout_but_not_after_a_refusal():
    assert await deliver(Flaky(TimedOut()), repeatable=True)
    assert not await deliver(Flaky(BadRequest("Too long")), repeatable=True)


@in_simulated_time
async def test_an_edit_that_changes_nothing_counts_as_delivered():
    call = Flaky(BadRequest("Bad Request: message is not modified"))
    assert await deliver(call)
    assert call.tried_at == [0]
