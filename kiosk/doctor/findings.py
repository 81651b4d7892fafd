"""What the doctor found of one part."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "FAIL", "skip"]
    part: str
    text: str


def judged(part: str, fact: str, *, ok: bool, fix: str) -> Finding:
    return Finding("ok", part, fact) if ok else Finding("FAIL", part, f"{fact} {fix}")
