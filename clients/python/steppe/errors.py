class SteppeError(RuntimeError):
    """The base of this package's own errors. A bad argument raises `ValueError` instead."""


class ServerError(SteppeError):
    """An `error` message from the server, or the end of the connection, whose code is `closed`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return f"{self.args[1]} ({self.code})"


class ProcessError(SteppeError):
    """The `steppe` process behind an environment is missing, has ended, or does not answer."""
