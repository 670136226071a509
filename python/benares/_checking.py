"""Checks move lists and grades replies."""

from __future__ import annotations

import itertools
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from . import _engine
from ._puzzle import Fields, Options, Position, as_reply, as_row
from ._report import Graded, Report, read

if TYPE_CHECKING:
    from typing_extensions import Unpack

Item = TypeVar("Item")


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    """Between two batches, Python gets to hear of Ctrl-C."""
    remaining = iter(items)
    while batch := list(itertools.islice(remaining, 512)):
        yield batch


def _line(move: str | bytes | Sequence[int | str]) -> bytes:
    if isinstance(move, bytes):
        return move
    text = (
        move if isinstance(move, str) else json.dumps(list(move), ensure_ascii=False, default=int)
    )
    return (text.removesuffix("\n") + "\n").encode(errors="replace")


def check(
    start: int | Position,
    moves: str | bytes | Iterable[str | bytes | Sequence[int | str]],
    **options: Unpack[Options],
) -> Report:
    """Replays a move list, in any notation that `hanoi check` reads.

    `moves` is the text, an open file, or any iterable of lines, pairs or `Move`s. An iterable is
    streamed. A line that looks like a move and cannot be read raises `ValueError`.
    """
    lines = [moves] if isinstance(moves, str | bytes) else moves
    chunks = (b"".join(map(_line, batch)) for batch in batches(lines))
    return read(Report, _engine.check(as_row({"start": start}, options), chunks))


def grade(reply: Any, row: Mapping[str, Any] | None = None, **fields: Unpack[Fields]) -> Graded:
    """Finds the answer in a language model's reply, and checks it.

    The puzzle comes from keywords, or from a `row` such as `tasks` makes.

    >>> grade("moves = [[1, 0, 2]]", discs=1, first_peg=0).solved
    True
    """
    return read(Graded, _engine.grade([(as_reply(reply), as_row(row, fields))])[0])


def grade_many(rows: Iterable[Mapping[str, Any]], **fields: Unpack[Fields]) -> list[Graded]:
    """Grades the `response` of each row, on all cores and without the GIL. A data frame will do."""
    rows = rows.to_dict("records") if hasattr(rows, "iloc") and hasattr(rows, "to_dict") else rows
    jobs = ((as_reply(row["response"]), as_row(row, fields)) for row in rows)
    return [read(Graded, text) for batch in batches(jobs) for text in _engine.grade(batch)]
