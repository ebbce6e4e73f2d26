"""A workbench for rules. Skills are table rows, written where they are used.

Unless a test says otherwise, the hero has 1,000 attack and 10,000 HP, and faces one idle monster
of 100,000 HP with no defence, in steady mode.
"""

from dataclasses import dataclass, replace
from pathlib import Path

from chronodeck.battle.fight import Fight
from chronodeck.battle.listeners.recorder import Recorder
from chronodeck.battle.model.entities import Body, Monster, Name, Slot
from chronodeck.battle.model.rules import Catalogue
from chronodeck.battle.runtime.engine import Engine, Setup
from chronodeck.content.loader import load_pack
from chronodeck.content.readers.skill_table import read_skills
from chronodeck.tables.findings import Findings
from chronodeck.tables.rows import Table
from chronodeck.tables.sheets import Grid, Sheet

TRIALS = 3000
_ELEMENTS = load_pack().rules.vocabulary.element_names


def row(type, **cells):
    return {"type": type, **cells}


def hit(keywords="", **cells):
    return row("attack", keywords=keywords, **cells)


def aid(keywords="", **cells):
    """A support skill that deals nothing. As an attack, proficiency leaves its numbers alone."""
    return hit(keywords, damage_percent=0, **cells)


def passive(modifiers="", **cells):
    return row("passive", modifiers=modifiers, **cells)


def opening(**cells):
    """A monster's passive that fires before the first turn."""
    return passive(trigger="start", **cells)


def ultimate(**cells):
    return row("ultimate", **{"damage_percent": 500} | cells)


WAIT = row("debuff")
JAB = row("debuff", damage_percent=100)
MEND = row("debuff", heal_percent=10)


def foe(*bag, hp=100_000, attack=1000, defence=0, speed=10, evasion=0, element=None, **traits):
    """Its bag is filled with the last skill given, or waits if that is a passive."""
    filler = bag[-1] if bag and bag[-1]["type"] != "passive" else WAIT
    body = Body(float(attack), hp, float(defence), float(speed), float(evasion))
    own = (_ELEMENTS.index(element),) if element else ()
    return Monster(0, Name("", ""), body, elements=own, **traits), [*bag, *[filler] * 10][:10]


def buffed_foe(count, **stats):
    return foe(*(opening(buff=f"speed +{n + 1}%", duration=9) for n in range(count)), **stats)


def hexing_foe(count):
    return foe(*(opening(debuff=f"accuracy -{n + 1}%", duration=9) for n in range(count)))


class Log:
    def __init__(self, engine, events, fight=None):
        self._fight = fight  # its fighters keep their states only as long as it lives
        self.engine = engine
        self.events = events
        self.hero = engine.arena.hero
        self.foes = engine.arena.monsters
        self.keywords = engine.arena.rules.vocabulary.keyword_by_name

    def of(self, kind, **fields):
        return [
            event
            for event in self.events
            if event.kind == kind and all(getattr(event, k) == v for k, v in fields.items())
        ]

    def damage(self, cause, target=0):
        return [event.amount for event in self.of("damage", cause=cause, target=target)]

    @property
    def hits(self):
        return self.damage("hit")

    @property
    def ticks(self):
        return self.damage("tick")

    @property
    def blasts(self):
        return self.damage("blast")

    @property
    def arcs(self):
        return [event.amount for event in self.of("damage", cause="arc")]

    @property
    def taken(self):
        return self.damage("hit", "hero")

    @property
    def heals(self):
        return [event.amount for event in self.of("heal", target="hero")]

    @property
    def combos(self):
        return [(event.opener, event.follower, event.depth) for event in self.of("combo")]

    @property
    def fired(self):
        """For each of the hero's actions: whether a skill fired, and not a plain strike."""
        return [event.skill is not None for event in self.of("skill", actor="hero")]

    def acted(self, position=0):
        return [event.turn for event in self.of("skill", actor=position)]

    def fighter(self, keyword, target):
        if target is None:
            target = 0 if self.keywords[keyword].hostile else "hero"
        return target, self.hero if target == "hero" else self.foes[target]

    def stacks(self, keyword, target=None):
        return self.fighter(keyword, target)[1].stacks_of(self.keywords[keyword])

    def turns(self, keyword, target=None):
        """The turns that the state last had when it was laid or changed."""
        laid = self.of("state", keyword=keyword, target=self.fighter(keyword, target)[0])
        return next((event.turns for event in reversed(laid) if event.stacks), 0)

    @property
    def shield(self):
        state = self.hero.find(self.keywords["shield"])
        return state.pool if state else 0

    def stat(self, name, target=0):
        fighter = self.hero if target == "hero" else self.foes[target]
        return round(fighter.now[self.engine.arena.rules.vocabulary.quantity_by_name[name].slot], 6)

    @property
    def defence(self):
        return round(self.foes[0].defence(), 6)

    @property
    def foe_buffs(self):
        return self.foes[0].count_states(False)

    @property
    def hero_debuffs(self):
        return self.hero.count_states(True)


@dataclass
class Bench:
    rules: object
    words: object

    def without(self, **tables):
        return Bench(replace(self.rules, **tables), self.words)

    def setup(self, *order, deck=(), dense=None, foes=None, reserves=(), hp=0, **options):
        """The deck is the skills cast, `deck`, passives that make up `dense`, and waits."""
        cards = [*{repr(card): card for card in order if card not in deck}.values(), *deck]
        for keyword, count in (dense or {}).items():
            held = sum(
                keyword in (c.get("element"), *c.get("keywords", "").split("/")) for c in cards
            )
            cards += [passive(keywords=keyword)] * (count - held)
        assert len(cards) <= 10
        cards += [WAIT] * (10 - len(cards))
        foes = foes or [foe()]
        everyone = [*foes, *reserves]
        rows = {repr(card): card for card in [*cards, *(c for _, bag in everyone for c in bag)]}
        ids = {key: number for number, key in enumerate(rows, 1)}
        skills = self._read(list(rows.values()))
        monsters = [
            replace(monster, id=number, bag=tuple(ids[repr(card)] for card in bag))
            for number, (monster, bag) in enumerate(everyone, 1)
        ]
        setup = Setup(
            hero=options.pop("hero", Body(1000.0, 10_000, 0.0, 10.0, 0.0)),
            deck=tuple(Slot(skills[ids[repr(card)]], card.get("level", 1)) for card in cards),
            monsters=tuple(monsters[: len(foes)]),
            order=tuple(ids[repr(card)] for card in order),
            hero_hp=hp,
            **{"steady": True} | options,
        )
        return Catalogue(self.rules, skills, {m.id: m for m in monsters}), setup

    def _read(self, cards):
        columns = sorted({key for card in cards for key in card} - {"level"})
        rows = [
            [str(n), f"s{n}", *(str(c.get(k, "")) for k in columns)] for n, c in enumerate(cards, 1)
        ]
        findings = Findings()
        table = Table(
            Sheet(Path("bench")), Grid([["id", "name", *columns], *rows], 0, ","), findings
        )
        skills = {
            entry.skill.id: entry.skill for entry in read_skills(table, self.rules, self.words)
        }
        assert not findings, findings
        return skills

    def start(self, *order, seed=0, **options):
        return Fight(*self.setup(*order, **options), seed)

    def cast(self, *order, **options):
        fight = self.start(*order, **options)
        fight.finish()
        return Log(fight.engine, fight.events, fight)

    def rate(self, happened, *order, **options):
        """How often `happened(log)` holds with real dice, to the nearest 5%."""
        recorder = Recorder()
        recorder.wants_factors = False
        engine = Engine(*self.setup(*order, steady=False, **options), recorder)
        count = 0
        for seed in range(TRIALS):
            recorder.events.clear()
            engine.start(seed)
            engine.finish()
            count += bool(happened(Log(engine, recorder.events)))
        return round(count / TRIALS * 20) * 5

    def chance(self, keyword, *order, **options):
        return self.rate(lambda log: log.turns(keyword), *order, **options)
