"""One cell of a table over a range of values, each against the pack as it stands."""

from collections.abc import Sequence
from typing import Any

from chronodeck.content.addresses import find_cell
from chronodeck.content.limits import require_range
from chronodeck.content.loader import reload_pack
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError
from chronodeck.lab.analyses.comparison import Side, compare
from chronodeck.lab.runner.workers import Executor
from chronodeck.tables.findings import PackError, located

MOST_VALUES = 50
_USUAL_STEPS = 5


def values_between(start: float, stop: float, step: float | None) -> list[float]:
    for name, value in (("--from", start), ("--to", stop)):
        require_range(name, value, -(10**9), 10**9)
    if start == stop:
        return [start]
    if step is None:
        step = abs(stop - start) / _USUAL_STEPS
        # A column of whole numbers takes no others.
        step = max(1, round(step)) if start == int(start) and stop == int(stop) else step
    require_range(N_("The step"), step, 1e-9, 10**9)
    steps = int(abs(stop - start) / step + 1e-9)
    require_range(N_("The number of values"), steps + 1, 1, MOST_VALUES)
    stride = step if stop > start else -step
    return list(dict.fromkeys([*(round(start + n * stride, 9) for n in range(steps + 1)), stop]))


def variants(pack: LoadedPack, address: str, values: Sequence[float]) -> list[LoadedPack]:
    require_range(N_("The number of values"), len(values), 1, MOST_VALUES)
    cell = find_cell(pack, address)
    packs = []
    for value in values:
        try:
            packs.append(reload_pack(cell.with_value(f"{value:.12g}")))
        except PackError as error:
            raise InputError(
                N_("The cell cannot be {value:g}: {fault}"),
                value=value,
                fault=located(error.findings[0]),
            ) from error
    return packs


def sweep(
    sides: Sequence[Side],
    address: str,
    values: Sequence[float],
    battles: int,
    seed: int,
    executor: Executor,
) -> dict[str, Any]:
    """The first side is the pack as it stands, and the others its variants."""
    pack = sides[0].pack
    results = compare(sides, battles, seed, executor)
    return {
        "cell": address,
        "now": find_cell(pack, address).text,
        "points": [{"value": v} | result for v, result in zip(values, results, strict=True)],
    }
