import logging
import sys

from bot.server.logs import RedactingFormatter


def test_secrets_and_exception_texts_are_kept_out():
    try:
        raise ValueError("what a user" + " typed")
    except ValueError:
        message = "s3cret at http://x/bot12:AA-b_c/getMe, /webhooks/1/aW50ZXJhY3Rpb246xyz, postgresql://me:p@ss@db/x"
        record = logging.LogRecord("x", logging.ERROR, "", 0, message, (), sys.exc_info())
    line = RedactingFormatter(["s3cret"]).format(record)
    assert "ValueError" in line
    for hidden in ("s3cret", "AA-b_c", "xyz", "p@ss", "user typed"):
        assert hidden not in line
