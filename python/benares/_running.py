"""Runs the probe for `test`: in a fork, which can be confined and leaves this process as it is."""

from __future__ import annotations

import contextlib
import functools
import json
import os
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from typing import Any, NoReturn

from . import _engine


@functools.cache
def _module(name: str, source: str) -> dict[str, Any]:
    module: dict[str, Any] = {"__name__": f"benares.{name}"}
    # By this file name, the probe knows it for a library and not for the learner's code.
    exec(compile(source, f"<frozen {name}>", "exec", dont_inherit=True), module)  # noqa: S102
    return module


def _make_mapped_files_private() -> None:
    """A write to a mapped file, such as NumPy's `memmap`, reaches the disk with no system call."""
    if sys.platform != "linux":
        return
    with open("/proc/self/maps", "rb") as maps:
        shared = [line.rstrip(b"\n").split(maxsplit=5) for line in maps if b" rw-s " in line]
    for span, _, offset, _, _, *path in shared:
        if path and os.path.isfile(path[0]):
            import ctypes
            import mmap

            start, end = (int(address, 16) for address in span.split(b"-"))
            file, fixed = os.open(path[0], os.O_RDONLY), 0x10
            access, kind = mmap.PROT_READ | mmap.PROT_WRITE, mmap.MAP_PRIVATE | fixed
            arguments = map(
                ctypes.c_long, (start, end - start, access, kind, file, int(offset, 16))
            )
            if ctypes.CDLL(None).mmap(*arguments) == -1:
                raise OSError(f"cannot protect the mapped file {os.fsdecode(path[0])}")
            os.close(file)


def _mute_logs() -> None:
    """Their files take no writes anyway, and another thread may have left one locked."""
    if logging := sys.modules.get("logging"):
        for logger in [logging.root, *logging.root.manager.loggerDict.values()]:
            for handler in getattr(logger, "handlers", ()):
                handler.setLevel(sys.maxsize)


class Running:
    """How one function is run. The engine reads the attributes, and calls `start` for each run."""

    def __init__(
        self, names: dict[str, Any], file: str, trust: bool, env: Iterable[str], timeout: float
    ) -> None:
        if not timeout > 0:
            raise ValueError("timeout is a number of seconds above 0")
        self.trust, self.forks = trust, hasattr(os, "fork") and not trust
        self.env = [env] if isinstance(env, str) else list(env)
        self.timeout = timedelta(seconds=min(timeout, 1e9))
        self.python = sys.executable or ""
        self.modules = [os.path.abspath(it) for it in sys.path if isinstance(it, str)]
        own = [os.path.dirname(os.path.abspath(file))] if os.path.isfile(file) else []
        self.folders = [os.getcwd(), *own]
        self._guard = _module("guard", _engine.GUARD)
        self._handle = functools.partial(_module("probe", _engine.PROBE)["handle"], names=names)

    def start(self, request: str, orders_text: str, enter: Callable[[], None]) -> int | None:
        orders = json.loads(orders_text)
        if not self.forks:
            self._run_here(request, orders)
            return None
        with warnings.catch_warnings():
            # A fork that waits for another thread's lock is ended at the time limit.
            warnings.filterwarnings("ignore", ".*multi-threaded", module=__name__)
            fork = os.fork()
        return fork or self._run_in_fork(request, orders, enter)

    def _run_in_fork(
        self, request: str, orders: dict[str, Any], enter: Callable[[], None]
    ) -> NoReturn:
        try:
            files = [int(name) for name in os.listdir("/dev/fd")]
            _make_mapped_files_private()
            _mute_logs()
            enter()
            # Confinement does not hold for a file that is already open, such as the caller's log.
            nothing = os.open(os.devnull, os.O_RDWR)
            for file in set(files) - {nothing}:
                os.dup2(nothing, file, inheritable=file <= 2)
            with self._moved_in(orders):
                self._guard["serve"](self._handle, request, orders)
        except BaseException as error:  # noqa: BLE001
            self._guard["save"](repr(error), orders, "errors")
        finally:
            # Whatever goes wrong, the fork must not go on with its parent's program.
            os._exit(1)

    def _run_here(self, request: str, orders: dict[str, Any]) -> None:
        with (
            contextlib.nullcontext() if self.trust else self._moved_in(orders),
            self._guard["guarded"](orders, threading.get_ident()) as refusals,
        ):
            self._guard["save"](self._handle(request, refusals=refusals), orders)

    @contextlib.contextmanager
    def _moved_in(self, orders: dict[str, Any]) -> Iterator[None]:
        """Gives this process the run's folder and variables."""

        def settle(folder: str, variables: Any, modules: list[str], temporary: Any) -> None:
            os.chdir(folder)
            os.environ.clear()
            os.environ.update(variables)
            sys.path[:], tempfile.tempdir = modules, temporary

        before = os.getcwd(), dict(os.environ), list(sys.path), tempfile.tempdir
        settle(os.path.join(orders["folder"], "work"), orders["environment"], self.modules, None)
        try:
            yield
        finally:
            settle(*before)
