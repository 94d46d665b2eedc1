"""Holding Python code to a time limit, by raising an exception inside it."""

import signal
import threading
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# The code may catch the exception, so it comes again.
REPEAT_SECONDS = 0.05


class OutOfTime(BaseException):
    """Not an `Exception`, so that ``except Exception`` lets it through."""


def call_within(seconds: float | None, work: Callable[[], T]) -> T:
    """Raises `OutOfTime` at the limit, or when a call into C that was running then has returned."""
    if seconds is None:
        return work()
    # Zero would switch a timer off, and a century is more than one holds.
    seconds = min(max(seconds, 1e-6), 1e6)
    has_alarm = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    return (_by_signal if has_alarm else _by_thread)(seconds, work)


def _by_signal(seconds: float, work: Callable[[], T]) -> T:
    """A signal costs microseconds to set up, and also ends a sleep."""
    is_working = True

    def ring(*_: object) -> None:
        if is_working:
            raise OutOfTime

    handler, start = signal.signal(signal.SIGALRM, ring), time.monotonic()
    delay, interval = signal.getitimer(signal.ITIMER_REAL)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds, REPEAT_SECONDS)
        return work()
    finally:
        is_working = False
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, signal.SIG_DFL if handler is None else handler)
        if delay:
            signal.setitimer(signal.ITIMER_REAL, max(delay - (time.monotonic() - start), 1e-6), interval)


def _by_thread(seconds: float, work: Callable[[], T]) -> T:
    """For Windows, and for any thread but the main one."""
    import ctypes

    worker, is_done, turn = ctypes.c_ulong(threading.get_ident()), threading.Event(), threading.Lock()

    def watch() -> None:
        wait = seconds
        while not is_done.wait(wait):
            with turn:
                if not is_done.is_set():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(worker, ctypes.py_object(OutOfTime))
            wait = REPEAT_SECONDS

    threading.Thread(target=watch, daemon=True).start()
    try:
        return work()
    finally:
        # An exception that was already on its way may land here.
        while not is_done.is_set():
            try:
                with turn:
                    is_done.set()
            except OutOfTime:
                pass
