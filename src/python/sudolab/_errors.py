"""The exceptions that the extension module raises or looks for."""


class GaveUp(Exception):
    """A call ended without a verdict. That says nothing of whether the puzzle has a solution.

    Attributes:
        reason: ``"time"``, ``"steps"``, or ``"stuck"`` for an engine that has no way to go on.
    """

    __module__ = "sudolab"

    def __init__(self, message: str = "gave up", reason: str = "stuck") -> None:
        super().__init__(message)
        self.reason = reason


class NoGrid(Exception):
    """A function in a comparison answered with something that is no grid."""
