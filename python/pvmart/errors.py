"""The error that users see when their input cannot be used."""

from types import TracebackType


class InputError(Exception):
    """A fault in a user's files or settings. Its message names the place and the cause."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        # A library's own error may quote a line of patient text.
        self.__suppress_context__ = True

    # dbt prints the traceback of whatever a Python model raises; the message is all a user needs.
    @property
    def __traceback__(self) -> TracebackType | None:
        return None

    @__traceback__.setter
    def __traceback__(self, _: TracebackType | None) -> None:
        pass
