"""A run and its battle."""

from chronodeck.battle.fight import Fight
from chronodeck.battle.model import elements
from chronodeck.battle.model.quantities import FORESIGHT
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.state import State
from chronodeck.events import DamageEvent
from chronodeck.game.commands import battles
from chronodeck.game.replays import replay_token
from chronodeck.game.service import Result
from chronodeck.game.views.codex import Json, portrait
from chronodeck.game.views.recap import recap_view
from chronodeck.progression import encounters
from chronodeck.progression.hero import Perks, hero_max_hp
from chronodeck.progression.profile import BattleRecord, Profile, Run, Way
from chronodeck.progression.world import Theme, World
from chronodeck.text.describe import Describer
from chronodeck.text.narration import Narrator


def time_view(theme: Theme | None, say: Describer) -> Json | None:
    if theme is None:
        return None
    return {"name": say.language.name(theme.name), "effect": say.modifiers(theme.modifiers)}


def run_view(
    world: World, result: Result, perks: Perks, say: Describer, before: Profile | None
) -> Json:
    """A reader that has the view of `before` gets only the battle's news, or no `battle` at all."""
    run = result.profile.run
    assert run is not None
    dungeon, record = world.dungeons[run.dungeon], run.battle
    max_hp = hero_max_hp(world, result.profile.level, perks)
    news: Json = {"battle": None}
    if before is not None and before.run is not None and before.run.battle == record:
        news = {}
    elif record is not None:
        continues = before is not None and result.fight is not None
        news["battle"] = battle_view(world, result.battle(world), say, continues)
        if record.over:
            news["battle"]["replay"] = replay_token(run)
    return news | {
        "dungeon": dungeon.id,
        "name": say.language.name(dungeon.name),
        "theme": dungeon.theme,
        "depth": run.depth,
        "raid": run.raid,
        "deck": run.deck,
        "won": run.won,
        "battles": encounters.battle_count(world, dungeon),
        "gold": run.gold,
        "hp": min(run.hp or max_hp, max_hp),
        "max_hp": max_hp,
        "outcome": run.outcome,
        "ways": [_way(world, way, perks[FORESIGHT] > 0, say) for way in run.ways],
        "room_ahead": run.room_ahead and run.room_ahead.room,
        "time": time_view(world.themes.get(dungeon.theme), say),
        "edge": say.modifiers(world.economy.edge_modifiers) if run.edge else None,
        "rooms_after": world.economy.rooms_after,
        "rest_heal": world.economy.rest_heal,
        "restarted": record is not None and record.restarted and not record.over,
    }


def replay_view(world: World, run: Run, record: BattleRecord, turn: int, say: Describer) -> Json:
    """A recorded battle as it stood after so many turns."""
    turn = min(max(0, turn), record.turn)
    inputs = [each for each in record.inputs if each[0] < turn]
    fight = battles.replay(world, run, record.model_copy(update={"turn": turn, "inputs": inputs}))
    dungeon = world.dungeons[run.dungeon]
    return {
        "name": say.language.name(dungeon.name),
        "theme": dungeon.theme,
        "depth": run.depth,
        "raid": run.raid,
        "deck": run.deck,
        "turns": record.turn,
        "battle": battle_view(world, fight, say, continues=False),
    }


def _way(world: World, way: Way, foresight: bool, say: Describer) -> Json:
    if not foresight:
        return {"kind": way.kind}
    foes = [say.language.name(world.species[id_].monster.name) for id_ in way.encounter.monsters]
    return {"kind": way.kind, "foes": foes, "ambush": way.encounter.ambush}


def battle_view(world: World, fight: Fight, say: Describer, continues: bool) -> Json:
    engine, arena = fight.engine, fight.engine.arena
    narrator = Narrator(arena.monsters, say)
    log = []
    for event in fight.new_events if continues else fight.events:
        entry = event.to_dict() | {"text": narrator.line(event)}
        if isinstance(event, DamageEvent):
            entry["working"] = narrator.working(event)
        log.append(entry)
    hero = arena.hero
    spent = [slot for slot in range(len(hero.slots)) if hero.spent_slots >> slot & 1]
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
        "aim": arena.opponent_of(hero).position,
        "bag": hero.bag.remaining(),
        "spent": spent,
        "hero": _fighter(hero, narrator.who("hero"), fight.turn, say),
        "monsters": [
            _fighter(monster, narrator.who(monster.position), fight.turn, say)
            | _looks(world, monster)
            for monster in arena.monsters
        ],
        "log": log,
        "replay": None,
        "log_continues": continues,
        "recap": recap_view(fight, say) if engine.over else None,
    }


def _fighter(fighter: Fighter, name: str, turn: int, say: Describer) -> Json:
    charging = fighter.charging
    return {
        "name": name,
        "hp": fighter.hp,
        "max_hp": fighter.max_hp,
        "states": [_state(state, turn, say) for state in fighter.states],
        "charging": charging
        and {"name": say.skill_name(charging.id), "turns": max(1, fighter.release_on - turn)},
    }


def _looks(world: World, monster: Fighter) -> Json:
    loadout = monster.loadout
    species = world.species.get(loadout.monster.id) if loadout.monster else None
    return portrait(species) | {
        "id": species and species.monster.id,
        "kind": species.kind if species else "common",
        "elements": [elements.NAMES[element] for element in loadout.elements],
        "phase": monster.phase + 1 if loadout.stages else None,
    }


def _state(state: State, turn: int, say: Describer) -> Json:
    keyword = state.keyword
    is_shift = bool(state.modifiers)
    return {
        "keyword": keyword.name,
        "name": say.skill_name(state.skill) if is_shift else say.term(keyword.name),
        "role": "debuff" if keyword.is_debuff else "buff" if keyword.is_buff else "trace",
        "stacks": state.stacks,
        "turns": None if say.is_whole_battle(state.turns) else max(1, state.expires - turn),
        "pool": state.pool,
        "description": (
            say.modifiers(state.modifiers, state.scale) if is_shift else say.keyword(keyword.name)
        ),
    }
