"""The one error that a reader is meant to see."""


class Refusal(Exception):
    """Input that cannot be used. The message is in the reader's language and names the cause."""

    def __init__(
        self, message: str, parameter: str | None = None, status: int = 422, **extra: object
    ) -> None:
        self.message = f"{parameter}: {message}" if parameter else message
        super().__init__(self.message)
        self.parameter = parameter
        self.status = status
        self.extra = extra  # for a program that can offer a way out
