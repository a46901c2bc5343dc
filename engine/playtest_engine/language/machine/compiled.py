"""The interpreter as plain Python and as compiled by Numba: once for an install, and for every rulebook."""

import ast
import hashlib
import inspect
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from playtest_engine import rows
from playtest_engine.declared.cache import build_folder, building, is_built
from playtest_engine.kit import dice
from playtest_engine.language import limits
from playtest_engine.language.machine import bots, instructions, interpreter, playouts
from playtest_engine.language.machine.interpreter import Cells

BUILD_NAME = "rulebooks"
_MODULES = (interpreter, bots, playouts)
_ENTRIES = ("simulate", "choose")
_KEPT_APART = (
    "run",
    "search",
    "look_one_ahead",
    "advised",
    "shuffle",
    "longest_line",
    "guess",
    "imagine",
    "descend",
)
"""All else is inlined. These are too long to compile again at each use."""


@dataclass(frozen=True)
class Machine:
    cells: Callable[[Sequence[int]], Cells]
    simulate: Callable[..., tuple[int, int]]
    choose: Callable[..., int]


PLAIN = Machine(list, playouts.simulate, bots.choose)
_compiled: Machine | None = None


def fastest() -> Machine:
    """Never waits for the compiler."""
    return _compiled or PLAIN


def is_ready() -> bool:
    return _compiled is not None or is_built(_folder())


@cache
def _folder() -> Path:
    sources = [
        Path(str(each.__file__)).read_bytes() for each in (*_MODULES, instructions, limits, dice, rows)
    ]
    parts = [*sources, Path(__file__).read_bytes(), f"{version('numba')} {sys.version}".encode()]
    return build_folder(BUILD_NAME, hashlib.sha256(b"".join(parts)).hexdigest())


def _array(values: Sequence[int]) -> Cells:
    return np.array(values, np.int64)


def compiled() -> Machine:
    """Compiles the interpreter, or loads what was compiled."""
    global _compiled
    if _compiled is None:
        with building(_folder()) as anchor:
            _compiled = _compile(anchor)
    return _compiled


class _Unsigned(ast.NodeTransformer):
    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.slice, ast.Tuple):
            node.slice = ast.Call(ast.Name("unsigned", ast.Load()), [node.slice], [])
        return node


def _with_unsigned_indexes(function: FunctionType, anchor: Path) -> CodeType:
    """Numba would otherwise allow for counting from the end at every index, which is most of the work."""
    tree = ast.fix_missing_locations(_Unsigned().visit(ast.parse(inspect.getsource(function))))
    return next(
        each
        for each in compile(tree, anchor, "exec").co_consts
        if isinstance(each, CodeType) and each.co_name == function.__name__
    )


def _compile(anchor: Path) -> Machine:
    import numba  # Slow to import, and pages never need it.

    names: dict[str, Any] = {name: value for module in _MODULES for name, value in vars(module).items()}
    entries, names["unsigned"] = {}, numba.uint64
    for name, original in list(names.items()):
        if isinstance(original, FunctionType):
            code = _with_unsigned_indexes(original, anchor)
            # Without reference counting nothing can be allocated, and nothing needs to be.
            options = {"_nrt": False, "boundscheck": name != "copy_cells", "no_cfunc_wrapper": True}
            twin = FunctionType(code, names, name)
            if name in _ENTRIES:
                entries[name] = numba.njit(twin, cache=True, nogil=True, **options)
            inlined = name not in _KEPT_APART
            names[name] = numba.njit(twin, no_cpython_wrapper=True, forceinline=inlined, **options)
    whole, cells = numba.int64, numba.int64[::1]
    signatures = {
        "simulate": (*[cells] * 4, *[whole] * 3, *[cells] * 3, numba.float32[:, ::1], *[cells] * 3),
        "choose": (cells, cells, whole, cells, whole, cells, cells),
    }
    for name, entry in entries.items():
        entry.compile(signatures[name])
        entry.disable_compile()
    return Machine(_array, entries["simulate"], entries["choose"])
