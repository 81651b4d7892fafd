"""Which pupil each name of a new list is. Whatever is not sure is left for the teacher to say."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from kiosk.classroom.names import words_of
from kiosk.classroom.teacher.class_list import checked_names
from kiosk.classroom.teacher.list_cells import plain
from kiosk.classroom.teacher.pupils import Pupil

_Words = tuple[str, ...]
_NAMESAKES_NUMBER = re.compile(r" \(\d+\)$")
_NEARLY = 0.8
_MOST_CHOICES = 8


class Row(NamedTuple):
    name: str
    """As it would be kept."""
    pupil: Pupil | None = None
    """If that is sure."""
    doubt: Literal["namesakes", "similar", "returning"] | None = None
    choices: Sequence[Pupil] = ()


def match(typed: Sequence[str], pupils: Sequence[Pupil], leavers: Sequence[Pupil]) -> list[Row]:
    names, spelt = checked_names(typed), list(filter(None, map(plain, typed)))
    places: dict[_Words, list[int]] = defaultdict(list)
    for place, name in enumerate(spelt):
        places[_key(name)].append(place)
    listed, left = _by_key(pupils), _by_key(leavers)
    unnamed = {key: group for key, group in listed.items() if key not in places}
    rows: dict[int, Row] = {}
    for key, group in places.items():
        here, gone = listed.get(key, []), left.get(key, [])
        if sure := _told_apart([spelt[place] for place in group], here, gone):
            rows |= {place: Row(names[place], pupil) for place, pupil in zip(group, sure, strict=True)}
            continue
        row = Row("", None, "namesakes", [*here, *gone])
        if not here:
            similar = _similar(key, unnamed, {one: left[one] for one in left if one not in places})
            row = Row("", None, "returning" if gone else "similar" if similar else None, [*gone, *similar])
        rows |= {place: row._replace(name=names[place]) for place in group}
    return [rows[place] for place in range(len(names))]


def is_another_class(rows: Sequence[Row], pupils: Sequence[Pupil]) -> bool:
    """Whether fewer than half of the shorter list can be in the other."""
    listed = {pupil.id for pupil in pupils}
    shared = sum(
        bool(row.pupil)
        or any(one.id in listed and _within(_key(one.name), _key(row.name)) for one in row.choices)
        for row in rows
    )
    return 2 * shared < min(len(rows), len(pupils))


def unasked(rows: Sequence[Row], everyone: Sequence[Pupil]) -> list[str | None]:
    """For a program that sends only names. In a doubt the very same name is the same pupil."""
    named = {pupil.name: pupil for pupil in everyone}
    return [pupil.id if (pupil := row.pupil or named.get(row.name)) else None for row in rows]


def without_number(name: str) -> str:
    return _NAMESAKES_NUMBER.sub("", name)


def _key(name: str) -> _Words:
    """Whatever its case, accents, punctuation and order."""
    return tuple(sorted(words_of(without_number(name))))


def _by_key(pupils: Sequence[Pupil]) -> dict[_Words, list[Pupil]]:
    groups: dict[_Words, list[Pupil]] = {}
    for pupil in pupils:
        groups.setdefault(_key(pupil.name), []).append(pupil)
    return groups


def _told_apart(spelt: Sequence[str], listed: Sequence[Pupil], leavers: Sequence[Pupil]) -> list[Pupil]:
    """All these are one name. Namesakes are known only if the list spells each as the class does."""
    if len(spelt) == len(listed) == 1:
        is_a_leavers = any(leaver.name == spelt[0] for leaver in leavers)
        is_another_number = _NAMESAKES_NUMBER.search(spelt[0]) and spelt[0] != listed[0].name
        return [] if is_a_leavers or is_another_number else [*listed]
    named = {pupil.name: pupil for pupil in listed}
    return [named[name] for name in spelt] if sorted(spelt) == sorted(named) else []


def _similar(key: _Words, listed: dict[_Words, list[Pupil]], left: dict[_Words, list[Pupil]]) -> list[Pupil]:
    """The likeliest come first. A pupil whom the list has just lost needs less likeness than a leaver."""
    spelling, long_words = SequenceMatcher(b=" ".join(key)), {word for word in key if len(word) > 2}
    found = []
    for groups in (listed, left):
        for other, group in groups.items():
            spelling.set_seq1(" ".join(other))
            is_within = _within(key, other)
            shares_a_word = groups is listed and not long_words.isdisjoint(other)
            if is_within or shares_a_word or _is_nearly(spelling):
                found += [((is_within, spelling.quick_ratio()), pupil) for pupil in group]
    found.sort(key=lambda one: one[0], reverse=True)
    return [pupil for _, pupil in found[:_MOST_CHOICES]]


def _is_nearly(spelling: SequenceMatcher[str]) -> bool:
    ratios = spelling.real_quick_ratio, spelling.quick_ratio, spelling.ratio  # the cheapest first
    return all(ratio() >= _NEARLY for ratio in ratios)


def _within(one: _Words, other: _Words) -> bool:
    """As "Zoe" and "Zoe C" are in "Zoe Clark", and "Sam" in "Samuel"."""
    return any(
        all(any(whole.startswith(word) for whole in longer) for word in shorter)
        for shorter, longer in ((one, other), (other, one))
    )
