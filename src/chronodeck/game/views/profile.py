"""A profile, with all that it can do next."""

from functools import lru_cache

from chronodeck.battle.model import quantities
from chronodeck.content.lookup import deck_code
from chronodeck.errors import N_
from chronodeck.game.commands import raids, town
from chronodeck.game.service import Game, Result
from chronodeck.game.views.codex import Json, portrait
from chronodeck.game.views.run import battle_view, run_view, time_view
from chronodeck.progression import encounters, loot
from chronodeck.progression.encounters import is_enterable
from chronodeck.progression.hero import (
    Perks,
    attack_multiplier,
    hero_max_hp,
    perks_of,
    proficiency_levels,
    slots_of,
)
from chronodeck.progression.levels import experience_to_leave, hero_body, proficiency_at
from chronodeck.progression.profile import Profile
from chronodeck.progression.world import BOSS, CRAFT, Dungeon, Species, World
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language

_TRADE_PERKS = (
    quantities.DISCOUNT,
    quantities.SALE_PRICE,
    quantities.RARE_STOCK,
    quantities.CRAFT_LUCK,
)
_GOALS = {
    "kills": N_("Defeat {count} monsters"),
    "elites": N_("Defeat {count} elites"),
    "bosses": N_("Defeat {count} bosses"),
    "combos": N_("Land {count} combos"),
    "chests": N_("Open {count} chests"),
    "battles": N_("Win {count} battles"),
}


def profile_view(
    game: Game, user_id: str, result: Result, say: Describer, before: Profile | None = None
) -> Json:
    """For a reader that has the view of `before`, parts that cannot have changed are left out."""
    world, profile, run = game.pack.world, result.profile, result.profile.run
    view: Json = {"version": result.version}
    was_fighting = before is not None and _is_fighting(before)
    if was_fighting and result.fight is not None and _is_fighting(profile) and not result.notices:
        # The uses that skills have gained wait for the battle's end.
        return view | {"run": {"battle": battle_view(world, result.fight, say, continues=True)}}
    perks = perks_of(world, profile)
    view["run"] = run and run_view(world, result, perks, say, before)

    def changed(*fields: str) -> bool:
        return before is None or any(getattr(before, f) != getattr(profile, f) for f in fields)

    has_new_perks = before is None or perks is not perks_of(world, before)
    view |= _hero(world, profile, perks)
    if was_fighting or changed("books", "uses"):
        owned = sorted(profile.books & world.books.keys())
        view["books"] = [_book(world, profile, id_, say) for id_ in owned]
    if changed("level", "cleared"):
        view["dungeons"] = _dungeons(world, profile, say)
    if has_new_perks:
        view |= _offers(world, *(perks[slot] for slot in _TRADE_PERKS))
    if has_new_perks or changed("level", "quests"):
        view["quests"] = _quests(world, profile, perks, say)
    if changed("hero_grade", "mastery", "cleared"):
        view["mastery"] = _mastery(world, profile, say)
    # Other players change the raids; a hero on the way through a dungeon hears of it afterwards.
    if before is None or run is None or run.raid or not changed("run"):
        view["raids"] = _raids(game, user_id, profile, say)
    return view


def _is_fighting(profile: Profile) -> bool:
    return profile.run is not None and profile.run.open_battle is not None


def _hero(world: World, profile: Profile, perks: Perks) -> Json:
    body = hero_body(
        world.hero, profile.level, world.hero_evasion, attack_multiplier(world, profile)
    )
    levels = proficiency_levels(world, profile, profile.deck)
    is_top = profile.level >= world.hero.top_level
    return {
        "deck": profile.deck,
        "deck_code": deck_code(slots_of(world, profile.deck, levels)),
        "level": profile.level,
        "gold": profile.gold,
        "experience": profile.experience,
        "experience_needed": None if is_top else experience_to_leave(world.hero, profile.level),
        "attack": round(body.attack, 1),
        "max_hp": hero_max_hp(world, profile.level, perks),
        "defence": body.defence,
        "manual_ultimates": profile.manual_ultimates,
        "difficulty": profile.difficulty,
        "rooms": profile.rooms,
        "missing_skills": sorted(set(profile.deck) - world.books.keys()),
        "saved_decks": [
            {"name": name, "deck": deck} for name, deck in sorted(profile.saved_decks.items())
        ],
        "materials": {element: profile.materials.get(element, 0) for element in loot.MATERIALS},
    }


@lru_cache(64)
def _offers(world: World, *values: float) -> Json:
    perks = dict(zip(_TRADE_PERKS, values, strict=True))
    return {
        "shop": {
            "books": [
                {"id": book.skill.id, "price": loot.shop_price(world, book, perks)}
                for book in loot.shop_stock(world, perks)
            ],
            "material_price": loot.sale_price(world, 1, perks),
        },
        "craft": {
            "books": [{"id": b.skill.id, "recipe": b.recipe} for b in world.books_from(CRAFT)],
            "luck": loot.craft_luck(world, perks),
        },
    }


def _book(world: World, profile: Profile, skill_id: int, say: Describer) -> Json:
    steps = say.rules.proficiency
    uses = profile.uses.get(skill_id, 0)
    step = proficiency_at(say.rules, uses)
    book: Json = {
        "id": skill_id,
        "uses": uses,
        "level": step.level,
        "rank": say.language.name(step.name),
        "level_from": step.uses,
        "next_at": steps[step.level].uses if step.level < len(steps) else None,
    }
    if step.level > 1:
        book["description"] = _described(world, skill_id, step.level, say.language.code)
    return book


@lru_cache(4096)
def _described(world: World, skill_id: int, level: int, language: str) -> str:
    return Describer(world.catalogue, Language(language)).skill(world.books[skill_id].skill, level)


def _dungeons(world: World, profile: Profile, say: Describer) -> list[Json]:
    return [
        {
            "id": dungeon.id,
            "name": say.language.name(dungeon.name),
            "description": say.language.name(dungeon.flavour),
            "theme": dungeon.theme,
            "time": time_view(world.themes.get(dungeon.theme), say),
            "depths": dungeon.depths,
            "boss": next((s.monster.id for s in _bosses(world, dungeon, profile.level)), None),
            "cleared": profile.cleared.get(dungeon.id),
        }
        for dungeon in world.dungeons.values()
        if is_enterable(world, dungeon.id, raid=False)
    ]


def _bosses(world: World, dungeon: Dungeon, level: int) -> list[Species]:
    return encounters.dwellers_at(world, dungeon, dungeon.deepest_for(level), BOSS)


def _quests(world: World, profile: Profile, perks: Perks, say: Describer) -> list[Json]:
    board = []
    for id_, progress in sorted(town.open_quests(world, profile).items()):
        quest = world.quests[id_]
        gold, materials = loot.quest_reward(world, id_, profile.level, perks)
        board.append(
            {
                "id": id_,
                "name": say.language.name(quest.name),
                "goal": say.language(_GOALS[quest.goal], count=quest.count),
                "progress": progress,
                "count": quest.count,
                "gold": gold,
                "materials": materials,
            }
        )
    return board


def _mastery(world: World, profile: Profile, say: Describer) -> Json:
    mastery = world.mastery
    series = mastery.series(profile.hero_grade)
    nodes = []
    for node in series.nodes:
        rank = min(profile.mastery.get(node, 0), series.max_rank(node))
        step = series.next_step(node, rank)
        nodes.append(
            {
                "node": node,
                "name": say.language.name(series.name(node)),
                "grade": rank,
                "max_grade": series.max_rank(node),
                "value": series.value(node, rank),
                "next_value": step and step.value,
                "price": step and step.cost,
            }
        )
    offer = town.offered_promotion(world, profile)
    return {
        "hero_grade": profile.hero_grade,
        "nodes": nodes,
        "ratio": series.ratio(profile.mastery),
        "promotion_bonus": mastery.promotion_bonus(profile.hero_grade),
        "multiplier": attack_multiplier(world, profile),
        "promotion": offer
        and {
            "hero_grade": offer.hero_grade,
            "bonus": offer.bonus,
            "dungeon_level": offer.dungeon_level,
            "earned": town.has_earned(profile, offer),
            "price": mastery.promotion_cost(profile.mastery, profile.hero_grade, offer.hero_grade),
        },
    }


def _raids(game: Game, user_id: str, profile: Profile, say: Describer) -> Json:
    world, _ = game.pack.world, say.language
    states = game.raid_board(user_id)
    bosses = []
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
            }
        )
    return {
        "bosses": bosses,
        "attempts_left": raids.attempts_left(world, profile, game.clock()),
        "turns": world.economy.raid_turns,
        "grade": world.economy.raid_grade,
        "rewards_waiting": states[0].rewards_owed if states else 0,
    }
