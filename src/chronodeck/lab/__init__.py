"""Questions about a pack, answered by the engine that the game runs.

The names in `__all__` are public. The modules under this package are private.
"""

from chronodeck.lab.api import (
    audit,
    campaign,
    compare,
    diff,
    odds,
    optimise,
    simulate,
    sweep,
    tune,
    weights,
)
from chronodeck.lab.reports.report import Report
from chronodeck.lab.runner.scenario import Hero
from chronodeck.lab.runner.workers import Cancelled, Workers

__all__ = [
    "Cancelled",
    "Hero",
    "Report",
    "Workers",
    "audit",
    "campaign",
    "compare",
    "diff",
    "odds",
    "optimise",
    "simulate",
    "sweep",
    "tune",
    "weights",
]
