"""Runs a learner's program and reports what it did. It judges nothing.

`handle` takes a request in JSON and gives the answer in JSON; `protocol.rs` describes both.
It needs no process, thread or signal, so it also runs in a browser and inside a notebook.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import io
import itertools
import json
import opcode
import os
import sys
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from types import CodeType, FrameType, ModuleType

# Importing `typing` would take longer than most programs run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Json = dict[str, Any]

FILE = "<program>"
USUAL_RECURSION_LIMIT = 1000
LONGEST_VALUE = 120
MOST_LISTS = 6
# Flags of a code object, as the `inspect` module names them. That module is slow to import.
CO_OPTIMIZED, CO_GENERATOR = 0x01, 0x20
STANDARD_LIBRARY = os.path.dirname(ast.__file__) + os.sep
SCALARS = (int, float, str, bytes, type(None))


class Stop(BaseException):
    """Ends a run. A program's `except Exception` does not catch it."""


def syntax_tree(source: str) -> Json | None:
    """The tree, with each node's place in bytes. `None` if the source does not parse."""
    starts = [0, *itertools.accumulate(len(line) + 1 for line in source.encode().split(b"\n"))]

    def convert(node: Any, field: str) -> Json:
        found: Json = {"kind": type(node).__name__, "field": field, "children": []}
        if hasattr(node, "lineno"):
            found["start"] = starts[node.lineno - 1] + node.col_offset
            found["end"] = starts[node.end_lineno - 1] + node.end_col_offset
        for name, value in ast.iter_fields(node):
            if name == "ctx":
                found["is_assigned"] = isinstance(value, ast.Store)
            elif name in ("id", "name", "arg", "attr") and isinstance(value, str):
                found["name"] = value
            else:
                values = value if isinstance(value, list) else [value]
                found["children"] += [convert(it, name) for it in values if isinstance(it, ast.AST)]
        return found

    try:
        return convert(ast.parse(source), "")
    except (SyntaxError, ValueError, RecursionError):
        return None


def compile_with_ticks(source: str) -> CodeType:
    """Each call and each round of a loop calls `__tick__`, which can stop an endless run."""
    tree = ast.parse(source, FILE)
    pending: list[Any] = list(tree.body)
    while pending:
        node = pending.pop()
        for block in ("body", "orelse", "handlers", "finalbody", "cases"):
            pending += getattr(node, block, ())
        if isinstance(node, (ast.For, ast.While, ast.FunctionDef)):
            has_doc = isinstance(node, ast.FunctionDef) and ast.get_docstring(node, False)
            line = node.body[-1 if has_doc and len(node.body) == 1 else bool(has_doc)].lineno
            at: Json = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}
            tick = ast.Call(ast.Name("__tick__", ast.Load(), **at), [], [], **at)
            node.body.insert(bool(has_doc), ast.Expr(tick, **at))
    return compile(tree, FILE, "exec", dont_inherit=True)


def is_library(file: str) -> bool:
    return file.startswith((STANDARD_LIBRARY, "<frozen")) or "-packages" in file


def is_data(name: str, value: object) -> bool:
    return not (name.startswith(("__", ".")) or callable(value) or isinstance(value, ModuleType))


def attributes(value: object) -> Json:
    """What an object of one of the program's own classes holds."""
    return getattr(value, "__dict__", {}) if type(value).__module__ == "__main__" else {}


def shown(value: Any, depth: int = 3) -> str:
    """A short `repr` that runs none of the program's code. A long list shows its end."""
    if isinstance(value, SCALARS):
        is_huge = isinstance(value, int) and value.bit_length() > LONGEST_VALUE
        text = "..." if is_huge else repr(value)
    elif depth == 0:
        text = "..."
    elif isinstance(value, dict):
        pairs = itertools.islice(value.items(), LONGEST_VALUE)
        text = "{" + ", ".join(f"{shown(k, 1)}: {shown(v, depth - 1)}" for k, v in pairs) + "}"
    elif isinstance(value, (list, tuple, deque, set)):
        text = ", ".join(shown(item, depth - 1) for item in list(value)[-LONGEST_VALUE // 3 :])
        text = f"({text})" if isinstance(value, tuple) else f"[{text}]"
    else:
        fields = ", ".join(f"{k}={shown(v, depth - 1)}" for k, v in attributes(value).items())
        text = f"{type(value).__name__}({fields})"
    return text if len(text) <= LONGEST_VALUE else f"{text[0]}...{text[4 - LONGEST_VALUE :]}"


def reachable(variables: Json) -> Iterator[tuple[str, Any]]:
    """Each variable and its attributes, with the text that names it."""
    for name, value in list(variables.items()):
        if is_data(name, value):
            yield name, value
            yield from ((f"{name}.{field}", held) for field, held in attributes(value).items())


class Recorder:
    """Turns what Python's tracing sees into events."""

    def __init__(self, most_events: int) -> None:
        self.most_events = most_events
        self.events: list[Json] = []
        self.calls: dict[FrameType, int] = {}
        self.place = {"call": 0, "line": 0}
        # These are keyed by `id`, and keep their objects so that no id is used twice.
        self.items: dict[int, tuple[int, object]] = {}
        self.lists: dict[int, tuple[int, Any]] = {}
        self.names: dict[int, tuple[str, object]] = {}
        self.yielded: list[object] = []

    def add(self, event: str, **fields: object) -> None:
        if len(self.events) < self.most_events:
            self.events.append({"event": event, **self.place, **fields})

    def trace(self, frame: FrameType, event: str, value: object) -> Any:
        code = frame.f_code
        is_function = code.co_flags & CO_OPTIMIZED and not code.co_name.endswith(("comp>", "expr>"))
        if code.co_filename != FILE or not (is_function or code.co_name == "<module>"):
            return None
        if len(self.events) >= self.most_events:
            return None
        for _, held in itertools.chain(reachable(frame.f_locals), reachable(frame.f_globals)):
            self.watch(held)
        if frame not in self.calls:
            self.enter(frame)
        self.go_to(frame)
        if event == "line":
            self.add("line", variables=self.variables(frame))
        elif event == "return":
            self.leave(frame, value)
        return self.trace

    def go_to(self, frame: FrameType | None) -> None:
        while frame and frame not in self.calls:
            frame = frame.f_back
        if frame:
            self.place = {"call": self.calls[frame], "line": frame.f_lineno or 0}

    def variables(self, frame: FrameType) -> list[tuple[str, str]]:
        """Its own, and those of the script that it uses."""
        used = {k: frame.f_globals[k] for k in frame.f_code.co_names if k in frame.f_globals}
        variables = {**frame.f_locals, **used}
        return [(name, shown(value)) for name, value in variables.items() if is_data(name, value)]

    def enter(self, frame: FrameType) -> None:
        code = frame.f_code
        self.go_to(frame.f_back)
        self.calls[frame] = len(self.calls)
        arguments = []
        for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
            if name == "self":
                continue
            value = frame.f_locals.get(name)
            size = len(value) if isinstance(value, (list, tuple, range)) else None
            if type(value) is int and abs(value) < 2**31:
                size = value
            arguments.append({"name": name, "text": self.name_of(value, name, frame), "size": size})
        self.add(
            "call",
            function=code.co_name,
            first_line=code.co_firstlineno,
            arguments=arguments,
            variables=self.variables(frame),
        )

    def name_of(self, value: object, parameter: str, frame: FrameType) -> str:
        """A list that serves as a peg changes, so it goes by the name that it first had."""
        if isinstance(value, (*SCALARS, tuple, range)):
            return shown(value)
        if id(value) not in self.names:
            # In the call that we make, its first name is the parameter's: ours mean nothing.
            caller = {parameter: value}
            if frame.f_back and frame.f_back.f_code.co_filename == FILE:
                caller = frame.f_back.f_locals
            for name, held in itertools.chain(reachable(frame.f_globals), reachable(caller)):
                self.names.setdefault(id(held), (name, held))
                if isinstance(held, (list, dict)):
                    parts = held.items() if isinstance(held, dict) else enumerate(held)
                    for key, part in itertools.islice(parts, MOST_LISTS):
                        self.names.setdefault(id(part), (f"{name}[{shown(key)}]", part))
        text = shown(value)
        while any(text == name for name, _ in self.names.values()):
            text += "'"
        return self.names.setdefault(id(value), (text, value))[0]

    def leave(self, frame: FrameType, value: object) -> None:
        # Tracing says "return" also for a yield, and for an exception that passes through.
        if opcode.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN"):
            self.lists.pop(id(value), None)
            self.watch(value)
            self.add("return", text=shown(value), variables=self.variables(frame))
        elif frame.f_code.co_flags & CO_GENERATOR and value is not None:
            self.add("yield", text=shown(value))
            if id(value) not in self.items:
                self.yielded.append(value)
                self.watch(self.yielded)
        self.go_to(frame.f_back)

    def watch(self, held: object) -> None:
        """Notes where each item of a list first appears: it may turn out to be a move."""
        if isinstance(held, (list, deque)) and len(held) != self.lists.get(id(held), (0,))[0]:
            # The list that was last changed or returned comes last.
            self.lists.pop(id(held), None)
            self.lists[id(held)] = (len(held), held)
            for item in held:
                if not isinstance(item, int) and id(item) not in self.items:
                    self.items[id(item)] = (len(self.items), item)
                    self.add("item", text=shown(item))

    def longest_lists(self) -> list[list[int]]:
        lists = [held for _, held in self.lists.values()]
        known = [held for held in lists if all(id(item) in self.items for item in held)]
        known.sort(key=len)
        return [[self.items[id(item)][0] for item in held] for held in known[-MOST_LISTS:]]


class Stream(io.RawIOBase):
    """The program's standard input, output or error."""

    def __init__(self, take: Callable[[bytes], object], give: Callable[[int], bytes]) -> None:
        self.take, self.give = take, give

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """It stays open, since a program may wrap it anew and drop the old wrapper."""

    def write(self, data: Any) -> int:
        self.take(bytes(data))
        return len(data)

    def readinto(self, buffer: Any) -> int:
        data = self.give(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def as_text(self, at_once: bool = True) -> io.TextIOWrapper:
        raw: Any = self
        return io.TextIOWrapper(raw, "utf-8", "replace", newline="\n", write_through=at_once)


def as_lines(moves: Any) -> str:
    """What a function handed back, one move a line."""
    if isinstance(moves, str):
        return moves
    if isinstance(moves, dict):
        moves = tuple(moves.values())
    if isinstance(moves, tuple) and any(isinstance(part, int) for part in moves):
        # A count and the moves.
        moves = next((part for part in moves if isinstance(part, list)), [moves])
    if not isinstance(moves, (list, tuple, deque)):
        return ""

    def line(move: object) -> str:
        if isinstance(move, tuple):
            return str(tuple(move))
        has_no_text = (
            type(move).__repr__ is object.__repr__ and type(move).__str__ is object.__str__
        )
        return shown(move) if has_no_text else str(move)

    return "".join(line(move).rstrip("\n") + "\n" for move in moves)


class Run:
    """One run of one program, within the limits of its request."""

    def __init__(self, request: Json, names: Json) -> None:
        self.request = request
        self.has_outside_code = bool(names)
        self.ticks_left: int = request["ticks"]
        self.input = io.BytesIO(request["input"].encode())
        self.output = bytearray()
        self.most_output: int = request["output"]
        # A recording needs each write as it happens. Otherwise they are gathered, which is faster.
        self.stdout = Stream(self.write, self.read).as_text(at_once=request["events"] > 0)
        self.result = ""
        self.ending: Json | None = None
        self.is_over = False
        self.recorder = Recorder(request["events"])
        self.module = ModuleType("__main__")
        extras = {"__tick__": self.tick, "__moves_of__": self.moves_of, "open": self.open}
        exits = {"exit": sys.exit, "quit": sys.exit}
        vars(self.module).update(names, __builtins__={**vars(builtins), **exits, **extras})
        vars(self.module).update(__name__="__main__", __file__="program.py")

    def stop(self, ending: str | None) -> None:
        if ending and not self.is_over:
            self.ending = {"kind": ending, "lines": lines_of(self.callers())[::-1]}
        self.is_over, self.ticks_left = True, 0
        raise Stop

    def callers(self) -> Iterator[tuple[FrameType, int]]:
        frame: FrameType | None = sys._getframe()
        while frame:
            yield frame, frame.f_lineno
            frame = frame.f_back

    def tick(self) -> None:
        self.ticks_left -= 1
        if self.ticks_left < 0:
            self.stop("endless")

    def trace(self, frame: FrameType, event: str, value: object) -> Any:
        """Functions that came with `names` were compiled without ticks, so their lines count."""
        file = frame.f_code.co_filename
        if file == FILE:
            return self.recorder.trace(frame, event, value) if self.request["events"] else None
        if self.has_outside_code and frame.f_globals is not globals() and not is_library(file):
            return self.count_line
        return None

    def count_line(self, frame: FrameType, event: str, value: object) -> Any:
        self.tick()
        return self.count_line

    def write(self, data: bytes) -> None:
        if len(self.output) + len(data) > self.most_output:
            self.stop("flood")
        self.output += data
        if self.request["events"]:
            self.recorder.add("print", text=data.decode(errors="replace"))

    def read(self, size: int) -> bytes:
        with contextlib.suppress(ValueError):
            self.stdout.flush()
        # At a terminal, the user's Enter ends the line of the prompt.
        if self.output and not self.output.endswith(b"\n"):
            self.write(b"\n")
        return self.input.read(size)

    def open(self, file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
        if file not in (0, 1, "/dev/stdin", "/dev/stdout"):
            return open(file, mode, *rest, **options)
        stream = Stream(self.write, self.read)
        return stream if "b" in mode else stream.as_text()

    def moves_of(self, function: Any, /, *arguments: object, **keywords: object) -> None:
        """Makes the call that is under test, keeps what it gives, and ends the run."""
        sys.stdout.flush()
        self.output.clear()
        self.recorder.add("restart")
        given = {f"given{at}": value for at, value in enumerate([*arguments, *keywords.values()])}

        def lists() -> list[Any]:
            variables = {**vars(self.module), **given, "self": getattr(function, "__self__", None)}
            return [held for _, held in reachable(variables) if isinstance(held, list)]

        # The lists are kept, so that no new one can take the id of an old one.
        before = {id(held): (len(held), held) for held in lists()}
        try:
            returned = function(*arguments, **keywords)
            if isinstance(returned, Iterator):
                yielded: list[object] = []
                given["yielded"] = yielded
                for move in returned:
                    self.tick()
                    yielded.append(move)
            else:
                self.result = as_lines(returned)
        finally:
            grown = [held[before.get(id(held), (0,))[0] :] for held in lists()]
            grown = [added for added in grown if added and not isinstance(added[0], int)]
            self.result = self.result or as_lines(max(grown, key=len, default=[]))
        sys.stdout.flush()
        self.most_output = 0
        self.stop(None)

    @contextlib.contextmanager
    def surroundings(self) -> Iterator[None]:
        """Gives the program its own streams and limits, and then puts everything back."""
        set_limit, old_limit = sys.setrecursionlimit, sys.getrecursionlimit()
        depth = sum(1 for _ in self.callers())

        def limit_recursion(wanted: int) -> None:
            set_limit(depth + min(wanted, self.request["depth"]))

        changes: list[tuple[Json, str, object]] = [
            (vars(sys), "stdin", Stream(self.write, self.read).as_text()),
            (vars(sys), "stdout", self.stdout),
            (vars(sys), "stderr", Stream(len, self.read).as_text()),
            (vars(sys), "argv", ["program.py", *self.request["arguments"]]),
            (vars(sys), "setrecursionlimit", limit_recursion),
            (vars(time), "sleep", lambda seconds: None),
            (sys.modules, "__main__", self.module),
        ]
        originals = [(owner, name, owner[name]) for owner, name, _ in changes]
        for owner, name, value in changes:
            owner[name] = value
        limit_recursion(USUAL_RECURSION_LIMIT)
        old_trace = sys.gettrace()
        sys.settrace(self.trace if self.request["events"] or self.has_outside_code else None)
        try:
            yield
        finally:
            sys.settrace(old_trace)
            set_limit(old_limit)
            for owner, name, value in originals:
                owner[name] = value

    def execute(self, code: CodeType) -> None:
        """Runs the script, and then any call of its function, even if the script has exited."""
        call = self.request["call"]
        try:
            exec(code, vars(self.module))  # noqa: S102
        except SystemExit as error:
            if not call or refusal_behind(error):
                raise
        if call and not self.is_over:
            self.recorder.place = {"call": 0, "line": 0}
            exec(call, vars(self.module))  # noqa: S102

    def answer(self, wait: Callable[[], None], refusals: list[BaseException] | None) -> Json:
        try:
            code = compile_with_ticks(self.request["source"])
            with self.surroundings():
                try:
                    self.execute(code)
                    wait()
                finally:
                    for stream in (self.stdout, sys.stdout):
                        with contextlib.suppress(ValueError, AttributeError):
                            stream.flush()
        except (Exception, SystemExit, Stop) as error:  # noqa: BLE001
            if not self.is_over:
                self.ending = ending_of(error, refusals)
        refused = ending_of(refusals.pop(), []) if refusals else None
        return {
            "output": self.output.decode(errors="replace"),
            "result": plain(self.result[: self.request["output"]]),
            "ending": self.ending,
            # One that has no line was dealt with by a library, and never reached the program.
            "refused": refused if refused and refused["lines"] else None,
            "read_input": self.input.tell() > 0,
            "events": self.recorder.events,
            "lists": self.recorder.longest_lists(),
        }


def plain(text: str) -> str:
    """Without half characters, which JSON readers refuse."""
    return text.encode(errors="replace").decode()


def lines_of(frames: Any) -> list[int]:
    return [line for frame, line in frames if frame.f_code.co_filename == FILE and line]


def refusal_behind(error: BaseException) -> PermissionError | None:
    """Libraries wrap an error in their own, and programs exit while they handle one."""
    seen: list[BaseException] = []
    cause: BaseException | None = error
    while cause is not None and cause not in seen:
        if isinstance(cause, PermissionError) and cause.errno:
            return cause
        seen.append(cause)
        cause = cause.__cause__ or cause.__context__
    return None


def ending_of(error: BaseException, refusals: list[BaseException] | None) -> Json | None:
    if isinstance(error, SystemExit) and error.code in (None, 0):
        return None
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return {"kind": "syntax", "text": plain(error.msg), "lines": [error.lineno or 1]}
    frames, entry = [], error.__traceback__
    while entry:
        frames.append((entry.tb_frame, entry.tb_lineno))
        entry = entry.tb_next
    # `import` passes over a folder that it may not look into.
    is_hidden = isinstance(error, ModuleNotFoundError)
    refusal = refusals[-1] if refusals and is_hidden else refusal_behind(error)
    if refusals is not None and refusal:
        text = plain(str(refusal)[: 2 * LONGEST_VALUE])
        return {"kind": "outside", "text": text, "lines": lines_of(frames)}
    name, text = type(error).__name__, plain(str(error)[: 2 * LONGEST_VALUE])
    kind = {"RecursionError": "recursion", "MemoryError": "memory"}.get(name, "exception")
    return {"kind": kind, "text": f"{name}: {text}" if text else name, "lines": lines_of(frames)}


def handle(
    request: str,
    names: Json | None = None,
    wait: Callable[[], None] = lambda: None,
    refusals: list[BaseException] | None = None,
) -> str:
    """Answers one request. Each program starts with `names`, and is over once `wait` returns.

    A caller that confines the programs gives `refusals`, and keeps there what it last refused.
    """
    asked = json.loads(request)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        trees = [syntax_tree(source) for source in asked["parse"]]
        runs = [Run(run, names or {}).answer(wait, refusals) for run in asked["runs"]]
    return json.dumps({"trees": trees, "runs": runs})
