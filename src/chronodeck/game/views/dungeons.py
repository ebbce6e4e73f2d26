"""Where a hero can go: the dungeons and the raids."""

from functools import lru_cache
from itertools import chain
from typing import TypedDict

from chronodeck.game.commands import raids
from chronodeck.game.service import Game, Result
from chronodeck.game.views.codex import Portrait, portrait
from chronodeck.progression import depths, encounters, loot
from chronodeck.progression.encounters import is_enterable
from chronodeck.progression.profile import Profile
from chronodeck.progression.world import BOSS, COMMON, ELITE, Dungeon, World
from chronodeck.text.describe import Describer


class TimeView(TypedDict):
    """How time runs in a dungeon's theme."""

    name: str
    gist: str  # its name, and the elements that hit harder or softer there
    effect: str


class DepthView(TypedDict):
    level: int
    gold: int  # of a usual clear
    experience: int
    boss: int | None
    threats: list[int]  # the monsters there that have a mechanic, the boss first


class NextDepthView(DepthView):
    text: str  # what opens it, and what it pays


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
    offers: list[DepthView]  # one for each open depth
    next: NextDepthView | None  # the first that is not open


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
    share_needed: int  # the damage that earns the reward, if nobody else joins
    is_open: bool  # the hero has the level, and an attempt left


class RaidsView(TypedDict):
    bosses: list[RaidBossView]
    attempts_left: int
    turns: int
    grade: str
    rewards_waiting: int


@lru_cache(64)
def time_view(world: World, name: str, say: Describer) -> TimeView | None:
    if (theme := world.themes.get(name)) is None:
        return None
    _, name = say.language, say.language.name(theme.name)
    taken = {modifier.quantity.name: modifier.value for modifier in theme.modifiers}
    elements = {say.term(e): taken.get(f"{e}.taken", 0) for e in say.rules.vocabulary.materials()}
    strong = ", ".join(element for element, change in elements.items() if change > 0)
    weak = ", ".join(element for element, change in elements.items() if change < 0)
    parts = [
        name,
        strong and _("Strong here: {elements}", elements=strong),
        weak and _("Weak here: {elements}", elements=weak),
    ]
    return {"name": name, "gist": " · ".join(filter(None, parts)), "effect": say.theme(theme)}


def dungeon_views(world: World, profile: Profile, say: Describer) -> list[DungeonView]:
    return [
        _dungeon(world, dungeon, profile, say)
        for dungeon in world.dungeons.values()
        if is_enterable(world, dungeon.id, raid=False)
    ]


def _dungeon(world: World, dungeon: Dungeon, profile: Profile, say: Describer) -> DungeonView:
    opened = depths.open_to(world, dungeon, profile)
    return _with_depths(world, dungeon, len(opened), profile.cleared.get(dungeon.id), say)


@lru_cache(1024)
def _with_depths(
    world: World, dungeon: Dungeon, count: int, cleared: int | None, say: Describer
) -> DungeonView:
    """It is in every answer, and the same for all heroes who have come as far."""
    opened, locked = dungeon.depths[:count], dungeon.depths[count:]
    return {
        "id": dungeon.id,
        "name": say.language.name(dungeon.name),
        "description": say.language.name(dungeon.flavour),
        "theme": dungeon.theme,
        "time": time_view(world, dungeon.theme, say),
        "depths": list(dungeon.depths),
        "open_depths": list(opened),
        "boss": _depth(world, dungeon, max(opened, default=dungeon.depths[0]))["boss"],
        "cleared": cleared,
        "offers": [_depth(world, dungeon, level) for level in opened],
        "next": _next_depth(world, dungeon, locked[0], say) if locked else None,
    }


@lru_cache(2048)
def _depth(world: World, dungeon: Dungeon, level: int) -> DepthView:
    bosses, *others = (
        encounters.dwellers_at(world, dungeon, level, kind) for kind in (BOSS, ELITE, COMMON)
    )
    return {
        "level": level,
        "gold": loot.usual_pay(world, dungeon, level, "gold"),
        "experience": loot.usual_pay(world, dungeon, level, "experience"),
        "boss": bosses[0].monster.id if bosses else None,
        "threats": [each.monster.id for each in chain(bosses, *others) if each.mechanic],
    }


def _next_depth(world: World, dungeon: Dungeon, level: int, say: Describer) -> NextDepthView:
    _, view = say.language, _depth(world, dungeon, level)
    gold = f"{view['gold']:,}"
    if before := depths.clear_that_opens(world, dungeon, level):
        text = _(
            "Clear depth {before} to open depth {level}, which pays about {gold} {currency}.",
            before=before,
            level=level,
            gold=gold,
        )
    elif level == dungeon.depths[0]:
        text = _("Opens at level {level}", level=level)
    else:
        text = _(
            "Depth {level} opens at hero level {level}, and pays about {gold} {currency}.",
            level=level,
            gold=gold,
        )
    return {**view, "text": text}


def raids_view(game: Game, user_id: str, result: Result, say: Describer) -> RaidsView:
    """A hero on the way through a dungeon hears of other players' blows afterwards."""
    world, _, profile = game.pack.world, say.language, result.profile
    states = game.raid_board(user_id, may_be_old=result.is_on_the_way)
    attempts_left = raids.attempts_left(world, profile, game.clock())
    bosses: list[RaidBossView] = []
    for state in states:
        dungeon = world.dungeons[state.dungeon]
        boss, hp = raids.boss_and_hp(world, state)
        pool, players = encounters.raid_pool(world, boss), state.players + (not state.own_damage)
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
                "max_hp": pool,
                "share_needed": loot.fair_share(world, pool, players),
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
