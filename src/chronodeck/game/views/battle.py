"""A battle: its fighters, its log, what the player can do in it, and the turns to come."""

import hashlib
from typing import Literal, NamedTuple, TypedDict

from chronodeck.battle.fight import Fight
from chronodeck.battle.model.entities import ULTIMATE
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.state import State
from chronodeck.events import Event
from chronodeck.game.commands import battles
from chronodeck.game.views.codex import Portrait, portrait
from chronodeck.game.views.log import LogEntry, log_entries
from chronodeck.game.views.recap import RecapView, recap_view
from chronodeck.progression.profile import BattleRecord, Profile, Run
from chronodeck.progression.world import World
from chronodeck.text.describe import Describer
from chronodeck.text.narration import Narrator

# Of the turns in which the player could act, so many are shown before any is stored.
OPEN_TURNS_AHEAD = 8
_MOST_TURNS_AHEAD = 30


class Detail(NamedTuple):
    """What a battle's view holds beyond where the battle stands."""

    ahead: bool = False
    working: bool = True  # of each damage in its log, which is half of the view's cost


USUAL = Detail()


class StateView(TypedDict):
    keyword: str
    name: str
    role: Literal["debuff", "buff", "trace"]
    stacks: int
    turns: int | None  # None: for the whole battle
    pool: int
    description: str


class ChargeView(TypedDict):
    name: str
    turns: int


class FighterView(TypedDict):
    name: str
    hp: int
    max_hp: int
    states: list[StateView]
    charging: ChargeView | None


class FoeView(FighterView, Portrait):
    id: int | None  # None: a shadow of the hero
    kind: str
    elements: list[str]
    phase: int | None


class UltimateView(TypedDict):
    id: int
    label: str
    can_reserve: bool


class TurnView(TypedDict):
    """All that changes from one turn to the next."""

    turn: int
    gauge: int
    reservable: list[int]
    reserved: int | None
    ultimates: list[UltimateView]  # those that the player times
    auto_pause: bool  # a battle that goes on by itself stops at this turn
    aim: int
    bag: list[int]  # slots, from 0
    spent: list[int]
    hero: FighterView
    monsters: list[FoeView]
    log: list[LogEntry]


class BattleView(TurnView):
    id: int  # tells it from the hero's other battles
    turn_limit: int
    over: bool
    winner: str | None
    manual: bool
    gauge_full: int
    replay: str | None  # the token of its link
    log_continues: bool  # the log begins after the `turn` that the command named
    recap: RecapView | None
    ahead: list[TurnView]  # if asked for: the next turns, should the player do nothing


def battle_view(
    world: World,
    run: Run,
    record: BattleRecord,
    fight: Fight,
    say: Describer,
    unseen: list[Event] | None = None,
    owner: Profile | None = None,
    ahead: bool = False,
) -> BattleView:
    """With `unseen`, the log has only those events. A defeat speaks of the `owner`'s books too.

    For the turns `ahead`, it plays the `fight` on.
    """
    engine, arena = fight.engine, fight.engine.arena
    turns = _Turns(world, run, fight, say)
    view = turns.now(_has_just_come_ready(world, run, record, fight))
    told = fight.events if unseen is None else unseen
    view["log"] = log_entries(world, fight, told, turns.narrator)
    return {
        **view,
        # A few bits of a digest, so that the seed stays secret.
        "id": int(hashlib.sha256(str(record.seed).encode()).hexdigest()[:8], 16),
        "turn_limit": arena.turn_limit,
        "over": engine.over,
        "winner": engine.winner,
        "manual": engine.setup.manual,
        "gauge_full": arena.settings.gauge_full,
        "replay": None,
        "log_continues": unseen is not None,
        "recap": recap_view(world, fight, say, owner) if engine.over else None,
        "ahead": _turns_ahead(world, fight, turns) if ahead and not engine.over else [],
    }


def _turns_ahead(world: World, fight: Fight, turns: "_Turns") -> list[TurnView]:
    """Never the last turn, which is stored before it is seen, so that no defeat is taken back."""
    open_turns = 0
    ahead: list[TurnView] = []
    while open_turns < OPEN_TURNS_AHEAD and len(ahead) < _MOST_TURNS_AHEAD:
        open_turns += _takes_input(fight)
        was_ready = _awaits_a_reservation(fight)
        fight.step()
        if fight.engine.over:
            break
        ahead.append(turns.now(_awaits_a_reservation(fight) and not was_ready))
    by_turn = {view["turn"]: view["log"] for view in ahead}
    shown = [event for event in fight.new_events if event.turn in by_turn]
    for entry in log_entries(world, fight, shown, turns.narrator):
        by_turn[entry["turn"]].append(entry)
    return ahead


def _takes_input(fight: Fight) -> bool:
    standing = sum(monster.alive for monster in fight.engine.arena.monsters)
    return standing > 1 or _awaits_a_reservation(fight)


def _has_just_come_ready(world: World, run: Run, record: BattleRecord, fight: Fight) -> bool:
    """An ultimate pauses the battle once, so that the player can time it or let it wait."""
    if record.turn == 0 or not _awaits_a_reservation(fight):
        return False
    inputs = [each for each in record.inputs if each[0] < record.turn]
    earlier = record.model_copy(update={"turn": record.turn - 1, "inputs": inputs})
    return not _awaits_a_reservation(battles.replay(world, run, earlier))


def _awaits_a_reservation(fight: Fight) -> bool:
    return bool(fight.engine.reservable()) and not fight.engine.reserved


class _Turns:
    """Views of one fight as it goes on."""

    def __init__(self, world: World, run: Run, fight: Fight, say: Describer) -> None:
        self._world, self._run, self._fight, self._say = world, run, fight, say
        self.narrator = Narrator(fight.engine.arena.monsters, say)
        self._named = len(fight.engine.arena.monsters)

    def now(self, auto_pause: bool) -> TurnView:
        """With an empty log."""
        engine, arena = self._fight.engine, self._fight.engine.arena
        hero = arena.hero
        if len(arena.monsters) > self._named:
            self.narrator, self._named = Narrator(arena.monsters, self._say), len(arena.monsters)
        return {
            "turn": arena.turn,
            "gauge": hero.gauge,
            "reservable": engine.reservable(),
            "reserved": engine.reserved or None,
            "ultimates": self._ultimates() if engine.setup.manual else [],
            "auto_pause": auto_pause,
            "aim": arena.opponent_of(hero).position,
            "bag": hero.bag.remaining(),
            "spent": [slot for slot in range(len(hero.slots)) if hero.spent_slots >> slot & 1],
            "hero": self._fighter(hero, self.narrator.who("hero")),
            "monsters": [self._foe(monster) for monster in arena.monsters],
            "log": [],
        }

    def _ultimates(self) -> list[UltimateView]:
        say, skills, engine = self._say, self._world.catalogue.skills, self._fight.engine
        _, deck, ready = say.language, dict.fromkeys(self._run.deck), engine.reservable()
        held = [id_ for id_ in deck if id_ in skills and skills[id_].type == ULTIMATE]

        def ultimate(id_: int) -> UltimateView:
            is_reserved = engine.reserved == id_
            label = _("🔥 Reserved") if is_reserved else _("🔥 Reserve ultimate")
            label += f": {say.skill_name(id_)}" if len(held) > 1 else ""
            return {"id": id_, "label": label, "can_reserve": id_ in ready and not is_reserved}

        return [ultimate(id_) for id_ in held]

    def _fighter(self, fighter: Fighter, name: str) -> FighterView:
        charge: ChargeView | None = None
        if fighter.charging is not None:
            turns = max(1, fighter.release_on - self._fight.turn)
            charge = {"name": self._say.skill_name(fighter.charging.id), "turns": turns}
        return {
            "name": name,
            "hp": fighter.hp,
            "max_hp": fighter.max_hp,
            "states": [self._state(state) for state in fighter.states],
            "charging": charge,
        }

    def _foe(self, monster: Fighter) -> FoeView:
        loadout, names = monster.loadout, self._say.rules.vocabulary.element_names
        species = self._world.species.get(loadout.monster.id) if loadout.monster else None
        return {
            **self._fighter(monster, self.narrator.who(monster.position)),
            **portrait(species),
            "id": species.monster.id if species else None,
            "kind": species.kind if species else "common",
            "elements": [names[element] for element in loadout.elements],
            "phase": monster.phase + 1 if loadout.stages else None,
        }

    def _state(self, state: State) -> StateView:
        say, keyword = self._say, state.keyword
        left = max(1, state.expires - self._fight.turn)
        return {
            "keyword": keyword.name,
            "name": say.skill_name(state.skill) if state.modifiers else say.term(keyword.name),
            "role": "debuff" if keyword.is_debuff else "buff" if keyword.is_buff else "trace",
            "stacks": state.stacks,
            "turns": None if say.is_whole_battle(state.turns) else left,
            "pool": state.pool,
            "description": say.state(state),
        }
