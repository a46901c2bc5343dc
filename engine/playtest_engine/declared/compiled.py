"""The twin compiled by Numba. No other module imports Numba."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, get_origin

import numba
from numba.core import cgutils, types
from numba.core.registry import CPUDispatcher
from numba.core.types.misc import unliteral
from numba.extending import intrinsic

from playtest_engine.declared.layout import dtype_of
from playtest_engine.declared.parts import Mechanics
from playtest_engine.declared.twin import Twin
from playtest_engine.kit import records, state

game: Any = None
_SHORT = 200
"""Functions with fewer bytes of bytecode than this are always inlined."""
# Without reference counting nothing can be allocated, and nothing needs to be.
_OPTIONS = {"boundscheck": True, "_nrt": False, "no_cfunc_wrapper": True}


class CompiledTwin(Twin):
    def __init__(self, mechanics: Mechanics, bots: Sequence[Callable[..., int]], anchor: Path) -> None:
        self._anchor = anchor
        self._always_inlined = mechanics.tally
        super().__init__(mechanics, bots)

    def entry(self, original: Any) -> Any:
        """A function that Python can call, cached on disk beside the anchor file."""
        function = self._named(original)
        function.__code__ = function.__code__.replace(co_filename=str(self._anchor))
        return numba.njit(function, cache=True, nogil=True, **_OPTIONS)

    def make_function(self, original: Any) -> Any:
        if original is records.copy_into:
            return _copy_into
        if original is state.emit_private:
            original = _count_only
        inlined = len(original.__code__.co_code) < _SHORT or original is self._always_inlined
        # Numba returns a slice only with reference counting on.
        options = _OPTIONS | {"_nrt": get_origin(original.__annotations__.get("return")) is list}
        jitted = numba.njit(self._named(original), no_cpython_wrapper=True, forceinline=inlined, **options)
        jitted.__class__ = _CompiledOnce
        return jitted

    def make_record(self, original: type[records.Record]) -> Any:
        record = numba.from_dtype(dtype_of(original))

        def allocate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            # Numba's own alloca_once also stores a zero value, which LLVM takes minutes to optimise.
            with builder.goto_entry_block():
                pointer = builder.alloca(context.get_data_type(record))
            pointer.align = 8
            cgutils.memset(builder, pointer, cgutils.intp_t(record.size), 0)
            return pointer

        return intrinsic(lambda typing_context: (record(), allocate))

    def make_enum(self, original: type[IntEnum]) -> Any:
        numbers = ModuleType(original.__name__)
        vars(numbers).update({member.name: member.value for member in original})
        return numbers

    def _named(self, original: Any) -> FunctionType:
        function = self.rebound(original)
        # Two games' cached code would otherwise define the same symbols with different bodies.
        function.__qualname__ = f"{original.__name__}_{self._anchor.parent.name[-16:]}"
        return function


class _CompiledOnce(CPUDispatcher):  # type: ignore[misc]
    """Numba would compile a function afresh for every constant that is passed to it."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return super().get_call_template(tuple(map(unliteral, args)), kws)


def _count_only(
    s: Any, audience: int, kind: int, seat: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0
) -> None:
    # Numba 0.62, the last for Intel Macs, cannot mix a bool with an int in min or max.
    game.tally(s.counts, kind, seat, int(a), int(b), int(c), int(d))


def _type_copy_into(typing_context: Any, target: Any, source: Any) -> Any:
    def copy(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.raw_memmove(builder, *arguments, cgutils.intp_t(target.size), 1)
        return context.get_dummy_value()

    return (types.none(target, source), copy) if target == source else None


_copy_into = intrinsic(_type_copy_into)


def compile_for(entry: Any, arguments: Sequence[Any]) -> Any:
    """Compile or load `entry` for arguments like these, and for no others."""
    entry.compile(tuple(map(numba.typeof, arguments)))
    entry.disable_compile()
    return entry
