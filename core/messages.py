"""Marks for messages that are declared in one place and translated where they are shown."""

# As gettext joins a context to its message.
CONTEXT_SEPARATOR = "\x04"


def N_(message: str) -> str:  # noqa: N802
    return message


def NC_(context: str, message: str) -> str:  # noqa: N802
    """For a message whose English has several meanings, such as "miss"."""
    return f"{context}{CONTEXT_SEPARATOR}{message}"
