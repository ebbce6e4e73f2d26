"""Where a hero can go: the dungeons and the raids."""

from typing import TypedDict

from chronodeck.game.commands import raids
from chronodeck.game.service import Game
from chronodeck.game.views.codex import Portrait, portrait
from chronodeck.progression import depths, encounters
from chronodeck.progression.encounters import is_enterable
from chronodeck.progression.profile import Profile
from chronodeck.progression.world import BOSS, Dungeon, Species, Theme, World
from chronodeck.text.describe import Describer


class TimeView(TypedDict):
    """How time runs in a dungeon's theme."""

    name: str
    effect: str


class DungeonView(TypedDict):
    id: int
    name: str
    description: str
    theme: str
    time: TimeView | None
    depths: list[int]
    open_depths: list[int]
    boss: int | None
    cleared: int | None  # the deepest depth


class RaidBossView(Portrait):
    dungeon: int
    name: str  # the dungeon's
    boss: str
    description: str
    id: int
    level: int
    hp: int
    max_hp: int
    own_damage: int
    players: int
    times_felled: int
    is_open: bool  # the hero has the level, and an attempt left


class RaidsView(TypedDict):
    bosses: list[RaidBossView]
    attempts_left: int
    turns: int
    grade: str
    rewards_waiting: int


def time_view(theme: Theme | None, say: Describer) -> TimeView | None:
    if theme is None:
        return None
    return {"name": say.language.name(theme.name), "effect": say.theme(theme)}


def dungeon_views(world: World, profile: Profile, say: Describer) -> list[DungeonView]:
    return [
        {
            "id": dungeon.id,
            "name": say.language.name(dungeon.name),
            "description": say.language.name(dungeon.flavour),
            "theme": dungeon.theme,
            "time": time_view(world.themes.get(dungeon.theme), say),
            "depths": list(dungeon.depths),
            "open_depths": list(depths.open_to(world, dungeon, profile)),
            "boss": next((s.monster.id for s in _bosses(world, dungeon, profile)), None),
            "cleared": profile.cleared.get(dungeon.id),
        }
        for dungeon in world.dungeons.values()
        if is_enterable(world, dungeon.id, raid=False)
    ]


def _bosses(world: World, dungeon: Dungeon, profile: Profile) -> list[Species]:
    depth = depths.deepest_open(world, dungeon, profile)
    return encounters.dwellers_at(world, dungeon, depth, BOSS)


def raids_view(game: Game, user_id: str, profile: Profile, say: Describer) -> RaidsView:
    world, _ = game.pack.world, say.language
    states = game.raid_board(user_id)
    attempts_left = raids.attempts_left(world, profile, game.clock())
    bosses: list[RaidBossView] = []
    for state in states:
        dungeon = world.dungeons[state.dungeon]
        boss, hp = raids.boss_and_hp(world, state)
        bosses.append(
            {
                "dungeon": dungeon.id,
                "name": _.name(dungeon.name),
                "boss": _.name(boss.monster.name),
                "description": _.name(boss.flavour),
                **portrait(boss),
                "id": boss.monster.id,
                "level": dungeon.depths[0],
                "hp": hp,
                "max_hp": encounters.raid_pool(world, boss),
                "own_damage": state.own_damage,
                "players": state.players,
                "times_felled": state.cycle,
                "is_open": dungeon.depths[0] <= profile.level and attempts_left > 0,
            }
        )
    return {
        "bosses": bosses,
        "attempts_left": attempts_left,
        "turns": world.economy.raid_turns,
        "grade": world.economy.raid_grade,
        "rewards_waiting": states[0].rewards_owed if states else 0,
    }
