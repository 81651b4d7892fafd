"""What the modules import: only declared libraries, and never each other in a circle."""

import ast
import sys
import tomllib
from graphlib import CycleError, TopologicalSorter
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.namespace import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PACKAGES = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def imported_in(source):
    """With those inside a function, or under TYPE_CHECKING."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.fixture(scope="module")
def imports():
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    named = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in paths}
    return {name.removesuffix(".__init__"): set(imported_in(p.read_bytes())) for name, p in named.items()}


def with_parents(name):
    return [name.rsplit(".", cut)[0] for cut in range(name.count(".") + 1)]


def in_order(imports):
    """Importing a module runs its packages too, unless the importer is inside them."""
    needs = {module: set() for module in imports}
    for module, names in imports.items():
        for name in names:
            if ours := [one for one in with_parents(name) if one in imports]:
                needs[module] |= {ours[0], *(set(ours) - set(with_parents(module)))}
    return list(TopologicalSorter(needs).static_order())


def test_every_library_that_is_imported_is_declared(imports):
    declared = {canonicalize_name(Requirement(line).name) for line in PROJECT["project"]["dependencies"]}
    provided = {
        module
        for module, libraries in packages_distributions().items()
        if declared & set(map(canonicalize_name, libraries))
    }
    imported = {name.partition(".")[0] for names in imports.values() for name in names}
    assert imported - provided - sys.stdlib_module_names == set(PACKAGES)


def test_no_modules_import_each_other_in_a_circle(imports):
    order = in_order(imports)
    assert order.index("referee.games.kind") < order.index("referee.rules")


@pytest.mark.parametrize(
    "circle", [{"a": {"b.Thing"}, "b": {"a.Other"}}, {"a": {"b.c.Thing"}, "b": {"a.Other"}, "b.c": set()}]
)
def test_a_circle_is_found(circle):
    with pytest.raises(CycleError):
        in_order(circle)
