"""Rules of the layout that the import contracts cannot state."""

import ast
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

from appliance.classroom.kind import all_kinds

ROOT = Path(__file__).parents[1]


@cache
def modules():
    paths = (path for package in ("appliance", "exporter", "tui") for path in (ROOT / package).rglob("*.py"))
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): list(ast.walk(ast.parse(path.read_bytes())))
        for path in paths
    }


def imports(nodes):
    """Even those inside a function, or only for types."""
    found = (node for node in nodes if isinstance(node, ast.ImportFrom))
    return {name for node in found for name in (node.module, *(f"{node.module}.{one.name}" for one in node.names))}


def test_no_modules_import_each_other_in_a_circle():
    graph = {name: imports(nodes) & modules().keys() for name, nodes in modules().items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


def test_nothing_compares_with_the_name_of_a_kind():
    names = {kind.name for kind in all_kinds()}
    assert not [
        f"{module}:{node.lineno}"
        for module, nodes in modules().items()
        for node in nodes
        if isinstance(node, ast.Compare)
        and "kind" in ast.unparse(node.left)
        and any(isinstance(part, ast.Constant) and part.value in names for part in ast.walk(node))
    ]


def test_screens_reach_data_through_the_desk_alone():
    assert not [
        f"{module}:{node.lineno}"
        for module, nodes in modules().items()
        for node in nodes
        if module.startswith("tui.") and isinstance(node, ast.Attribute) and node.attr == "store"
    ]
