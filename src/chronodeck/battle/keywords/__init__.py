"""Every keyword's behaviour, one module an element. Importing a module registers its keywords."""

# The general quantities take the first slots; the order below fixes the keywords' indices.
from chronodeck.battle import stats as stats

# isort: split
from chronodeck.battle.keywords import ailments as ailments
from chronodeck.battle.keywords import dark as dark
from chronodeck.battle.keywords import fire as fire
from chronodeck.battle.keywords import holy as holy
from chronodeck.battle.keywords import ice as ice
from chronodeck.battle.keywords import lightning as lightning
from chronodeck.battle.keywords import neutral as neutral
from chronodeck.battle.keywords import physical as physical
from chronodeck.battle.keywords import shifts as shifts
from chronodeck.battle.keywords import water as water
