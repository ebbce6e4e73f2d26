"""The rules engine: pure, and compiled by mypyc in wheels. Private; see `chronodeck.__all__`."""

# Keywords register their quantities on import, so they load before any array is sized.
from chronodeck.battle.runtime import keywords as keywords
