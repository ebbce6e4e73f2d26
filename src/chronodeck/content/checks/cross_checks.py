"""Checks across rows and tables. They hold for any pack, in either format."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from chronodeck.battle.compile.deck import applied_states
from chronodeck.battle.model import entities
from chronodeck.battle.model.effects import Apply, Hit, Payoff, Raise, Summon, leaf_effects
from chronodeck.battle.model.entities import Monster, Name, Skill
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.quantities import WORLD
from chronodeck.battle.model.rules import Rules
from chronodeck.content.pack_files import TABLES
from chronodeck.content.readers.rule_tables import ComboEntry
from chronodeck.content.readers.skill_table import SkillEntry
from chronodeck.content.readers.world_tables import MonsterEntry
from chronodeck.errors import Message
from chronodeck.progression.answers import is_answered
from chronodeck.progression.world import MONSTER_ONLY, Dungeon, Theme, World
from chronodeck.tables.findings import Findings, Place
from chronodeck.tables.words import fold, quote, suggestion

_SKILL, _MONSTER = Message("skill"), Message("monster")
_FEW = 0.25
_BORROWED_PROMOTIONS = Message(
    " The promotions are borrowed: add a promotions table, or set promotion to no."
)
_AREA_LABELS = {"범위", "전체", "광역", "area", "aoe", "all"}


def check_names(named: Iterable[tuple[Place, int, Name]]) -> None:
    first: dict[str, int] = {}
    for place, id_, name in named:
        twins = {first.setdefault(each.casefold(), id_) for each in (name.ko, name.en)} - {id_}
        if twins:
            message = Message(
                "{id} has the same name, so only ids tell the two apart.", id=min(twins)
            )
            place.warn("duplicate-name", message, "name")


def check_skill(entry: SkillEntry, rules: Rules, monster_ids: Container[int]) -> None:
    place, skill = entry.place, entry.skill
    effects = leaf_effects(skill)
    labels = [label for label in entry.labels if fold(label) in _AREA_LABELS]
    if labels and skill.aim == entities.ONE_FOE and any(isinstance(e, Hit) for e in effects):
        place.warn(
            "area-label", Message("Labelled {label}, but it hits one target.", label=labels[0])
        )
    is_passive = skill.type == entities.PASSIVE
    for quantity in (modifier.quantity for modifier in skill.modifiers):
        if not is_passive and (quantity.is_of_the_fighter() or quantity.scope == WORLD):
            message = Message(
                "{name} does nothing on one skill; put it in a buff or on a passive.",
                name=quantity.name,
            )
            place.warn("unsupported", message, "modifiers")
    if not effects and not skill.triggers and not (is_passive and skill.modifiers):
        place.warn("no-effect", Message("It does nothing."))
    unnamed = [
        effect.keyword.name
        for effect in skill.effects
        if isinstance(effect, Apply) and effect.keyword.chains and effect.keyword.is_debuff
        if effect.keyword.name not in skill.keywords
    ]
    if unnamed:
        message = Message(
            "It applies {names} without the keyword, so misses density and combos.",
            names=", ".join(unnamed),
        )
        place.warn("missing-keyword", message, "keywords")
    for effect in effects:
        if isinstance(effect, Payoff) and effect.keyword is not None:
            _check_stacks(place, effect.keyword, effect.min_stacks, rules)
        if isinstance(effect, Apply) and effect.keyword.lasting:
            _check_stacks(place, effect.keyword, effect.stacks, rules)
        if isinstance(effect, Summon):
            _check_ids(place, effect.monsters, monster_ids, _MONSTER, None)
        if isinstance(effect, Summon | Raise) and MONSTER_ONLY not in entry.sources:
            place.warn(
                "unsupported",
                Message("Only monsters summon and raise; give it the source monster."),
            )


def _check_stacks(place: Place, keyword: Keyword, needed: int, rules: Rules) -> None:
    cap = keyword.base_cap
    rows = [tier.modifiers for tier in rules.tiers]
    rows += [each.modifiers for each in rules.transcendences.values()]
    cap += sum(int(m.value) for row in rows for m in row if m.quantity.slot == keyword.cap)
    if needed > cap:
        message = Message(
            "It counts on {needed} stacks of {name}, which holds {cap} at most.",
            needed=needed,
            name=keyword.name,
            cap=cap,
        )
        place.warn("impossible-stacks", message)


def _check_ids(
    place: Place, ids: Iterable[int], known: Container[int], what: str, column: str | None
) -> None:
    for id_ in dict.fromkeys(ids):
        if id_ not in known:
            place.error(
                "dangling-id", Message("There is no {what} {id}.", what=what, id=id_), column
            )


def _phase_skills(monster: Monster) -> list[int]:
    return [id_ for phase in monster.phases for id_ in (phase.skill, *phase.bag)]


def check_monsters(
    monsters: Sequence[MonsterEntry],
    skills: Sequence[SkillEntry],
    skill_ids: set[int],
    monster_ids: set[int],
    rules: Rules,
    cast: Iterable[int],
) -> None:
    """`cast` are the skills that trigger rows cast."""
    by_id = {entry.skill.id: entry for entry in skills}
    slot_ids = skill_ids | {entities.BASIC_ATTACK}
    used = set(cast)
    for entry in monsters:
        place, species = entry.place, entry.species
        used.update(species.monster.bag, _phase_skills(species.monster))
        _check_ids(place, species.monster.bag, slot_ids, _SKILL, entry.bag_column)
        _check_ids(place, _phase_skills(species.monster), slot_ids, _SKILL, "phases")
        _check_ids(place, species.drops, skill_ids, _SKILL, entry.drops_column)
        _check_ids(place, species.group, monster_ids, _MONSTER, "group")
        for drop in (by_id[id_] for id_ in species.drops if id_ in by_id):
            grade = rules.grades[drop.skill.grade]
            if MONSTER_ONLY in drop.sources:
                message = Message("It drops {id}, which players cannot have.", id=drop.skill.id)
                place.warn("locked-drop", message, entry.drops_column)
            elif grade.unlock_level > species.level:
                message = Message(
                    "At level {level} it drops {id}, whose grade {grade} unlocks at level "
                    "{unlock_level}.",
                    level=species.level,
                    id=drop.skill.id,
                    grade=grade.id,
                    unlock_level=grade.unlock_level,
                )
                place.warn("locked-drop", message, entry.drops_column)
    for skill in skills:
        if MONSTER_ONLY in skill.sources and skill.skill.id not in used:
            skill.place.warn("unused-skill", Message("No monster uses this monster skill."))


def check_monster_mechanics(monsters: Sequence[MonsterEntry], world: World) -> None:
    for entry in monsters:
        if (mechanic := entry.species.mechanic) is None:
            continue
        for id_ in mechanic.sign_skills:
            if id_ not in world.catalogue.skills:
                message = Message("There is no {what} {id}.", what=_SKILL, id=id_)
                entry.place.warn("unknown-word", message, "mechanic_signs")
        is_asked = mechanic.answering_keywords or mechanic.answering_roles
        if is_asked and not is_answered(world, mechanic):
            message = Message("No card that a player can have answers it.")
            entry.place.warn("no-answer", message, "answers")


def check_dungeons(dungeons: Iterable[tuple[Place, Dungeon]], world: World) -> None:
    themes, hero, scaling = world.themes, world.hero, world.scaling
    for place, dungeon in dungeons:
        if dungeon.theme and dungeon.theme not in themes:
            hint = suggestion(dungeon.theme, themes)
            place.error(
                "dangling-id",
                Message("There is no theme {theme}.{hint}", theme=quote(dungeon.theme), hint=hint),
                "theme",
            )
        deepest = dungeon.depths[-1] if dungeon.scales else 0
        if world.economy.clear_opens:
            if scaling.rows and deepest > scaling.top_level:
                message = Message(
                    "The scaling table ends at level {top}, so depth {depth} is no harder and "
                    "pays no more.",
                    top=scaling.top_level,
                    depth=deepest,
                )
                place.warn("odd-number", message, "depths")
        elif hero.rows and deepest > hero.top_level:
            message = Message(
                "No hero reaches level {depth}; has the list become a date?", depth=deepest
            )
            place.warn("odd-number", message, "depths")


def check_inhabited(
    dungeons: Iterable[tuple[Place, Dungeon]], monsters: Sequence[MonsterEntry]
) -> None:
    inhabited = {id_ for entry in monsters for id_ in entry.species.dungeons}
    for place, dungeon in dungeons:
        if dungeon.id not in inhabited:
            place.warn("empty-dungeon", Message("No monster lives here, so it cannot be entered."))


def check_strays(strays: Mapping[str, str], findings: Findings) -> None:
    for label, name in strays.items():
        message = Message(
            "It is no table of a pack, so it is not read.{hint}", hint=TABLES.suggest(name)
        )
        if TABLES.get(name):
            message = Message("This kind of file is not read; save it as CSV or XLSX.")
        Place(findings, label, {}).warn("unknown-table", message)


class Owner(NamedTuple):
    """The table that answers for another's rows: that one itself, unless it is borrowed."""

    place: Place
    borrows: bool


def check_reach(
    combos: Sequence[ComboEntry],
    skills: Sequence[SkillEntry],
    themes: Mapping[str, Theme],
    rules: Rules,
    owner: Owner,
) -> None:
    carried = {name for entry in skills for name in entry.skill.keywords}
    # A theme's rows apply states just as a passive's would.
    rows = tuple(row for theme in themes.values() for row in theme.triggers)
    of_themes = Skill(entities.BASIC_ATTACK, Name("", ""), entities.PASSIVE, "", triggers=rows)
    applied = applied_states(rules, [of_themes, *(entry.skill for entry in skills)])
    idle = [
        entry
        for entry in combos
        if entry.opener not in applied or not any(c.follower in carried for c in entry.combos)
    ]
    # Only a pack that triggers nearly all of the borrowed combos is trying to use every one.
    if owner.borrows and len(idle) > len(combos) * _FEW:
        return
    for entry in idle:
        title = f"{entry.opener} → {entry.follower or '*'}"
        message = Message("No skill of the pack can trigger {title}.", title=title)
        (owner.place if owner.borrows else entry.place).warn("unreachable-combo", message)


def check_promotions(world: World, owner: Owner) -> None:
    promotion = world.unreachable_promotion()
    if promotion is None:
        return
    message = Message(
        "Hero grade {grade} needs depth {level} cleared, and no dungeon goes that deep.{hint}",
        grade=promotion.hero_grade,
        level=promotion.dungeon_level,
        hint=_BORROWED_PROMOTIONS if owner.borrows else "",
    )
    owner.place.warn("unreachable-promotion", message)


def check_combos(combos: Iterable[ComboEntry], rules: Rules) -> None:
    for entry in combos:
        if entry.combos:
            _check_stacks(
                entry.place,
                rules.vocabulary.keyword_by_name[entry.opener],
                entry.combos[0].min_stacks,
                rules,
            )
