"""At one level: the best deck, beside ten copies, modest grades, each dungeon and each element."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from chronodeck.battle.model.entities import DECK_SIZE
from chronodeck.battle.rng import nth_seed
from chronodeck.content.pack import LoadedPack
from chronodeck.content.readers.aim_table import KNOWN_DECK
from chronodeck.lab.analyses.intervals import wilson_interval
from chronodeck.lab.audits import ladder
from chronodeck.lab.audits.contenders import Hunt, Niche
from chronodeck.lab.audits.trials import Record, record_of
from chronodeck.lab.runner.scenario import Target
from chronodeck.lab.runner.workers import Executor
from chronodeck.lab.search.deck_pool import Ids, Pool, acts_in_battle, legal_skills

QUESTIONS = ("copies", "modest", "dungeons", "elements")
_USUAL_WIDEST_GAP = 0.15
_TRIES = 600  # in each dungeon
_HOPELESS = 0.1

Json = dict[str, Any]


def widest_gap(pack: LoadedPack) -> float:
    limits = (aim.at_most for aim in pack.aims if aim.figure == "element_gap")
    return next((limit for limit in limits if limit is not None), _USUAL_WIDEST_GAP)


def modest_grades(pack: LoadedPack, level: int) -> tuple[str, str] | None:
    """A middle grade and its rival: those that the aims name, or else of the hero's grades."""
    held = {pack.catalogue.skills[id_].grade for id_ in legal_skills(pack, level)}
    grades = [grade for grade in pack.rules.grades if grade in held]
    for aim in pack.aims:
        if aim.figure == "modest_lead" and aim.subject:
            limit, rival = aim.subject
            return (limit, rival) if {limit, rival} <= held else None
    return (grades[(len(grades) - 1) // 2], grades[-1]) if len(grades) > 1 else None


def _known_decks(pack: LoadedPack, level: int) -> list[Ids]:
    rows = (aim for aim in pack.aims if aim.figure == KNOWN_DECK)
    return [
        tuple(sorted(map(int, aim.subject))) for aim in rows if level in (aim.levels or [level])
    ]


def standings(
    pack: LoadedPack,
    level: int,
    questions: Collection[str],
    rung: Target | None,
    given: Sequence[Ids],
    effort: float,
    seed: int,
    executor: Executor,
) -> Json:
    """With no `rung`, at the one where the best deck wins as often as the pack aims at."""
    skills, start = legal_skills(pack, level), rung or ladder.on_level(pack, level)
    everything = Niche(Pool(skills))
    grades = modest_grades(pack, level) if "modest" in questions else None
    modest = [Niche(Pool(legal_skills(pack, level, grades[0])))] if grades else []
    has_dungeons = "dungeons" in questions and len(start.dungeons) > 1
    local = [Niche(Pool(skills), id_) for id_, _ in start.dungeons if has_dungeons]
    elements = [Niche(p) for p in ladder.element_pools(pack, skills) if "elements" in questions]
    hunt = Hunt(pack, level, (everything, *modest, *local, *elements), effort, rung is not None)
    founders = [*given, *_known_decks(pack, level)]
    legal = [deck for deck in founders if everything.admits(pack, deck)]
    rung, decks = hunt.run(start, legal, nth_seed(seed, 0), executor.part(0, 0.8))
    final = _Final(hunt, rung, nth_seed(seed, 1))
    rung, champions = final.champions(decks, executor.part(0.8, 0.9))

    final = _Final(hunt, rung, nth_seed(seed, 2))
    copies = [final.best_copies(skills)] if "copies" in questions else []
    table = final.confirm([*champions, *copies, *given], executor.part(0.9, 1))
    best = table.entry(table.best(everything))
    found = {"level": level, **rung.to_dict(), "tries": table.tries, "best": best}
    if copies:
        entry = table.entry(copies[0])
        found["copies"] = entry | {"lead": best["win_rate"] - entry["win_rate"]}
    if grades:
        found["modest"] = final.modest_against_copies(table.best(modest[0]), *grades)
    if local:
        found["by_dungeon"] = _by_dungeon(table, local)
    if given:
        found["given"] = [table.entry(deck) | {"is_legal": deck in legal} for deck in given]
    return found | _by_element(table, elements, best)


@dataclass(frozen=True)
class _Table:
    """How some decks did in each dungeon of a rung, on seeds that no search saw."""

    pack: LoadedPack
    records: dict[Ids, dict[int | None, Record]]

    @property
    def tries(self) -> int:
        return self.record(next(iter(self.records))).tries

    def record(self, deck: Ids, dungeon: int | None = None) -> Record:
        own = self.records[deck]
        return own[dungeon] if dungeon in own else sum(own.values(), Record())

    def best(self, niche: Niche) -> Ids:
        """Of all that it admits, so that no narrower kind of deck can be shown to beat it."""
        admitted = (deck for deck in self.records if niche.admits(self.pack, deck))
        return max(admitted, key=lambda deck: self.record(deck, niche.dungeon).rank)

    def entry(self, deck: Ids, dungeon: int | None = None, element: str = "") -> Json:
        record = self.record(deck, dungeon)
        return {
            "element": element or None,
            "deck": Pool(()).code(self.pack, deck),
            "skills": list(deck),
            "win_rate": record.wins / record.tries,
            "win_rate_ci": wilson_interval(record.wins, record.tries),
            "mean_turns": record.turns / record.tries,
            "hp_left": record.hp_left / record.tries,
            "turns_a_battle": record.turns / record.battles,
            "stalls": record.long_battles / record.battles,
        }


@dataclass(frozen=True)
class _Final:
    hunt: Hunt
    rung: Target
    seed: int

    def champions(self, decks: list[Ids], executor: Executor) -> tuple[Target, list[Ids]]:
        """Each niche's best of all the searches' decks, and the rung for the best of them all."""
        hunt = self.hunt
        found = list(executor.map(partial(self._champion, decks), hunt.niches))
        if hunt.is_fixed:
            return self.rung, found
        return self._rung_for(found[:1], ladder.telling_rate(hunt.pack)), found

    def _champion(self, decks: list[Ids], niche: Niche) -> Ids:
        search = self.hunt.search(niche, self.rung)
        admitted = [deck for deck in decks if niche.admits(self.hunt.pack, deck)]
        tries = self.hunt.tries(10 * search.first_tries, search.first_tries)
        return search.race(admitted, 1, tries, self.seed)[0]

    def _rung_for(self, decks: list[Ids], rate: float) -> Target:
        hunt, tries = self.hunt, self.hunt.tries(_TRIES, 12)
        seed = nth_seed(self.seed, 0)
        return ladder.telling_rung(hunt.pack, hunt.level, decks, self.rung, rate, tries, seed)

    def best_copies(self, skills: Sequence[int]) -> Ids:
        search = self.hunt.search(self.hunt.niches[0], self.rung)
        acting = [id_ for id_ in skills if acts_in_battle(search.pack.catalogue.skills[id_])]
        decks = [(id_,) * DECK_SIZE for id_ in acting or skills]
        return search.race(decks, 1, 2 * search.first_tries, nth_seed(self.seed, 1))[0]

    def confirm(self, decks: Sequence[Ids], executor: Executor) -> _Table:
        decks = list(dict.fromkeys(decks))
        records = executor.map(self._records, decks)
        return _Table(self.hunt.pack, dict(zip(decks, records, strict=True)))

    def _records(self, deck: Ids) -> dict[int | None, Record]:
        hunt, rung = self.hunt, self.rung
        places: list[int | None] = [id_ for id_, _ in rung.dungeons] or [None]
        tries = hunt.tries(_TRIES * max(1, 3 // len(places)), 10)
        return {
            id_: record_of(
                hunt.search(Niche(Pool(()), id_), rung), deck, nth_seed(self.seed, 2 + n), tries
            )
            for n, id_ in enumerate(places)
        }

    def modest_against_copies(self, modest: Ids, limit: str, grade: str) -> Json:
        """Where both are hopeless they cannot be told apart, so they meet further up."""
        hunt, skills = self.hunt, self.hunt.pack.catalogue.skills
        rivals = [id_ for id_ in hunt.niches[0].pool.skills if skills[id_].grade == grade]
        rung, entries = self.rung, self._duel(modest, rivals)
        if not hunt.is_fixed and max(entry["win_rate"] for entry in entries) < _HOPELESS:
            rung = self._rung_for([tuple(entry["skills"]) for entry in entries], 0.5)
            entries = _Final(hunt, rung, self.seed)._duel(modest, rivals)
        own, rival = entries
        lead = own["win_rate"] - rival["win_rate"]
        facts = {"max_grade": limit, "lead": lead, "rival": rival | {"grade": grade}}
        return own | rung.to_dict() | facts

    def _duel(self, modest: Ids, rivals: list[int]) -> list[Json]:
        decks = [modest, self.best_copies(rivals)]
        table = _Table(self.hunt.pack, {deck: self._records(deck) for deck in decks})
        return [table.entry(deck) for deck in decks]


def _by_dungeon(table: _Table, niches: Sequence[Niche]) -> list[Json]:
    best = {niche.dungeon: table.best(niche) for niche in niches}

    def away(deck: Ids, dungeon: int | None) -> Json:
        rate, top = (table.entry(each, dungeon)["win_rate"] for each in (deck, best[dungeon]))
        return {"dungeon": dungeon, "win_rate": rate, "gap": top - rate}

    return [
        table.entry(deck, home)
        | {"dungeon": home, "elsewhere": [away(deck, other) for other in best if other != home]}
        for home, deck in best.items()
    ]


def _by_element(table: _Table, niches: Sequence[Niche], best: Json) -> Json:
    entries = [table.entry(table.best(niche), element=niche.pool.keyword) for niche in niches]
    elements = [entry | {"gap": best["win_rate"] - entry["win_rate"]} for entry in entries]
    behind = [deck["element"] for deck in elements if deck["gap"] > widest_gap(table.pack)]
    held = Counter(id_ for deck in elements for id_ in sorted(set(deck["skills"])))
    return {
        "elements": elements,
        "behind": behind,
        "dominant": len(behind) > len(elements) / 2,
        "staples": [id_ for id_, n in held.most_common() if n > max(1, 0.7 * len(elements))],
    }
