"""Counting an algorithm that alternates two steps: assign and update, or E and M."""


class HalfStep(int):
    """0 is the start, 1 and 2 are the halves of the first iteration, 3 and 4 those of the second, and so on."""

    @classmethod
    def after(cls, iterations: int) -> "HalfStep":
        return cls(2 * iterations)

    @property
    def is_first_half(self) -> bool:
        """An assignment, or an E step."""
        return self % 2 == 1

    @property
    def is_second_half(self) -> bool:
        """An update, or an M step. The start is neither half."""
        return self > 0 and self % 2 == 0

    @property
    def iteration(self) -> int:
        """The iteration that it is a half of, counted from 1."""
        return (self + 1) // 2

    @property
    def updates(self) -> int:
        """How many iterations are complete."""
        return self // 2
