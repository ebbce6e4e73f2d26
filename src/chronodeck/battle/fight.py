"""A battle that is played turn by turn, heard, and can be replayed from its inputs."""

from typing import Final

from chronodeck.battle.compile.loadout import LoadoutCache
from chronodeck.battle.listeners.recorder import Recorder
from chronodeck.battle.model.rules import Catalogue
from chronodeck.battle.runtime.engine import Engine, Setup
from chronodeck.errors import N_, InputError
from chronodeck.events import Event

RESERVE: Final = "reserve"
AIM: Final = "aim"


class Fight:
    def __init__(
        self,
        catalogue: Catalogue,
        setup: Setup,
        seed: int,
        explains: bool = True,
        loadouts: LoadoutCache | None = None,
    ) -> None:
        """Unless it `explains`, damage comes without its factors, in half the time."""
        self._recorder = Recorder()
        self._recorder.wants_factors = explains
        self.engine = Engine(catalogue, setup, self._recorder, loadouts)
        self.engine.start(seed)
        self.inputs: list[tuple[int, str, int]] = []  # turns played, kind, value
        self._seed = seed
        self._past: list[Event] = []
        self._unheard_turns = 0

    def __del__(self) -> None:
        """A server makes hundreds a second, and collecting them would stop every request."""
        if hasattr(self, "engine"):  # a refused set-up leaves none
            self.engine.arena.take_down()

    @property
    def events(self) -> list[Event]:
        if self._unheard_turns > 0:
            loadouts, explains = self.engine.arena.loadouts, self._recorder.wants_factors
            again = Fight(loadouts.catalogue, self.engine.setup, self._seed, explains, loadouts)
            turns = self._unheard_turns
            again._play([each for each in self.inputs if each[0] < turns], turns)
            self._past, self._unheard_turns = again.new_events, 0
        return self._past + self.new_events

    @property
    def new_events(self) -> list[Event]:
        """Those since the replay, if there was one."""
        return self._recorder.events

    @property
    def turn(self) -> int:
        return self.engine.arena.turn

    def step(self) -> list[Event]:
        if self.engine.over:
            raise InputError(N_("The battle is over."))
        heard = len(self.new_events)
        self.engine.step()
        return self.new_events[heard:]

    def finish(self) -> list[Event]:
        """Fight on; in manual mode, reserving an ultimate as soon as one can be."""
        heard = len(self.new_events)
        while not self.engine.over:
            skill = self.engine.eager_reservation()
            if skill != self.engine.reserved:
                self.reserve(skill)
            self.engine.step()
        return self.new_events[heard:]

    def reserve(self, skill: int) -> None:
        if skill not in self.engine.reservable():
            raise InputError(
                N_("That needs manual mode, a full gauge and an ultimate that is ready to fire.")
            )
        self.engine.reserved = skill
        self._note(RESERVE, skill)

    def aim(self, position: int) -> None:
        monsters = self.engine.arena.monsters
        if position not in range(len(monsters)) or not monsters[position].alive:
            raise InputError(N_("No living monster stands at position {place}."), place=position)
        self.engine.arena.aim = position
        self._note(AIM, position)

    def _note(self, kind: str, value: int) -> None:
        """Only a turn's last input of each kind counts, so the record stays bounded."""
        self.inputs = [i for i in self.inputs if i[0] != self.turn or i[1] != kind]
        self.inputs.append((self.turn, kind, value))

    def replay(self, inputs: list[tuple[int, str, int]], turns: int) -> None:
        """In silence, which is many times quicker; `events` fights these turns again if asked."""
        self._past, self._recorder.events = self._past + self.new_events, []
        self.engine.arena.listener = None
        self._play(inputs, turns)
        self.engine.arena.listener = self._recorder
        self._unheard_turns = self.turn

    def _play(self, inputs: list[tuple[int, str, int]], turns: int) -> None:
        for turn, kind, value in inputs:
            while self.turn < turn:
                self.step()
            if kind == RESERVE:
                self.reserve(value)
            else:
                self.aim(value)
        while self.turn < turns and not self.engine.over:
            self.step()
