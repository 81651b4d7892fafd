"""Ctrl-C ends a command quietly, even while it loads a library that turns that into an error of its own."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_INTERRUPTED = 130
_AGAIN_AFTER = 0.1  # seconds


@contextmanager
def quiet_after_ctrl_c() -> Iterator[None]:
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield  # Ctrl-C is not ours to handle
        return
    pressed = False

    def interrupt(*_: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    def press_again(ignored: "sys.UnraisableHookArgs") -> None:
        """Python drops a Ctrl-C that comes while it is tidying an object away, as after each import."""
        if ignored.exc_type is KeyboardInterrupt:
            again = threading.Timer(_AGAIN_AFTER, signal.raise_signal, [signal.SIGINT])
            again.daemon = True
            again.start()
        else:
            hook(ignored)

    hook, sys.unraisablehook = sys.unraisablehook, press_again
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except Exception:
        if pressed:
            sys.exit(_INTERRUPTED)
        raise
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.unraisablehook = hook
