"""Keeps Python's collector of cycles away from a term's records."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def sparing_what_is_loaded() -> Iterator[None]:
    """Otherwise it searches them all now and then, in the middle of some tap."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
