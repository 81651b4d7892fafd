"""Whether a video file is as long as it says. Its stated duration is too rough to tell by."""

import os
from typing import BinaryIO

_MP4_BOXES = (b"ftyp", b"moov", b"mdat", b"moof", b"free", b"skip", b"wide", b"uuid", b"sidx", b"styp")
_MATROSKA_HEADER = b"\x1a\x45\xdf\xa3"
_SEGMENT = b"\x18\x53\x80\x67"  # holds all that follows the header
_CLUSTER = b"\x1f\x43\xb6\x75"  # holds a few seconds of pictures and sound
_MOST_PARTS = 100_000


def is_cut_short(file: BinaryIO) -> bool:
    """MP4, MOV, AVI, MKV and WebM are a row of parts that each state their size."""
    length, at = file.seek(0, os.SEEK_END), 0
    for _ in range(_MOST_PARTS):
        file.seek(at)
        if not (size := _stated_size(file.read(16))):
            break
        at += size
        if at >= length:
            break
    return at > length


def is_whole_matroska(file: BinaryIO) -> bool:
    """Whether it is an MKV or WebM whose parts, down to each picture and sound, all follow on."""
    length, at = file.seek(0, os.SEEK_END), 0
    file.seek(0)
    if file.read(4) != _MATROSKA_HEADER:
        return False
    while at < length:
        file.seek(at)
        head = file.read(16)
        if head.startswith((_SEGMENT, _CLUSTER)) and head[4:]:
            at += 4 + _width(head[4])  # on to the first part inside it
        elif _width(head[0]) <= 4 and (size := _matroska_size(head)):
            at += size
        else:
            return False
    return at == length


def _stated_size(head: bytes) -> int | None:
    """None for an unknown part, or one that was written as a stream and never given a size."""
    if head[4:8] in _MP4_BOXES:
        size = int.from_bytes(head[:4])
        return int.from_bytes(head[8:16]) if size == 1 else size
    if head.startswith(b"RIFF"):
        size = int.from_bytes(head[4:8], "little")
        return None if size == 2**32 - 1 else 8 + size
    return _matroska_size(head) if head.startswith((_MATROSKA_HEADER, _SEGMENT)) else None


def _matroska_size(head: bytes) -> int | None:
    name = _width(head[0])
    if len(head) <= name:
        return None
    width = _width(head[name])
    unknown = 2 ** (7 * width) - 1  # all ones
    size = int.from_bytes(head[name : name + width]) & unknown
    return None if size == unknown else name + width + size


def _width(first_byte: int) -> int:
    """In Matroska, a number's leading zeros say how many bytes it takes."""
    return 9 - first_byte.bit_length()
