"""A whole game, played through the real commands by a simple policy."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import make_url

from chronodeck.battle.model.entities import PASSIVE, ULTIMATE
from chronodeck.content.limits import require_whole
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import InputError
from chronodeck.game import reconcile
from chronodeck.game.commands import battles, decks, puzzles, raids, runs, town
from chronodeck.game.commands.play import Command
from chronodeck.game.service import Game
from chronodeck.lab.runner.policy import GREEDY
from chronodeck.lab.search.deck_search import DeckSearch
from chronodeck.progression import loot
from chronodeck.progression.depths import open_to
from chronodeck.progression.encounters import is_enterable
from chronodeck.progression.hero import perks_of, run_max_hp
from chronodeck.progression.levels import proficiency_at
from chronodeck.progression.profile import Profile, RoomAhead
from chronodeck.progression.world import CRAFT
from chronodeck.storage.database import Database
from chronodeck.storage.engines import IN_MEMORY

_PLAYER = "campaign"
_RUNS_A_DAY = 5
_RUNS_BETWEEN_REBUILDS = 4
_SHOPPING_SHARE = 0.25  # of the gold held; the rest is for mastery
_LEVELS_A_STAGE = 10
_LOSSES_FOR_A_DEAD_END = 30


@dataclass
class _Stage:
    runs: int = 0
    cleared: int = 0
    battles: int = 0
    turns: int = 0


@dataclass
class _Practice:
    """Uses of the active skills that held exactly so many slots, and the runs they held them."""

    uses: Counter[int] = field(default_factory=Counter)
    runs: Counter[int] = field(default_factory=Counter)


class Campaign:
    """Plays by a simple policy.

    It takes the dungeons in turn at the deepest depth open, one shallower after each defeat. It
    solves each room once, rests when hurt, claims, buys and crafts what it can, and takes the
    cheapest mastery step first.
    """

    def __init__(self, pack: LoadedPack, seed: int) -> None:
        reconcile.require_playable(pack.world)
        self._pack, self._world = pack, pack.world
        self._seed = seed
        self._now = datetime(2000, 1, 1, tzinfo=UTC)
        self._game = Game(pack, Database(make_url(IN_MEMORY), pack), lambda: self._now, seed)
        self._profile: Profile = self._game.look(_PLAYER).profile
        self._search = DeckSearch(pack.world, seed)
        self._runs = 0
        self._caution = 0
        self._losses_in_a_row = 0
        self._on_level = _Stage()
        self._stage = _Stage()
        self._practice = _Practice()
        self._milestones: dict[str, int] = {}
        self._stages: list[dict[str, Any]] = []

    def play(self, most_runs: int, on_progress: Callable[[int], None]) -> dict[str, Any]:
        require_whole("--max-runs", most_runs, 1, 100_000)
        try:
            while self._runs < most_runs and len(self._milestones) < 2 and not self._is_stuck():
                self._run()
                self._visit_town()
                self._note_progress()
                on_progress(self._profile.level)
            self._close_stage()
            return self._report()
        finally:
            self._game.database.close()

    def _do(self, command: Command) -> None:
        self._profile = self._game.execute(_PLAYER, command).profile

    def _is_stuck(self) -> bool:
        return self._losses_in_a_row >= _LOSSES_FOR_A_DEAD_END

    def _destinations(self) -> list[tuple[int, int]]:
        """The dungeons at the depth to try now."""
        world = self._world
        open_depths = [
            (dungeon.id, depth)
            for dungeon in world.dungeons.values()
            if is_enterable(world, dungeon.id, raid=False)
            for depth in open_to(world, dungeon, self._profile)
        ]
        if not open_depths:
            raise InputError("The pack has no dungeon that a new hero can enter.")
        levels = sorted({depth for _, depth in open_depths}, reverse=True)
        self._caution = min(self._caution, len(levels) - 1)
        return [each for each in open_depths if each[1] == levels[self._caution]]

    def _run(self) -> None:
        destinations = self._destinations()
        dungeon, depth = destinations[self._runs % len(destinations)]
        if self._runs % _RUNS_BETWEEN_REBUILDS == 0 or self._losses_in_a_row:
            self._do(decks.SetDeck(deck=self._search.improve(self._profile, destinations)))
        tallies = [self._stage, self._on_level] if self._caution == 0 else [self._stage]
        uses_before = dict(self._profile.uses)
        self._do(runs.Enter(dungeon=dungeon, depth=depth))
        while True:
            self._do(battles.Finish())
            run = self._profile.run
            assert run is not None
            assert run.battle is not None
            for tally in tallies:
                tally.battles += 1
                tally.turns += run.battle.turn
            if run.outcome is not None:
                break
            if run.room_ahead is not None:
                self._pass_room(run.room_ahead)
            max_hp = run_max_hp(self._world, self._profile, run)
            self._do(runs.ChooseWay(way=GREEDY.pick(run.ways, run.hp, max_hp)))
        cleared = run.outcome == "cleared"
        for tally in tallies:
            tally.runs += 1
            tally.cleared += cleared
        if cleared and self._caution == 0:
            self._note_practice(uses_before)
        self._runs += 1
        self._caution = max(0, self._caution + (-1 if cleared else 1))
        self._losses_in_a_row = 0 if cleared else self._losses_in_a_row + 1

    def _pass_room(self, ahead: RoomAhead) -> None:
        if ahead.room in self._profile.rooms:
            self._do(puzzles.WalkPast())
        else:
            plan = self._game.rooms.guide(ahead.room, ahead.variant).plan
            self._do(puzzles.SolveRoom(room=ahead.room, variant=ahead.variant, actions=plan))

    def _visit_town(self) -> None:
        world = self._world
        for id_, progress in town.open_quests(world, self._profile).items():
            if progress >= world.quests[id_].count:
                self._do(town.ClaimQuest(quest=id_))
        perks = perks_of(world, self._profile)
        for book in loot.shop_stock(world, perks):
            is_cheap = loot.shop_price(world, book, perks) <= _SHOPPING_SHARE * self._profile.gold
            if is_cheap and self._wants(book.skill.id):
                self._do(town.Buy(skill=book.skill.id))
        for book in reversed(world.books_from(CRAFT)):
            held = self._profile.materials
            if self._wants(book.skill.id) and all(
                held.get(e, 0) >= n for e, n in book.recipe.items()
            ):
                self._do(town.Craft(skill=book.skill.id))
        self._grow_mastery()
        if self._runs % _RUNS_A_DAY == 0:
            self._raid()
            self._now += timedelta(days=1)

    def _wants(self, skill_id: int) -> bool:
        grade = self._world.books[skill_id].skill.grade
        is_new = skill_id not in self._profile.books
        return is_new and self._world.is_unlocked(grade, self._profile.level)

    def _grow_mastery(self) -> None:
        mastery = self._world.mastery
        while True:
            profile = self._profile
            series = mastery.series(profile.hero_grade)
            steps = (series.next_step(node, profile.mastery.get(node, 0)) for node in series.nodes)
            offers: list[tuple[int, Command]] = [
                (step.cost, town.BuyMastery(node=step.node)) for step in steps if step
            ]
            promotion = town.offered_promotion(self._world, profile)
            if promotion is not None and town.has_earned(profile, promotion):
                cost = mastery.promotion_cost(
                    profile.mastery, profile.hero_grade, promotion.hero_grade
                )
                offers.append((cost, town.Promote()))
            if not offers and promotion is None:
                self._milestones.setdefault("full_mastery", self._runs)
            cheapest = min(offers, key=lambda offer: offer[0], default=None)
            if cheapest is None or cheapest[0] > profile.gold:
                return
            self._do(cheapest[1])

    def _raid(self) -> None:
        states = self._game.raid_board(_PLAYER)
        dungeons = [self._world.dungeons[state.dungeon] for state in states]
        if open_raids := [d for d in dungeons if d.depths[0] <= self._profile.level]:
            self._do(raids.EnterRaid(dungeon=open_raids[0].id))
            self._do(battles.Finish())

    def _note_practice(self, uses_before: dict[int, int]) -> None:
        for id_, copies in Counter(self._profile.deck).items():
            if self._world.books[id_].skill.type not in (PASSIVE, ULTIMATE):
                self._practice.uses[copies] += self._profile.uses.get(id_, 0) - uses_before.get(
                    id_, 0
                )
                self._practice.runs[copies] += 1

    def _note_progress(self) -> None:
        level = self._profile.level
        if level >= self._world.hero.top_level:
            self._milestones.setdefault("top_level", self._runs)
        last = self._stages[-1]["level"] if self._stages else 0
        if level // _LEVELS_A_STAGE > last // _LEVELS_A_STAGE:
            self._close_stage()

    def _close_stage(self) -> None:
        stage, profile = self._stage, self._profile
        if stage.runs:
            self._stages.append(
                {
                    "level": profile.level,
                    "runs": self._runs,
                    "gold_earned": self._game.gold_totals(_PLAYER)[0],
                    "turns_a_battle": stage.turns / stage.battles,
                    "clear_rate": stage.cleared / stage.runs,
                    "books": len(profile.books),
                    "mastery": self._world.mastery.series(profile.hero_grade).ratio(
                        profile.mastery
                    ),
                    "best_proficiency": proficiency_at(
                        self._pack.rules, max(profile.uses.values(), default=0)
                    ).level,
                    "deck": list(profile.deck),
                }
            )
        self._stage = _Stage()

    def _report(self) -> dict[str, Any]:
        earned, spent = self._game.gold_totals(_PLAYER)
        practice, out_of_reach = self._practice, self._world.unreachable_promotion()
        slot_runs = sum(copies * count for copies, count in practice.runs.items())
        uses_a_slot = practice.uses.total() / slot_runs if slot_runs else 0.0
        return {
            "seed": self._seed,
            "runs": self._runs,
            "level": self._profile.level,
            "runs_to_top_level": self._milestones.get("top_level"),
            "runs_to_full_mastery": self._milestones.get("full_mastery"),
            "dead_end": self._is_stuck() or out_of_reach is not None,
            "unreachable_hero_grade": out_of_reach and out_of_reach.hero_grade,
            "gold_earned": earned,
            "gold_spent": spent,
            "turns_a_battle": self._on_level.turns / self._on_level.battles,
            "clear_rate": self._on_level.cleared / self._on_level.runs,
            "uses_a_slot_a_run": uses_a_slot,
            "proficiency": [
                {"level": step.level, "runs_with_one_slot": step.uses / uses_a_slot}
                for step in self._pack.rules.proficiency[1:]
                if uses_a_slot
            ],
            "stages": self._stages,
        }
