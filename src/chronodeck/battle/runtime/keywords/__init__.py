"""Every keyword's behaviour, one module an element. Importing a module registers its keywords."""

# The general quantities take the first slots; the order below fixes the keywords' indices.
from chronodeck.battle.model import quantities as quantities

# isort: split
from chronodeck.battle.runtime.keywords import ailments as ailments
from chronodeck.battle.runtime.keywords import dark as dark
from chronodeck.battle.runtime.keywords import fire as fire
from chronodeck.battle.runtime.keywords import holy as holy
from chronodeck.battle.runtime.keywords import ice as ice
from chronodeck.battle.runtime.keywords import lightning as lightning
from chronodeck.battle.runtime.keywords import neutral as neutral
from chronodeck.battle.runtime.keywords import physical as physical
from chronodeck.battle.runtime.keywords import shifts as shifts
from chronodeck.battle.runtime.keywords import water as water
