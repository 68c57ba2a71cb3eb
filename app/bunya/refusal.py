"""The one error that a reader is meant to see."""

from bunya.locales import _


class Refusal(Exception):
    """Input that cannot be used. The message is in the reader's language and names the cause.

    `parameter` is for programs: the message must make sense without it.
    """

    def __init__(
        self, message: str, parameter: str | None = None, status: int = 422, **extra: object
    ) -> None:
        super().__init__(message)
        self.message = message
        self.parameter = parameter
        self.status = status
        self.extra = extra  # for a program that can offer a way out


def not_found() -> Refusal:
    return Refusal(_("There is nothing at this address."), status=404)
