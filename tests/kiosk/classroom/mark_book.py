"""A list of the answers given, and all that it comes to. It uses none of the product's code."""

import operator
import re
from datetime import date, timedelta
from statistics import median
from typing import NamedTuple

SIGNS = {"+": operator.add, "×": operator.mul, "÷": operator.truediv}
KINDS = {"+": "addition", "×": "multiplication", "÷": "division"}
STANDINGS = ("known", "getting_there", "coming_back")


class Given(NamedTuple):
    day: date
    fact: tuple[str, int, int]
    is_right: bool
    seconds: int
    is_warm_up: bool


def fact_in(equation):
    """3 + 4 = 7 is the same fact as 4 + 3 = 7. None if it is false."""
    one, sign, other, result = re.fullmatch(r"(\d+) (.) (\d+) = (\d+)", equation).groups()
    terms = int(one), int(other)
    if SIGNS[sign](*terms) == int(result):
        return KINDS[sign], *(terms if sign == "÷" else sorted(terms))
    return None


def solved(question):
    """The answer and the fact, of `3 + 4` or `3 + ? = 7`."""
    gapped = question if "?" in question else f"{question} = ?"
    (found,) = [(n, fact) for n in range(145) if (fact := fact_in(gapped.replace("?", str(n))))]
    return found


def standings(answers):
    """Of each fact that one pupil has met."""
    result = {}
    for fact in {one.fact for one in answers}:
        tries = [one for one in answers if one.fact == fact]
        slips = [at for at, one in enumerate(tries) if not one.is_right]
        days = {one.day for one in tries[max(slips, default=-1) + 1 :]}
        result[fact] = "known" if len(days) > 1 else "coming_back" if slips else "getting_there"
    return result


def count(answers, standing, kind=None):
    return sum(one == standing and kind in (None, fact[0]) for fact, one in standings(answers).items())


def weeks(answers):
    """Each Monday's figures, as the page writes them."""
    result = {}
    for monday in sorted({_monday(one) for one in answers}):
        week = [one for one in answers if _monday(one) == monday]
        right = sum(one.is_right for one in week)
        result[monday.isoformat()] = {
            "monday": f"{monday:%b} {monday.day}",
            "tried": f"{len(week)}",
            "right": f"{right} ({100 * right // len(week)}%)",
            "seconds": f"{median(one.seconds for one in week):.1f}",
        }
    return result


def _monday(given):
    return given.day - timedelta(given.day.weekday())
