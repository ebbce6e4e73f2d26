import csv
import io
import json
from collections import Counter
from contextlib import nullcontext

import pytest

from chronodeck import Battle, InputError, Monster, Stats, load_pack
from chronodeck.api.packs import tables_of
from chronodeck.content.cuhabot import actives, passives
from chronodeck.content.stamps import _first_digest

HERO = Stats(attack=1000, hp=10_000)
HIT = {"tag": "attack", "ad_ratio": 1.0}


def c(tag, **fields):
    return {"tag": tag, **fields}


@pytest.fixture
def fight(write_pack):
    """Each side holds ten of one skill, or nine and a passive. Grade S changes nothing."""

    def play(own=(), theirs=(), passive=(), keywords="", turns=1, hp=None, foes=1, foe_hp=50_000):
        idle = [c("heal", percent=0)]
        table = io.StringIO()
        rows = csv.writer(table)
        rows.writerow(
            [
                "ID",
                "이름",
                "타입",
                "카테고리",
                "속성",
                "등급",
                "키워드",
                "config",
                "플레이어_획득가능",
            ]
        )
        for id_, components in enumerate([own or idle, theirs or idle, passive or idle], 1):
            config = json.dumps({"components": components})
            rows.writerow(
                [
                    id_,
                    f"s{id_}",
                    "active",
                    "debuff",
                    "없음",
                    "S",
                    keywords * (id_ == 1),
                    config,
                    "N",
                ]
            )
        monsters = 'ID,이름,HP,Attack,skill_ids\n1,small,100,1,"[0]"\n'
        pack = load_pack(
            write_pack(skills=table.getvalue(), monsters=monsters, density="keyword,count\n")
        )
        assert not [f for f in tables_of(pack).findings if f.kind == "unsupported"]
        foe = Monster("foe", Stats(attack=1000, hp=foe_hp), [2] * 9 + [3 if passive else 2])
        battle = Battle(pack.deck("1x10"), [foe] * foes, hero=HERO, hp=hp, steady=True, seed=1)
        for _ in range(turns):
            battle.step()
        return battle

    return play


def amounts(battle, kind="damage", target=0):
    return [
        event.amount for event in battle.events if event.kind == kind and event.target == target
    ]


def states(fighter):
    return [(state.keyword, state.stacks, state.turns) for state in fighter.states]


def test_attack(fight):
    assert amounts(fight([c("attack", ap_ratio=0.6, hit_count=2, is_physical=False)])) == [600, 600]
    assert amounts(fight([c("attack", damage_type="max_hp_percent", value=0.2)])) == [10_000]
    assert amounts(fight([c("attack", target="all")], foes=2), target=1) == [1000]


def test_status_and_a_keyword_with_no_numbers(fight):
    burn = c("status", type="burn", duration=4, stacks=2)
    battle = fight([burn], keywords="화상/둔화/셋업")
    assert states(battle.monsters[0]) == [("burn", 2, 4), ("slow", 1, 3)]


def test_buff_and_debuff_in_both_forms(fight):
    assert amounts(fight([HIT, c("buff", attack=0.5)], turns=2)) == [1000, 1500]
    guard = c("buff", stat="damage_reduction", value=0.4, target="self")
    assert amounts(fight([guard], [HIT]), target="hero") == [600]
    assert amounts(fight([c("debuff", attack=-0.3)], [HIT]), target="hero") == [700]
    assert amounts(fight([c("debuff", speed=-1.0)], [HIT], turns=3), target="hero") == []


def test_heal_shield_and_both_lifesteals(fight):
    assert amounts(fight([c("heal", heal_percent=0.2)]), "heal", "hero") == [2000]
    assert fight([c("shield", percent=0.07, duration=2)], [HIT]).hero.hp == 9700
    assert amounts(fight([c("lifesteal", ap_ratio=2.0, lifesteal=0.3)]), "heal", "hero") == [600]
    following = fight([HIT, c("lifesteal", ratio=0.4)], keywords="흡혈")
    assert (amounts(following), amounts(following, "heal", "hero")) == ([1000], [400])


def test_cleanse_strips_an_enemys_buffs(fight):
    battle = fight([c("cleanse", target="enemy", count=1)], [c("buff", attack=0.1)], turns=2)
    assert [event.stacks for event in battle.events if event.kind == "state"] == [1, 0, 1]


def test_consume_replaces_the_default_blast_of_combust(fight):
    burn = c("status", type="burn", stacks=3)
    battle = fight(
        [c("consume", consume_type="burn", ap_ratio=0.8), burn], keywords="연소", turns=2
    )
    assert [e.amount for e in battle.events if getattr(e, "cause", "") == "blast"] == [2400]


def test_combo_gives_its_number_once_and_applies_its_status(fight):
    combo = c(
        "combo",
        prerequisite="erode",
        min_stacks=2,
        ad_ratio=2.0,
        damage_multiplier=2.0,
        consume_stacks=True,
        apply_status={"type": "stun", "duration": 2},
    )
    battle = fight([combo, c("status", type="erode")], turns=3)
    assert (amounts(battle), states(battle.monsters[0])) == (
        [2000],
        [("stun", 1, 2), ("erode", 1, 3)],
    )


def test_summon_dot_self_damage_revive_and_self_destruct(fight):
    assert len(fight(theirs=[c("summon", monster_ids=[1], count=2)]).monsters) == 3
    assert fight(theirs=[c("summon", summon_type="player_shadow")]).monsters[1].max_hp == 10_000
    assert amounts(fight(theirs=[c("dot", ap_ratio=0.4, duration=4)], turns=2), target="hero") == [
        400
    ]
    assert fight(theirs=[c("self_damage", hp_cost=0.9)], turns=3).monsters[0].hp == 1
    raiser = [c("revive", target="ally", hp_percent=0.5)]
    assert fight([HIT], raiser, foes=2, foe_hp=800).monsters[0].hp == 400
    bomb = fight(theirs=[c("self_destruct", charge_turns=2, ap_ratio=4.0, target="all")], turns=3)
    assert (bomb.hero.hp, bomb.winner) == (6000, "hero")


def test_monsters_passives(fight):
    def taken(*passive, **options):
        return amounts(fight([HIT], [HIT], passive, **options), target="hero")

    assert taken(c("passive_buff", attack_percent=0.2)) == [1200]
    enrage = c("conditional_passive", hp_threshold=0.5, attack_percent=0.5)
    assert taken(enrage, turns=2, foe_hp=3000) == [1000, 1500]
    assert amounts(fight(passive=[c("passive_regen", percent=0.02)]), "heal") == [1000]
    aura = c("passive_aura_debuff", target="enemies", attack_percent=-0.1)
    assert amounts(fight([HIT], passive=[aura])) == [900]
    tough = [c("passive_debuff_reduction", reduction_percent=0.5)]
    slowed = fight([c("status", type="slow", duration=4)], [HIT], tough)
    assert states(slowed.monsters[0]) == [("slow", 1, 2)]
    risen = fight([HIT], passive=[c("passive_revive", hp_percent=0.5, max_uses=1)], foe_hp=800)
    assert risen.monsters[0].hp == 400
    split = fight([HIT], passive=[c("on_death_summon", monster_ids=[1], count=2)], foe_hp=800)
    assert [monster.hp for monster in split.monsters] == [0, 100, 100]


def test_a_taunted_monster_only_strikes(fight):
    nuke = [c("attack", ad_ratio=3.0)]
    assert amounts(fight([c("debuff", stat="taunt", duration=2)], nuke), target="hero") == [1000]
    assert amounts(fight([], nuke), target="hero") == [3000]


def test_a_charmed_monster_loses_its_turn_and_hurts_its_side(fight):
    battle = fight([c("status", type="charm", duration=2)], [HIT], foes=2)
    assert [amounts(battle, target=each) for each in ("hero", 0, 1)] == [[1000], [300], [300]]


def test_reversals_turn_buffs_into_cuts_and_debuffs_into_boosts(fight):
    own = [c("buff", attack=0.5), c("shield", percent=0.5)]
    slow = c("status", type="slow")

    def hero_after(stat):
        hero = fight(own, [slow, c("debuff", stat=stat)]).hero
        return {(keyword, stacks) for keyword, stacks, _ in states(hero)}

    assert hero_after("buff_reverse") == {("slow", 1), ("reversal", 1), ("soured", 2)}
    assert hero_after("effect_reverse") == {("sweetened", 1), ("soured", 2)}


def test_a_reshuffle_leaves_one_trade_of_stats(fight):
    battle = fight([], [c("debuff", stat="random_redistribute")], turns=2)
    assert [keyword for keyword, _, _ in states(battle.hero)] == ["reckless"]


@pytest.mark.parametrize(
    ("keywords", "breakable", "is_hurt"),
    [("중독/저주", True, True), ("중독", True, False), ("중독/저주", False, False)],
)
def test_a_combo_breaks_breakable_invincibility(fight, keywords, breakable, is_hurt):
    guard = c("buff", stat="invincible", duration=10, breakable=breakable)
    battle = fight([HIT], [guard], keywords=keywords, turns=1)
    hp = battle.monsters[0].hp
    battle.step()  # once it is broken, the poison ticks before the monster can guard again
    assert (battle.monsters[0].hp < hp) == is_hurt


@pytest.mark.parametrize(("skill", "goes_on"), [(1, True), (2, False)])
def test_a_battle_saved_before_taunts_acted_goes_on_only_if_it_has_none(write_pack, skill, goes_on):
    configs = (
        json.dumps({"components": each}).replace('"', '""')
        for each in ([HIT], [HIT, c("debuff", stat="taunt")])
    )
    rows = "".join(f'{id_},s{id_},"{config}"\n' for id_, config in enumerate(configs, 1))
    pack = load_pack(write_pack(skills="ID,이름,config\n" + rows))
    saved = json.loads(Battle(pack.deck(f"{skill}x10"), "dummy", seed=1).to_json())
    text = json.dumps(saved | {"rules": 1, "fingerprint": _first_digest(tables_of(pack))})
    with nullcontext() if goes_on else pytest.raises(InputError, match="another version"):
        assert Battle.from_json(pack, text).turn == 0


def test_there_is_a_reader_for_each_of_the_22_tags():
    assert len(actives.READERS | passives.READERS) == 22


def test_the_field_data_loads_whole_with_no_error(field):
    world = field.world
    assert (len(world.books), len(world.species), len(world.dungeons)) == (647, 127, 31)
    assert field.findings.errors() == []
    assert [f.id for f in field.findings if f.kind == "unsupported"] == []


@pytest.mark.parametrize(
    ("kind", "count", "ids"),
    [
        ("area-label", range(30, 41), {1004, 1105}),
        ("duplicate-name", [13], {9223}),
        ("empty-buff", [3], {1104, 1304, 8701}),
        ("impossible-stacks", range(2, 10), {8707}),
        ("missing-keyword", [6, 7], {8201, 8202}),
        ("unused-skill", [65], {9001}),
        ("locked-drop", [65], {122}),
        ("short-name", [10], {66}),
        ("unreachable-combo", [4], set()),
    ],
)
def test_check_finds_each_kind_of_fault_in_the_field_data(field, kind, count, ids):
    assert Counter(finding.kind for finding in field.findings)[kind] in count
    assert ids <= {finding.id for finding in field.findings if finding.kind == kind}


def test_monsters_elements_and_phases_are_read_from_their_loose_spellings(field):
    monsters = field.catalogue.monsters
    fire, ice, lightning, holy, dark = map(
        field.words.element, ("fire", "ice", "lightning", "holy", "dark")
    )
    assert [monsters[id_].elements for id_ in (1, 14, 120)] == [(), (ice,), (holy, dark, fire)]
    assert (fire, lightning) in {monster.elements for monster in monsters.values()}
    assert [phase.threshold for phase in monsters[119].phases] == [0.7, 0.4, 0.1]
