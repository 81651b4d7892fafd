"""Every string in the product's source: the messages, and the prose that was left out of the catalogue."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from languages.text import Message

ROOT = Path(__file__).parents[2]
PACKAGES = ("referee", "vision", "calibration", "kiosk")
ENGLISH_ONLY = (
    "kiosk/cli.py",
    "kiosk/commands/",
    "kiosk/doctor/",
    "kiosk/tracing/",
    *(f"kiosk/appliance/{name}.py" for name in ("desktop_icon", "handover", "steps", "system_files")),
    *(
        f"referee/{name}.py"
        for name in ("judge", "formats/record", "formats/score_sheet", "formats/typed_cards")
    ),
    "vision/files/",
    "vision/reading/annotate.py",
)
"""What only the command line says. Elsewhere, a statement with such words is marked `# english`."""

_MARK = re.compile(r"(#|//) english\b")
_PROSE = re.compile(r"[a-z]{2},? [a-zA-Z{]|[}A-Z] [a-z]{2}|^\W*[A-Z][a-z]+([ .,:!?'…]|-[a-z]|$)")
_CODE = re.compile(
    r"\s*(SELECT|INSERT|CREATE|UPDATE|DELETE|ALTER|PRAGMA|DROP|WHERE|BEGIN)\b|[.#\[:]\w|\(\w+-"
)
_FOR_PROGRAMMERS = re.compile(
    r"(Assertion|NotImplemented|Runtime|Type)Error$|Thread$|TypeVar$|^(re|logging)\.|^Error$|querySelector(All)?$|closest$|matches$"
)
_JAVASCRIPT = Parser(Language(tree_sitter_javascript.language()))
# Which of a marker's first arguments are a message's English, plural and context.
_MARKERS = {
    "Text": ("english",),
    "t": ("english",),
    "plural": ("english", "plural"),
    "in_context": ("context", "english"),
    "inContext": ("context", "english"),
}


class Found(NamedTuple):
    """With no `message`, it is prose outside the catalogue."""

    file: str
    line: int
    text: str
    message: Message | None = None
    key: str = ""
    """In a table of phrases. It tells a translator where the message is used."""


@cache
def in_the_product() -> list[Found]:
    paths = sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*"))
    return [
        found
        for path in paths
        if path.suffix in _READERS
        for found in in_source(path.relative_to(ROOT).as_posix(), path.read_text(encoding="utf-8"))
    ]


def in_source(file: str, source: str) -> Iterator[Found]:
    for found in _READERS[Path(file).suffix](file, source):
        if found.message or (_is_prose(found.text) and not file.startswith(ENGLISH_ONLY)):
            yield found


def _is_prose(text: str) -> bool:
    return bool(_PROSE.search(text)) and not _CODE.match(text)


def _in_python(file: str, source: str) -> Iterator[Found]:
    marked = _marked(source)

    def walk(node: ast.AST, is_excused: bool, key: str = "") -> Iterator[Found]:
        types = getattr(node, "annotation", None), getattr(node, "returns", None)
        inner = [one for one in ast.iter_child_nodes(node) if one not in types]
        match node:
            case ast.Expr(ast.Constant()) | ast.Assert() | ast.Assign([ast.Name("__all__")]):
                return
            case ast.Call(ast.Name(name), given) if name in _MARKERS:
                strings = [one.value for one in given if isinstance(one, ast.Constant)]
                if message := _message(name, list(map(str, strings))):
                    yield Found(file, node.lineno, message.english, message, key)
                    inner = list(node.keywords)
            case ast.Call(function) if _FOR_PROGRAMMERS.search(ast.unparse(function)):
                is_excused = True
            case ast.Dict(keys, values):
                for named, value in zip(keys, values, strict=True):
                    yield from walk(named, is_excused) if named and not _is_plain(named) else ()
                    yield from walk(value, is_excused, str(getattr(named, "value", "")) * _is_plain(named))
                return
            case ast.Constant(str(text)) if not is_excused:
                yield Found(file, node.lineno, text)
            case ast.JoinedStr(values):
                inner = [one for one in values if not isinstance(one, ast.Constant)]
                if not is_excused:
                    text = "".join("{}" if one in inner else str(getattr(one, "value", "")) for one in values)
                    yield Found(file, node.lineno, text)
            case ast.stmt() if not hasattr(node, "body"):
                is_excused |= not marked.isdisjoint(range(node.lineno, (node.end_lineno or 0) + 1))
            case ast.stmt():
                is_excused |= node.lineno in marked
        for one in inner:
            yield from walk(one, is_excused)

    return walk(ast.parse(source), False)


def _is_plain(key: ast.AST | None) -> bool:
    return isinstance(key, ast.Constant) and isinstance(key.value, str)


def _in_script(file: str, source: str, first_line: int = 1) -> Iterator[Found]:
    marked = _marked(source)

    def walk(node: Node) -> Iterator[Found]:
        inner, row = node.named_children, node.start_point.row
        if node.type in ("call_expression", "new_expression") and len(inner) == 2:
            name, given = _code(inner[0]), inner[1].named_children
            strings = [
                ast.literal_eval(_code(one)) for one in takewhile(lambda one: one.type == "string", given)
            ]
            if name in _MARKERS and (message := _message(name, strings)):
                yield Found(file, first_line + row, message.english, message)
                inner = given[len(_MARKERS[name]) :]
            elif _FOR_PROGRAMMERS.search(name):
                inner = [inner[0], *given[1:]]
        elif node.type in ("string", "template_string") and row + 1 not in marked:
            pieces = ("{}" if one.type == "template_substitution" else _code(one) for one in inner)
            yield Found(file, first_line + row, "".join(pieces))
        for one in inner:
            yield from walk(one)

    return walk(_JAVASCRIPT.parse(source.encode()).root_node)


def _code(node: Node) -> str:
    return (node.text or b"").decode()


def _marked(source: str) -> set[int]:
    return {number for number, line in enumerate(source.split("\n"), 1) if _MARK.search(line)}


def _in_page(file: str, source: str) -> Iterator[Found]:
    """A Jinja template, whose expressions read like a script's."""

    def line_of(match: re.Match[str]) -> int:
        return source.count("\n", 0, match.start()) + 1

    jinja = re.compile(r"\{[{%](.*?)[%}]\}", re.DOTALL)
    for code in jinja.finditer(source):
        for call in re.finditer(rf"\b({'|'.join(_MARKERS)})\(.*", code[1], re.DOTALL):
            yield from _in_script(file, call[0], line_of(code))
    unread = re.compile(rf"{jinja.pattern}|<!--.*?-->|<(style|script)\b.*?</\2>", re.DOTALL)
    source = unread.sub(lambda match: "\n" * match[0].count("\n"), source)
    for text in re.finditer(r'>([^<]+)|(?:alt|title|aria-label|placeholder)="([^"]+)"', source):
        yield Found(file, line_of(text), " ".join((text[1] or text[2]).split()))


def _message(marker: str, strings: list[str]) -> Message | None:
    fields = _MARKERS[marker]
    return Message(**dict(zip(fields, strings, strict=False))) if len(strings) >= len(fields) else None


_READERS = {".py": _in_python, ".js": _in_script, ".html": _in_page}
