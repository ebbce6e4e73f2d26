"""A battle: its fighters, its log, and what the player can do in it."""

from typing import Literal, NotRequired, TypedDict, cast

from chronodeck.battle.fight import Fight
from chronodeck.battle.model.entities import ULTIMATE
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.state import State
from chronodeck.events import DamageEvent, Event
from chronodeck.game.commands import battles
from chronodeck.game.views.codex import Portrait, portrait
from chronodeck.game.views.mechanics import signals
from chronodeck.game.views.recap import RecapView, recap_view
from chronodeck.progression.profile import BattleRecord, Profile, Run
from chronodeck.progression.world import World
from chronodeck.text.describe import Describer
from chronodeck.text.narration import Narrator

_ComboEnds = TypedDict("_ComboEnds", {"from": str, "to": str}, total=False)


class LogEntry(_ComboEnds):
    """An event in words, with the fields that `chronodeck.events` gives its kind."""

    turn: int
    event: str
    text: str
    working: NotRequired[list[tuple[str, str]]]  # how damage came about, step by step
    mechanic: NotRequired[str]  # the name of the one that this event is a sign of
    absorbed: NotRequired[int]
    actor: NotRequired[int | Literal["hero"]]
    amount: NotRequired[int]
    by: NotRequired[str]
    cause: NotRequired[str]
    critical: NotRequired[bool]
    depth: NotRequired[int]
    drawn: NotRequired[int | None]
    hp: NotRequired[int]
    keyword: NotRequired[str]
    monster: NotRequired[int]
    note: NotRequired[str | None]
    origin: NotRequired[str]
    owner: NotRequired[str]
    phase: NotRequired[int]
    pool: NotRequired[int]
    skill: NotRequired[int | None]
    stacks: NotRequired[int]
    target: NotRequired[int | Literal["hero"]]
    turns: NotRequired[int]
    what: NotRequired[str]
    winner: NotRequired[str | None]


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


class BattleView(TypedDict):
    turn: int
    turn_limit: int
    over: bool
    winner: str | None
    manual: bool
    gauge: int
    gauge_full: int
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
    replay: str | None  # the token of its link
    log_continues: bool  # the log has only the events of the last command
    recap: RecapView | None


def battle_view(
    world: World,
    run: Run,
    record: BattleRecord,
    fight: Fight,
    say: Describer,
    continues: bool,
    owner: Profile | None = None,
) -> BattleView:
    """A defeat's recap also speaks of the books of the deck's `owner`."""
    engine, arena = fight.engine, fight.engine.arena
    narrator = Narrator(arena.monsters, say)
    events = fight.new_events if continues else fight.events
    hero = arena.hero
    spent = [slot for slot in range(len(hero.slots)) if hero.spent_slots >> slot & 1]
    log = [_log_entry(event, narrator) for event in events]
    for place, mechanic in signals(world, fight, events).items():
        log[place]["mechanic"] = say.language.name(mechanic.name)
    return {
        "turn": fight.turn,
        "turn_limit": arena.turn_limit,
        "over": engine.over,
        "winner": engine.winner,
        "manual": engine.setup.manual,
        "gauge": hero.gauge,
        "gauge_full": arena.settings.gauge_full,
        "reservable": engine.reservable(),
        "reserved": engine.reserved or None,
        "ultimates": _ultimates(world, run, fight, say) if engine.setup.manual else [],
        "auto_pause": _has_just_come_ready(world, run, record, fight),
        "aim": arena.opponent_of(hero).position,
        "bag": hero.bag.remaining(),
        "spent": spent,
        "hero": _fighter(hero, narrator.who("hero"), fight.turn, say),
        "monsters": [
            _foe(world, monster, narrator.who(monster.position), fight.turn, say)
            for monster in arena.monsters
        ],
        "log": log,
        "replay": None,
        "log_continues": continues,
        "recap": recap_view(world, fight, say, owner) if engine.over else None,
    }


def _has_just_come_ready(world: World, run: Run, record: BattleRecord, fight: Fight) -> bool:
    """An ultimate pauses the battle once, so that the player can time it or let it wait."""
    if record.turn == 0 or not _awaits_a_reservation(fight):
        return False
    inputs = [each for each in record.inputs if each[0] < record.turn]
    earlier = record.model_copy(update={"turn": record.turn - 1, "inputs": inputs})
    return not _awaits_a_reservation(battles.replay(world, run, earlier))


def _awaits_a_reservation(fight: Fight) -> bool:
    return bool(fight.engine.reservable()) and not fight.engine.reserved


def _ultimates(world: World, run: Run, fight: Fight, say: Describer) -> list[UltimateView]:
    _, skills, engine = say.language, world.catalogue.skills, fight.engine
    held = [i for i in dict.fromkeys(run.deck) if i in skills and skills[i].type == ULTIMATE]
    ready = engine.reservable()

    def ultimate(id_: int) -> UltimateView:
        is_reserved = engine.reserved == id_
        label = _("🔥 Reserved") if is_reserved else _("🔥 Reserve ultimate")
        label += f": {say.skill_name(id_)}" if len(held) > 1 else ""
        return {"id": id_, "label": label, "can_reserve": id_ in ready and not is_reserved}

    return [ultimate(id_) for id_ in held]


def _log_entry(event: Event, narrator: Narrator) -> LogEntry:
    entry = cast(LogEntry, event.to_dict())
    entry["text"] = narrator.line(event)
    if isinstance(event, DamageEvent):
        entry["working"] = narrator.working(event)
    return entry


def _fighter(fighter: Fighter, name: str, turn: int, say: Describer) -> FighterView:
    charge: ChargeView | None = None
    if fighter.charging is not None:
        turns = max(1, fighter.release_on - turn)
        charge = {"name": say.skill_name(fighter.charging.id), "turns": turns}
    return {
        "name": name,
        "hp": fighter.hp,
        "max_hp": fighter.max_hp,
        "states": [_state(state, turn, say) for state in fighter.states],
        "charging": charge,
    }


def _foe(world: World, monster: Fighter, name: str, turn: int, say: Describer) -> FoeView:
    loadout = monster.loadout
    species = world.species.get(loadout.monster.id) if loadout.monster else None
    return {
        **_fighter(monster, name, turn, say),
        **portrait(species),
        "id": species.monster.id if species else None,
        "kind": species.kind if species else "common",
        "elements": [
            world.catalogue.rules.vocabulary.element_names[element] for element in loadout.elements
        ],
        "phase": monster.phase + 1 if loadout.stages else None,
    }


def _state(state: State, turn: int, say: Describer) -> StateView:
    keyword = state.keyword
    is_shift = bool(state.modifiers)
    return {
        "keyword": keyword.name,
        "name": say.skill_name(state.skill) if is_shift else say.term(keyword.name),
        "role": "debuff" if keyword.is_debuff else "buff" if keyword.is_buff else "trace",
        "stacks": state.stacks,
        "turns": None if say.is_whole_battle(state.turns) else max(1, state.expires - turn),
        "pool": state.pool,
        "description": say.state(state),
    }
