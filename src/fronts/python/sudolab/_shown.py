"""How results show themselves, in a terminal and in a notebook."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Worded:
    """A result that prints as the command line would show it."""

    text: str = field(repr=False, kw_only=True)

    def __str__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def framed(page: str, title: str) -> str:
    """A whole page inside a notebook, with its styles and scripts kept apart from the notebook's."""
    from html import escape

    style = "width:100%;height:680px;border:0;resize:vertical"
    return f'<iframe title="{title}" sandbox="allow-scripts" style="{style}" srcdoc="{escape(page)}"></iframe>'
