"""The 140 rows of the skill system. Each is an observation, with the value that the design gives.

The values are worked out by hand from the design's numbers and the keywords' defaults; nothing
here reads a table. Chances are percentages measured with real dice.
"""

from tests.bench import (
    JAB,
    MEND,
    WAIT,
    aid,
    buffed_foe,
    foe,
    hexing_foe,
    hit,
    opening,
    passive,
    row,
    ultimate,
)

ROWS = {}


def spec_row(table, *key, gives):
    def register(observe):
        ROWS[(table, *key)] = (observe, gives)

    return register


def combo(opener, follower, gives, observe):
    spec_row("combos", opener, follower, gives=gives)(observe)


def tier(keyword, count, gives, observe):
    """`observe` gets a bench whose every deck holds `count` cards of the keyword."""
    spec_row("tiers", keyword, count, gives=gives)(lambda b: observe(_Dense(b, {keyword: count})))


def synergy(name, gives, observe):
    spec_row("synergies", name, gives=gives)(observe)


def transcendence(keyword, gives, observe):
    """`observe` gets a maker of that keyword's skill at proficiency 6, whose hits gain 20%."""

    def master(**cells):
        return hit(keyword, level=6, **cells)

    spec_row("transcendences", keyword, gives=gives)(lambda b: observe(b, master))


class _Dense:
    def __init__(self, bench, dense):
        self._bench, self._dense = bench, dense

    def __getattr__(self, name):
        return lambda *order, **options: getattr(self._bench, name)(
            *order, dense=self._dense, **options
        )


def see(log, *readings):
    return tuple(read(log) for read in readings)


def sure(keyword, **cells):
    return hit(keyword, chance=100, **cells)


def crowd(count, **stats):
    return [foe(**stats) for _ in range(count)]


def critical(log):
    return log.of("damage", cause="hit")[-1].critical


ARMOURED = [foe(defence=1000)]
STRIKER = [foe(JAB)]
RALLY = row("debuff", buff="attack +50%", duration=3)
FIRE, ICE, LIGHTNING, HOLY, DARK = (
    hit(element=e) for e in ("fire", "ice", "lightning", "holy", "dark")
)
BOLT = hit("shock", element="lightning")
UNDEAD = [foe(undead=True)]
ONE_WEAK = [foe(hp=500), foe()]

# fmt: off

# Attack combos.
combo("erode", "freeze", (80, 2), lambda b: (b.chance("freeze", hit("erode"), hit("freeze")), b.cast(hit("erode"), hit("freeze")).turns("freeze")))
combo("erode", "shock", (2000, [1000] * 3), lambda b: see(b.cast(hit("erode"), BOLT, foes=crowd(5)), lambda x: x.hits[-1], lambda x: x.arcs))
combo("erode", "submerge", (100, 2), lambda b: (b.chance("submerge", hit("erode"), hit("submerge")), b.cast(hit("erode", stacks=2), hit("submerge")).stacks("erode")))
combo("submerge", "shock", (3000, [1500] * 4), lambda b: see(b.cast(hit("submerge"), BOLT, foes=crowd(5)), lambda x: x.hits[-1], lambda x: x.arcs))
combo("submerge", "freeze", (100, 3), lambda b: (b.chance("freeze", sure("submerge"), hit("freeze")), b.cast(hit("submerge"), hit("freeze")).turns("freeze")))
combo("slow", "freeze", (60, 0), lambda b: (b.chance("freeze", sure("slow"), hit("freeze")), b.cast(hit("slow"), hit("freeze")).stacks("slow")))
combo("freeze", "stun", (4000, 0), lambda b: see(b.cast(hit("freeze", duration=3), hit("stun")), lambda x: x.hits[-1], lambda x: x.stacks("freeze")))
combo("freeze", "shatter", (5000, 0, [150], -0.3), lambda b: see(b.cast(hit("freeze", duration=3), hit("shatter")), lambda x: x.hits[-1], lambda x: x.stacks("freeze"), lambda x: x.ticks, lambda x: x.stat("healing")))
combo("stun", "bleed", (4, 0), lambda b: see(b.cast(hit("stun", duration=3), hit("bleed")), lambda x: x.stacks("bleed"), lambda x: x.stacks("stun")))
combo("stun", "shatter", [500, 3000], lambda b: b.cast(hit("stun"), hit("shatter"), foes=ARMOURED).hits)
combo("bleed", "poison", (3, 3), lambda b: see(b.cast(hit("bleed", stacks=3), hit("poison")), lambda x: x.stacks("poison"), lambda x: x.stacks("bleed")))
combo("combo", "stun", (30, 100), lambda b: tuple(b.chance("stun", hit("combo", hits=n), hit("stun")) for n in (4, 5)))
combo("poison", "curse", (600, -0.6), lambda b: see(b.cast(hit("poison"), hit("curse"), foes=ARMOURED), lambda x: x.defence, lambda x: x.stat("healing")))
combo("curse", "lifesteal", [400], lambda b: b.cast(hit("curse"), hit("lifesteal")).heals)
combo("lifesteal", "infect", 2, lambda b: b.cast(hit("burn", stacks=4), hit("lifesteal"), hit("infect"), foes=crowd(2)).stacks("burn", 1))
combo("burn", "incinerate", 5 - 3, lambda b: b.cast(hit("burn", stacks=2), hit("incinerate"), foes=[buffed_foe(5)]).foe_buffs)
combo("incinerate", "combust", ([6000], 0), lambda b: see(b.cast(hit("burn", stacks=3), hit("incinerate"), hit("combust")), lambda x: x.blasts, lambda x: x.stacks("burn")))
combo("shock", "paralyze", (100, 3), lambda b: (b.chance("paralyze", sure("shock"), hit("paralyze")), b.cast(hit("shock"), hit("paralyze")).turns("paralyze")))
combo("paralyze", "overload", ([5000 + 3 * 500], 0, 0, 0.25), lambda b: see(b.cast(hit("shock", stacks=2), hit("paralyze"), hit("overload")), lambda x: x.blasts, lambda x: x.stacks("shock"), lambda x: x.stacks("paralyze"), lambda x: x.stat("lightning.taken")))
combo("mark", "*", (80, 1800), lambda b: (b.chance("freeze", hit("mark"), hit("freeze")), b.cast(hit("mark"), hit("freeze")).hits[-1]))

# Support combos.
combo("regen", "shield", 1500 + 300, lambda b: b.cast(aid("regen"), aid("shield"), WAIT).shield)
combo("shield", "regen", [450], lambda b: b.cast(aid("shield"), aid("regen"), WAIT).heals)
combo("shield", "reflux", ([1600], 1800), lambda b: see(b.cast(RALLY, aid("shield"), aid("reflux"), JAB), lambda x: x.hits, lambda x: x.shield))
combo("reflux", "regen", (3, [1170]), lambda b: see(b.cast(aid("reflux"), aid("regen"), WAIT), lambda x: x.stacks("regen"), lambda x: x.heals))
combo("bless", "purify", [500], lambda b: b.cast(aid("bless"), aid("purify"), foes=[hexing_foe(2)]).heals)
combo("bless", "resonance", ([1200], 3), lambda b: see(b.cast(aid("bless"), aid("resonance"), JAB), lambda x: x.hits, lambda x: x.turns("resonance")))
combo("purify", "bless", ([1130], 5), lambda b: see(b.cast(aid("purify"), aid("bless"), JAB), lambda x: x.hits, lambda x: x.turns("bless")))
combo("purify", "ward", (2, 5), lambda b: see(b.cast(aid("purify"), aid("ward")), lambda x: x.stacks("ward"), lambda x: x.turns("ward")))
combo("ward", "bless", [1150], lambda b: b.cast(aid("ward"), aid("bless"), JAB).hits)
combo("resonance", "*", (2250, 5), lambda b: see(b.cast(aid("resonance"), aid("shield")), lambda x: x.shield, lambda x: x.turns("shield")))

# Element tiers.
tier("fire", 3, [1100], lambda b: b.cast(FIRE).hits)
tier("fire", 5, ([1200], 4), lambda b: see(b.cast(hit("burn", element="fire")), lambda x: x.hits, lambda x: x.turns("burn")))
tier("fire", 7, ([1350], 80), lambda b: (b.cast(FIRE).hits, b.chance("burn", hit("burn", element="fire"))))
tier("fire", 10, (100, [1350], [300]), lambda b: (b.chance("burn", FIRE), b.cast(FIRE).hits, b.cast(FIRE).ticks))
tier("ice", 3, [1100], lambda b: b.cast(ICE).hits)
tier("ice", 5, ([1200], 40), lambda b: (b.cast(ICE).hits, b.chance("freeze", hit("freeze", element="ice"))))
tier("ice", 7, ([1350], (30 + 10) * 2), lambda b: (b.cast(ICE).hits, b.chance("freeze", hit("freeze", element="ice"))))
tier("ice", 10, (100, 50), lambda b: (b.chance("slow", ICE), b.chance("freeze", ICE)))
tier("lightning", 3, [1100], lambda b: b.cast(LIGHTNING).hits)
tier("lightning", 5, [600, 600], lambda b: b.cast(BOLT, LIGHTNING, foes=crowd(4)).arcs)
tier("lightning", 7, ([1350], 60), lambda b: (b.cast(LIGHTNING).hits, b.chance("paralyze", hit("paralyze", element="lightning"))))
tier("lightning", 10, ([675, 675], 60), lambda b: (b.cast(LIGHTNING, foes=crowd(4)).arcs, b.chance("paralyze", hit("paralyze", element="lightning"))))
tier("water", 3, [1150], lambda b: b.cast(MEND).heals)
tier("water", 5, [300, 1250], lambda b: b.cast(MEND).heals)
tier("water", 7, (1400, [700]), lambda b: see(b.cast(MEND, foes=[foe(FIRE)]), lambda x: x.heals[-1], lambda x: x.taken))
tier("water", 10, [1000, 3000], lambda b: b.cast(row("debuff", element="water", heal_percent=15)).heals)
tier("holy", 3, [1150], lambda b: b.cast(MEND).heals)
tier("holy", 5, ([1200], [1500]), lambda b: (b.cast(HOLY).hits, b.cast(HOLY, foes=UNDEAD).hits))
tier("holy", 7, ([1350], 50), lambda b: (b.cast(MEND).heals, b.rate(lambda x: x.hero_debuffs, WAIT, foes=[hexing_foe(1)])))
tier("holy", 10, (0, [1200 * 2]), lambda b: (b.cast(HOLY, foes=[hexing_foe(3)]).hero_debuffs, b.cast(HOLY, foes=UNDEAD).hits))
tier("dark", 3, [50], lambda b: b.cast(JAB).heals)
tier("dark", 5, ([150], 4), lambda b: see(b.cast(hit("curse")), lambda x: x.heals, lambda x: x.turns("curse")))
tier("dark", 7, [250, 1000], lambda b: b.cast(JAB, foes=ONE_WEAK).heals)
tier("dark", 10, (400, [1050]), lambda b: see(b.cast(DARK, DARK, foes=ONE_WEAK), lambda x: x.heals[0], lambda x: x.damage("hit", 1)))

# Effect tiers.
tier("erode", 3, 800, lambda b: b.cast(hit("erode", stacks=2), foes=ARMOURED).defence)
tier("erode", 5, (600, 0), lambda b: tuple(b.cast(hit("erode", stacks=n), foes=ARMOURED).defence for n in (4, 5)))
tier("submerge", 3, 4, lambda b: b.cast(hit("submerge")).turns("submerge"))
tier("submerge", 5, 3000, lambda b: b.cast(hit("submerge"), LIGHTNING).hits[-1])
tier("slow", 3, 4, lambda b: b.cast(hit("slow")).turns("slow"))
tier("slow", 5, 0, lambda b: b.rate(lambda x: x.of("miss"), aid("slow", chance=100), JAB, foes=[foe(evasion=0.5)]))
tier("freeze", 3, 40, lambda b: b.chance("freeze", hit("freeze")))
tier("freeze", 5, 2, lambda b: b.cast(hit("freeze")).turns("freeze"))
tier("stun", 3, 40, lambda b: b.chance("stun", hit("stun")))
tier("stun", 5, (1, 1), lambda b: see(b.cast(hit("stun"), WAIT), lambda x: x.stacks("slow"), lambda x: x.turns("slow")))
tier("bleed", 3, [115], lambda b: b.cast(hit("bleed")).ticks)
tier("bleed", 5, 10, lambda b: b.cast(hit("bleed", stacks=20)).stacks("bleed"))
tier("combo", 3, 4, lambda b: b.cast(hit("combo")).turns("combo"))
tier("combo", 5, 1250, lambda b: b.cast(hit("combo", hits=5), hit("stun", element="holy")).hits[-1])
tier("shatter", 3, 6000, lambda b: b.cast(hit("freeze"), hit("shatter")).hits[-1])
tier("shatter", 5, 500, lambda b: b.cast(hit("freeze"), hit("shatter"), *[WAIT] * 9, foes=ARMOURED).defence)
tier("poison", 3, [1150], lambda b: b.cast(hit("poison")).ticks)
tier("poison", 5, -0.15, lambda b: b.cast(hit("poison", stacks=3)).stat("healing"))
tier("curse", 3, (780, -0.33), lambda b: see(b.cast(hit("curse"), foes=ARMOURED), lambda x: x.defence, lambda x: x.stat("healing")))
tier("curse", 5, 2, lambda b: b.cast(hit("curse"), foes=[foe(RALLY)]).turns("boost", 0))
tier("lifesteal", 3, [250], lambda b: b.cast(hit("lifesteal")).heals)
tier("lifesteal", 5, [350], lambda b: b.cast(hit("lifesteal")).heals)
tier("infect", 3, [1, 1, 0], lambda b: (lambda x: [x.stacks("infect", n) for n in (1, 2, 3)])(b.cast(hit("infect"), JAB, foes=[foe(hp=1500), *crowd(3)])))
tier("infect", 5, 4, lambda b: b.cast(hit("infect"), hit("erode", stacks=4), JAB, foes=[foe(hp=2500), foe()]).stacks("erode", 1))
tier("burn", 3, [345], lambda b: b.cast(hit("burn", stacks=2)).ticks)
tier("burn", 5, 8, lambda b: b.cast(hit("burn", stacks=20)).stacks("burn"))
tier("incinerate", 3, 5 - 2, lambda b: b.cast(hit("incinerate"), foes=[buffed_foe(5)]).foe_buffs)
tier("incinerate", 5, [1400], lambda b: b.cast(hit("incinerate"), foes=[buffed_foe(5)]).hits)
tier("combust", 3, [1200], lambda b: b.cast(hit("burn", stacks=2), hit("combust")).blasts)
tier("combust", 5, 1, lambda b: b.cast(hit("burn", stacks=4), hit("combust")).stacks("burn"))
tier("shock", 3, [500, 500], lambda b: b.cast(hit("shock"), JAB, foes=crowd(4)).arcs)
tier("shock", 5, [1000, 1000], lambda b: b.cast(hit("shock"), JAB, foes=crowd(4)).arcs)
tier("paralyze", 3, 40, lambda b: b.chance("paralyze", hit("paralyze")))
tier("paralyze", 5, 3, lambda b: b.cast(hit("paralyze")).turns("paralyze"))
tier("overload", 3, [[1000], [1000], []], lambda b: (lambda x: [x.damage("blast", n) for n in range(3)])(b.cast(hit("shock", stacks=2), hit("overload"), foes=crowd(3))))
tier("overload", 5, [1300], lambda b: b.cast(hit("shock", stacks=2), hit("overload")).blasts)
tier("mark", 3, 1250, lambda b: b.cast(hit("mark"), JAB).hits[-1])
tier("mark", 5, 5 + 15, lambda b: b.rate(critical, hit("mark"), JAB))
tier("regen", 3, [360], lambda b: b.cast(aid("regen"), WAIT).heals)
tier("regen", 5, [900], lambda b: b.cast(aid("regen", stacks=5), foes=STRIKER).taken)
tier("shield", 3, 1800, lambda b: b.cast(aid("shield")).shield)
tier("shield", 5, 600, lambda b: b.cast(MEND, hp=9600).shield)
tier("reflux", 3, [1575], lambda b: b.cast(RALLY, aid("reflux"), JAB).hits)
tier("reflux", 5, [500], lambda b: b.cast(aid("reflux")).heals)
tier("bless", 3, [1110], lambda b: b.cast(aid("bless"), JAB).hits)
tier("bless", 5, 5, lambda b: b.cast(aid("bless")).turns("bless"))
tier("purify", 3, 4 - 2, lambda b: b.cast(aid("purify"), foes=[hexing_foe(4)]).hero_debuffs)
tier("purify", 5, [600], lambda b: b.cast(aid("purify"), foes=[hexing_foe(4)]).heals)
tier("ward", 3, 2, lambda b: b.cast(aid("ward")).stacks("ward"))
tier("ward", 5, 0, lambda b: b.cast(aid("ward"), WAIT, foes=[foe(opening(status="blind", duration=9), hit("slow"))], seed=1).stacks("blind", "hero"))
tier("resonance", 3, 3, lambda b: b.cast(aid("resonance")).turns("resonance"))
tier("resonance", 5, [2500], lambda b: b.cast(RALLY, aid("resonance"), JAB).hits)

# Synergies.
synergy("elemental_harmony", [1150], lambda b: b.cast(FIRE, dense={"fire": 2, "ice": 2, "lightning": 2, "water": 2}).hits)
synergy("light_and_dark", ([1250], [216]), lambda b: see(b.cast(JAB, dense={"holy": 4, "dark": 4}), lambda x: x.hits, lambda x: x.heals))  # 1250 × (10% + dark's 5%) × holy's 1.15
synergy("glass_cannon", ([1400], [1200]), lambda b: see(b.cast(hit(), deck=[hit()] * 8, foes=STRIKER), lambda x: x.hits, lambda x: x.taken))
synergy("iron_wall", ([700], [750]), lambda b: see(b.cast(JAB, deck=[row("heal")] * 3 + [row("buff")] * 4, foes=STRIKER), lambda x: x.hits, lambda x: x.taken))
synergy("berserker", ([1150], [1300]), lambda b: tuple(b.cast(JAB, deck=[hit()] * 4 + [hit("lifesteal")], hp=hp).hits for hp in (5001, 5000)))
synergy("survivor", ([1200], [850]), lambda b: see(b.cast(MEND, deck=[row("heal")] * 4, foes=STRIKER), lambda x: x.heals, lambda x: x.taken))
synergy("status_master", (75, 4), lambda b: (lambda deck: (b.chance("burn", hit("burn"), deck=deck), b.cast(hit("burn"), deck=deck).turns("burn")))([passive(keywords="ward/slow")]))
synergy("ultimate_focus", [6000], lambda b: b.cast(ultimate(), deck=[ultimate()] * 2).hits)

# Transcendences. A skill that is sure to land also gains 2 turns at this level.
transcendence("erode", (2, 7), lambda b, s: tuple(b.cast(s(stacks=n)).stacks("erode") for n in (1, 20)))
transcendence("submerge", [1, 1, 0], lambda b, s: (lambda x: [x.stacks("submerge", n) for n in range(3)])(b.cast(s(), foes=crowd(3))))
transcendence("slow", 30 + 30 + 20, lambda b, s: b.chance("freeze", s(chance=100), hit("freeze")))
transcendence("freeze", (2, 1), lambda b, s: see(b.cast(s(), WAIT, WAIT), lambda x: x.turns("freeze"), lambda x: x.stacks("slow")))
transcendence("stun", [800, 1000], lambda b, s: b.cast(s(), WAIT, WAIT, foes=STRIKER).taken)
transcendence("bleed", ([900], [2000]), lambda b, s: tuple(b.cast(s(stacks=n)).ticks for n in (9, 20)))
transcendence("combo", 3 + 2 + 2, lambda b, s: b.cast(s()).turns("combo"))
transcendence("shatter", ([1625], 850), lambda b, s: (b.cast(s()).hits, b.cast(hit("stun"), s(), foes=ARMOURED).defence))  # bare: 1300 × 1.25
transcendence("poison", ([1300], -0.1), lambda b, s: see(b.cast(s()), lambda x: x.ticks, lambda x: x.stat("healing")))
transcendence("curse", (760, 0.35), lambda b, s: see(b.cast(s(), foes=[foe(RALLY, defence=1000)]), lambda x: x.defence, lambda x: x.stat("attack")))
transcendence("lifesteal", [390, 500], lambda b, s: b.cast(s(), foes=ONE_WEAK).heals)
transcendence("infect", [4, 4, 0], lambda b, s: (lambda x: [x.stacks("erode", n) for n in (1, 2, 3)])(b.cast(s(), hit("erode", stacks=4), JAB, foes=[foe(hp=2500), *crowd(3)])))
transcendence("burn", (2, [345]), lambda b, s: see(b.cast(s()), lambda x: x.stacks("burn"), lambda x: x.ticks))
transcendence("incinerate", [1625], lambda b, s: b.cast(s(), foes=[buffed_foe(3)]).hits)
transcendence("combust", 2, lambda b, s: b.cast(hit("burn"), s(), foes=crowd(2)).stacks("burn", 1))
transcendence("shock", [1000, 1000], lambda b, s: b.cast(s(), JAB, foes=crowd(4)).arcs)
transcendence("paralyze", (3, 1150), lambda b, s: see(b.cast(s(), JAB), lambda x: x.turns("paralyze"), lambda x: x.hits[-1]))
transcendence("overload", ([1300], [1300]), lambda b, s: see(b.cast(hit("shock", stacks=2), s(), foes=crowd(2)), lambda x: x.blasts, lambda x: x.damage("blast", 1)))
transcendence("mark", (1300, 5 + 10), lambda b, s: (b.cast(s(), JAB).hits[-1], b.rate(critical, s(), JAB)))
transcendence("regen", ([375], [750]), lambda b, s: tuple(b.cast(s(), WAIT, hp=hp).heals for hp in (5001, 5000)))
transcendence("shield", (1875, 938), lambda b, s: (b.cast(s()).shield, b.cast(s(), foes=[foe(JAB, attack=1875)]).shield))
transcendence("reflux", 3 + 1, lambda b, s: b.cast(RALLY, s()).turns("boost"))
transcendence("bless", (1125, [300]), lambda b, s: see(b.cast(s(), JAB), lambda x: x.hits[-1], lambda x: x.heals))
transcendence("purify", (0, [2000]), lambda b, s: see(b.cast(s(), foes=[hexing_foe(4)]), lambda x: x.hero_debuffs, lambda x: x.heals))
transcendence("ward", (2, 0), lambda b, s: (b.cast(s()).stacks("ward"), b.cast(s(), WAIT, foes=[foe(opening(status="blind", duration=9), hit("slow"))], seed=1).stacks("blind", "hero")))
transcendence("resonance", (2 + 2 + 2, 2500), lambda b, s: see(b.cast(RALLY, s(), JAB), lambda x: x.turns("resonance"), lambda x: x.hits[-1]))
