"""What each skill is worth in sparring, counted in plain hits of 100%."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from statistics import mean, median
from typing import Any

from chronodeck.battle.model import entities
from chronodeck.battle.model.effects import Hit
from chronodeck.battle.model.entities import DECK_SIZE, Body, Monster, Name, Skill, Slot
from chronodeck.battle.runtime.engine import Engine, Setup
from chronodeck.battle.series import fight_endings
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.audits.ladder import own_levels
from chronodeck.lab.runner.workers import Executor
from chronodeck.lab.search.combo_decks import awaited_states
from chronodeck.lab.search.deck_pool import acts_in_battle
from chronodeck.progression.levels import hero_body

FAR = 2.0  # times what its grade leads one to expect, or that much less
FAR_AMONG_ALL = 3.0  # for a type of few skills, since the types differ among themselves
_COPIES = 2
_PARTNER_COPIES = 3
_TURNS = 20
_BOUTS = 120
_PARTIES = (1, 3)
_STAMINA = 1000  # nobody falls in sparring, so that damage and healing stay linear
_SKILLS_A_TASK = 25
_LEAST_PEERS = 5


class _Sparring:
    """Twenty turns against common monsters, with no density or synergy to blur one skill's part."""

    def __init__(self, pack: LoadedPack, seed: int) -> None:
        world = pack.world
        level = own_levels(pack)[0]
        self._seed = seed
        self._catalogue = replace(pack.catalogue, rules=replace(pack.rules, tiers=(), synergies=()))
        self._hero = hero_body(world.hero, level, world.hero_evasion)
        self._foe = partial(world.scaling.at, level)
        self._lowest_grade = next(iter(pack.rules.grades))
        self._baselines: dict[tuple[int, float], tuple[float, float]] = {}

    def worth(self, skill: Skill, partner: Skill | None, level: int = 1) -> float:
        """Among plain hits of its own grade; `partner` opens its combos."""
        power = self._catalogue.rules.grades[skill.grade].multiplier
        others = [Slot(partner)] * _PARTNER_COPIES if partner else []
        others += [Slot(self._made(-1, power))] * (DECK_SIZE - _COPIES - len(others))
        key = (partner.id if partner else 0, power)
        if key not in self._baselines:
            blank, hit = (self._margin(Slot(self._made(-2, r)), others) for r in (0.0, 1.0))
            self._baselines[key] = blank, hit - blank
        blank, a_hit = self._baselines[key]
        return (self._margin(Slot(skill, level), others) - blank) / a_hit if a_hit > 0 else 0.0

    def _made(self, id_: int, ratio: float) -> Skill:
        hits = (Hit(ratio),) if ratio else ()
        return Skill(id_, Name("", ""), entities.ATTACK, self._lowest_grade, (), hits, graded=False)

    def _margin(self, slot: Slot, others: list[Slot]) -> float:
        """Damage dealt, in monsters, plus the share of its HP that the hero keeps."""
        margins = []
        for size in _PARTIES:
            hp = max(1, round(self._foe("hp") / size))
            attack = self._foe("attack") / size**0.5
            body = Body(attack, hp * _STAMINA, self._foe("defence"), self._foe("speed"), 0.0)
            party = (Monster(-1, Name("", ""), body, share_hp=hp),) * size
            deck = (*[slot] * _COPIES, *others)
            engine = Engine(self._catalogue, Setup(self._hero, deck, party, turns=_TURNS), None)
            endings = fight_endings(engine, self._seed, 0, _BOUTS)
            margins.append(mean(_STAMINA * dealt + kept for _, _, kept, dealt in endings))
        return mean(margins)


def skill_worths(pack: LoadedPack, seed: int, executor: Executor) -> list[dict[str, Any]]:
    books = pack.world.books.values()
    ids = [book.skill.id for book in books if book.for_players and acts_in_battle(book.skill)]
    tasks = [ids[at : at + _SKILLS_A_TASK] for at in range(0, len(ids), _SKILLS_A_TASK)]
    entries = [e for batch in executor.map(partial(_worths, pack, ids, seed), tasks) for e in batch]
    peers = defaultdict(list)
    for entry in entries:
        entry["multiplier"] = pack.rules.grades[entry["grade"]].multiplier
        peers[entry["type"]].append(entry["worth"] / entry["multiplier"])
    everyone = [share for shares in peers.values() for share in shares]
    for entry in entries:
        own = peers[entry["type"]]
        usual, far = (own, FAR) if len(own) >= _LEAST_PEERS else (everyone, FAR_AMONG_ALL)
        entry["expected"] = expected = median(usual) * entry.pop("multiplier")
        is_judged = len(usual) >= _LEAST_PEERS and expected > 0
        ratio = entry["worth"] / expected if is_judged else 1.0
        verdict = "above" if ratio > far else "below" if ratio < 1 / far else None
        entry["verdict"] = verdict if is_judged else "unjudged"
    return entries


def _worths(pack: LoadedPack, every: list[int], seed: int, ids: list[int]) -> list[dict[str, Any]]:
    sparring, skills = _Sparring(pack, seed), pack.catalogue.skills
    grades = list(pack.rules.grades)
    attacks = [skills[id_] for id_ in every if skills[id_].type != entities.ULTIMATE]
    attacks.sort(key=lambda skill: grades.index(skill.grade))
    entries = []
    for skill in map(skills.__getitem__, ids):
        partners = (
            next((s for s in attacks if opener in s.keywords and s is not skill), None)
            for opener in awaited_states(pack.rules, skill)
        )
        alone = sparring.worth(skill, None)
        mastered = sparring.worth(skill, None, len(pack.rules.proficiency))
        entries.append(
            {
                "skill": skill.id,
                "type": skill.type,
                "grade": skill.grade,
                "worth": max([alone, *(sparring.worth(skill, p) for p in partners if p)]),
                "alone": alone,
                "mastered": mastered,
            }
        )
    return entries
