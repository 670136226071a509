"""Turns Python's values into the rows and numbers that the engine reads."""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from ._engine import PUZZLE_FIELDS, reply_text

Position = str | Sequence[Sequence[int]]
"""A word such as `"CBA"`, largest disc first, or stacks such as `[[1], [2], [3]]`."""


class Board(TypedDict, total=False):
    pegs: int | str | Sequence[str]
    """How many pegs there are, or their names."""
    first_peg: int | None
    """Numbers the pegs from 0 or from 1."""
    rules: str | Sequence[str]
    """`classic`, `adjacent`, `cyclic`, `star`, or the allowed moves: `"AB,BC,CA"`."""


class Options(Board, total=False):
    """The keywords that state a puzzle, as the command's options do."""

    from_: int | str
    """The peg that a tower starts on."""
    to: int | Position
    """The peg or the position to reach."""


class Fields(Options, total=False):
    """`Options`, with the start and goal as a row of `hanoi grade` has them."""

    discs: int
    start: Position
    goal: Position


def as_row(row: Mapping[str, Any] | None, keywords: Mapping[str, Any]) -> dict[str, str]:
    """A row may have any other fields, but an unknown keyword is a slip."""
    fields = {} if row is None else {name: row[name] for name in PUZZLE_FIELDS if name in row}
    for keyword, value in keywords.items():
        name = keyword.removesuffix("_")
        if name not in PUZZLE_FIELDS:
            raise TypeError(f"unexpected keyword argument {keyword!r}")
        fields[name] = value
    values = ((name, _plain(value)) for name, value in fields.items())
    return {name: _text(value) for name, value in values if not _is_blank(value)}


def _is_blank(value: Any) -> bool:
    """A data frame has NaN for a blank."""
    return value is None or (isinstance(value, float) and math.isnan(value))


def _plain(value: Any) -> Any:
    """NumPy's arrays and numbers as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def _text(value: Any) -> str:
    return json.dumps(value, default=_plain) if isinstance(value, list | tuple) else str(value)


def as_reply(reply: Any) -> str:
    """A reply's text: itself, or what a chat or an API's response holds. A blank is empty."""
    if _is_blank(reply):
        return ""
    if isinstance(reply, str):
        return _whole(reply)
    return reply_text(_whole(json.dumps(reply, ensure_ascii=False, default=_dumped)))


def _whole(text: str) -> str:
    """A reply that is cut off may end in half a character."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _dumped(value: Any) -> Any:
    """The objects of the APIs' own clients are pydantic's."""
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a reply is text, messages or a response, not {type(value).__name__}")


def to_bytes(number: int) -> bytes:
    if number < 0:
        raise ValueError("a number of moves cannot be negative")
    return number.to_bytes((number.bit_length() + 7) // 8, "little")
