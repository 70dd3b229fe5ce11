"""Makes code smaller, by turning what recurs into subroutines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from zxmines_tap.compiler.assembler import size_of
from zxmines_tap.compiler.ops import Extras, Op, rows_of

_CALL_SIZE = 3
_LONGEST_RUN = 8  # Ops. A later round can join runs into longer ones.
_ROUNDS = 3

_Run = tuple[Op, ...]


def outline(lines: Sequence[list[Op]], extras: Extras) -> list[list[Op]]:
    # All lines go into one list, where a line's first op, being fixed, keeps runs from crossing.
    ops: list[Op | None] = [op for line in lines for op in line]
    owners = [n for n, line in enumerate(lines) for _ in line]
    for _ in range(_ROUNDS):
        _outline_once(ops, extras)
        owners = [owner for owner, op in zip(owners, ops) if op]
        ops = [op for op in ops if op]
    result: list[list[Op]] = [[] for _ in lines]
    for owner, op in zip(owners, ops):
        assert op
        result[owner].append(op)
    return result


def _outline_once(ops: list[Op | None], extras: Extras) -> None:
    """Each run that is replaced leaves a call in its first place, and None in the others."""
    places: dict[_Run, list[int]] = defaultdict(list)
    for start, run in _runs(ops):
        places[run].append(start)
    sizes = {run: size_of(rows_of(run)) for run, own in places.items() if len(own) > 1}
    is_taken = [False] * len(ops)
    for run in sorted(sizes, key=lambda run: -_saving(sizes[run], len(places[run]))):
        free: list[int] = []
        for start in places[run]:
            overlaps = free and start < free[-1] + len(run)
            if not (overlaps or any(is_taken[start : start + len(run)])):
                free.append(start)
        if _saving(sizes[run], len(free)) > 0:
            call = Op((f"CALL {extras.add('shared', *_as_subroutine(run))}",))
            for start in free:
                ops[start : start + len(run)] = [call, *[None] * (len(run) - 1)]
                is_taken[start : start + len(run)] = [True] * len(run)


def _runs(ops: Sequence[Op | None]) -> Iterator[tuple[int, _Run]]:
    """Those that leave the stack as they found it, and so don't mind a return address on it."""
    for start in range(len(ops)):
        depth, run = 0, _Run()
        for op in ops[start : start + _LONGEST_RUN]:
            if not op or op.is_fixed or op.pops > depth:
                break
            depth, run = depth - op.pops + op.pushes, (*run, op)
            if not depth:
                yield start, run


def _saving(size: int, uses: int) -> int:
    return uses * (size - _CALL_SIZE) - (size + 1)


def _as_subroutine(run: _Run) -> list[str]:
    *rows, last = rows_of(run)
    if last.startswith("CALL ") and "," not in last and not run[-1].pops:
        return [*rows, last.replace("CALL", "JP", 1)]
    return [*rows, last, "RET"]
