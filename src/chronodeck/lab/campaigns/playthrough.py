"""One player's whole game, played through the real commands."""

from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import make_url

from chronodeck.battle.rng import nth_seed
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError
from chronodeck.game import reconcile
from chronodeck.game.commands import battles, decks, puzzles, raids, runs, town
from chronodeck.game.commands.play import Command
from chronodeck.game.service import Game
from chronodeck.lab.analyses.coaching import search_for
from chronodeck.lab.campaigns import errands
from chronodeck.lab.campaigns.journal import Journal
from chronodeck.lab.campaigns.players import PLAYERS, chosen_deck
from chronodeck.lab.runner.policy import GREEDY
from chronodeck.lab.runner.scenario import runnable_dungeons
from chronodeck.lab.search.deck_pool import Ids
from chronodeck.progression.depths import open_to
from chronodeck.progression.hero import run_max_hp
from chronodeck.progression.profile import Profile, RoomAhead
from chronodeck.storage.database import Database
from chronodeck.storage.engines import IN_MEMORY

WALL_ODDS = 0.5  # a defeat with better odds than these was bad luck, and no wall
_PLAYER = "campaign"
_RUNS_A_DAY = 5
_CLEARS_BETWEEN_REBUILDS = 2
_ODDS_TRIES = 60
_LOSSES_FOR_A_DEAD_END = 30
_IDLE_RUNS_FOR_A_DEAD_END = 100
_GOLD_REASONS: dict[type[Command], str] = {
    town.ClaimQuest: "quests",
    town.Sell: "sales",
    town.Buy: "shop",
    town.BuyMastery: "mastery",
    town.Promote: "promotions",
}


class Playthrough:
    """It goes wherever it can go deepest, since that pays most.

    That is the deepest depth open, less one for each defeat there that no clear has made up
    for. It rests when hurt. It skips rooms, as Story difficulty allows, which gives it their
    books and no edge; solving them would take longer than all of its battles.
    """

    def __init__(self, pack: LoadedPack, player: str, seed: int) -> None:
        reconcile.require_playable(pack.world)
        self._pack, self._world = pack, pack.world
        self._ideas, self._seed = PLAYERS[player], seed
        self._now = datetime(2000, 1, 1, tzinfo=UTC)
        self._game = Game(pack, Database(make_url(IN_MEMORY), pack), lambda: self._now, seed)
        self._profile: Profile = self._game.look(_PLAYER).profile
        self._journal = Journal(pack.world)
        # By dungeon:
        self._visits: Counter[int] = Counter()
        self._caution: Counter[int] = Counter()
        self._decks: dict[int, Ids] = {}
        self._trust: Counter[int] = Counter()  # the runs for which its deck is kept as it is

        self._losses_in_a_row = 0
        self._idle_runs = 0  # those since there was last anything to gain but a deeper clear
        self._milestones: dict[str, int] = {}
        self._first_run: dict[str, Any] = {}
        self._first_wall: dict[str, Any] | None = None

    def play(self, most_runs: int, on_level: Callable[[int], None] | None = None) -> dict[str, Any]:
        try:
            self._do(puzzles.SetDifficulty(difficulty="story"))
            while self._journal.runs < most_runs and len(self._milestones) < 2:
                self._run(*self._destination())
                self._visit_town()
                self._note_progress()
                if on_level is not None:
                    on_level(self._profile.level)
                if self._is_stuck():
                    break
        finally:
            self._game.database.close()
        out_of_reach = self._world.unreachable_promotion()
        return {
            "runs_to_top_level": self._milestones.get("top_level"),
            "runs_to_full_mastery": self._milestones.get("full_mastery"),
            "dead_end": self._is_stuck() or out_of_reach is not None,
            "unreachable_hero_grade": out_of_reach and out_of_reach.hero_grade,
            "first_run": self._first_run,
            "first_wall": self._first_wall,
        } | self._journal.closed(self._profile)

    def _do(self, command: Command) -> None:
        held = self._profile.gold
        self._profile = profile = self._game.execute(_PLAYER, command).profile
        # Any other command that pays has ended a run.
        outcome = profile.run.outcome if profile.run else None
        self._journal.note_gold(_GOLD_REASONS.get(type(command), str(outcome)), profile.gold - held)

    def _is_stuck(self) -> bool:
        is_beaten = self._losses_in_a_row >= _LOSSES_FOR_A_DEAD_END
        return is_beaten or self._idle_runs >= _IDLE_RUNS_FOR_A_DEAD_END

    def _destination(self) -> tuple[int, int]:
        """Among equals, the one that it has entered least."""
        world, profile = self._world, self._profile
        places = []
        for dungeon in runnable_dungeons(world):
            if depths := open_to(world, dungeon, profile):
                self._caution[dungeon.id] = min(self._caution[dungeon.id], len(depths) - 1)
                places.append((dungeon.id, depths[-1 - self._caution[dungeon.id]]))
        if not places:
            raise InputError(N_("The pack has no dungeon that a new hero can enter."))
        return max(places, key=lambda place: (place[1], -self._visits[place[0]]))

    def _run(self, dungeon: int, depth: int) -> None:
        place = self._world.dungeons[dungeon]
        # After a step back, the deck is built for the depth that was too much.
        self._equip(dungeon, place.depths[place.depths.index(depth) + bool(self._caution[dungeon])])
        before = self._profile
        turns, is_cleared = self._fight_through(dungeon, depth)
        self._journal.note_run(before, self._profile, turns, self._caution[dungeon] == 0)
        self._note_difficulty(before, dungeon, depth, is_cleared)
        self._visits[dungeon] += 1
        self._caution[dungeon] = max(0, self._caution[dungeon] + (-1 if is_cleared else 1))
        self._trust[dungeon] = self._trust[dungeon] - 1 if is_cleared else 0
        self._losses_in_a_row = 0 if is_cleared else self._losses_in_a_row + 1

    def _equip(self, dungeon: int, depth: int) -> None:
        """Everyone sets out on the first run with the starter deck."""
        held = self._decks.get(dungeon, tuple(sorted(self._profile.deck)))
        if self._journal.runs and self._trust[dungeon] <= 0:
            search = search_for(self._pack, self._profile, held, dungeon, depth)
            seed = nth_seed(self._seed, self._journal.runs)
            held = chosen_deck(self._ideas, search, [held, *self._decks.values()], seed)
            self._trust[dungeon] = _CLEARS_BETWEEN_REBUILDS
        self._decks[dungeon] = held
        if list(held) != sorted(self._profile.deck):
            self._do(decks.SetDeck(deck=list(held)))

    def _fight_through(self, dungeon: int, depth: int) -> tuple[list[int], bool]:
        turns = []
        self._do(runs.Enter(dungeon=dungeon, depth=depth))
        while True:
            self._do(battles.Finish())
            run = self._profile.run
            assert run is not None
            assert run.battle is not None
            turns.append(run.battle.turn)
            if run.outcome is not None:
                return turns, run.outcome == "cleared"
            if run.room_ahead is not None:
                self._pass_room(run.room_ahead)
            max_hp = run_max_hp(self._world, self._profile, run)
            self._do(runs.ChooseWay(way=GREEDY.pick(run.ways, run.hp, max_hp)))

    def _pass_room(self, ahead: RoomAhead) -> None:
        if ahead.room in self._profile.rooms:
            self._do(puzzles.WalkPast())
        else:
            self._do(puzzles.SkipRoom(room=ahead.room))

    def _note_difficulty(self, hero: Profile, dungeon: int, depth: int, is_cleared: bool) -> None:
        """The odds of the first run, and of each defeat until one of them is a wall."""
        if self._first_run and (is_cleared or self._first_wall):
            return
        search = search_for(self._pack, hero, hero.deck, dungeon, depth)
        odds = search.measure(_ODDS_TRIES, self._seed, tuple(hero.deck))["win_rate"]
        place = {"dungeon": dungeon, "depth": depth, "odds": odds}
        self._first_run = self._first_run or place | {"cleared": is_cleared}
        if not is_cleared and odds < WALL_ODDS:
            self._first_wall = place | {"run": self._journal.runs}

    def _visit_town(self) -> None:
        for command in errands.errands(self._world, lambda: self._profile):
            self._do(command)
        if self._journal.runs % _RUNS_A_DAY == 0:
            self._raid()
            self._now += timedelta(days=1)

    def _raid(self) -> None:
        dungeons = (self._world.dungeons[state.dungeon] for state in self._game.raid_board(_PLAYER))
        if open_raids := [d for d in dungeons if open_to(self._world, d, self._profile)]:
            self._do(raids.EnterRaid(dungeon=open_raids[0].id))
            self._do(battles.Finish())

    def _note_progress(self) -> None:
        world, profile = self._world, self._profile
        self._journal.note_growth(profile)
        is_grown = profile.level >= world.hero.top_level
        if is_grown:
            self._milestones.setdefault("top_level", self._journal.runs)
        if errands.has_full_mastery(world, profile):
            self._milestones.setdefault("full_mastery", self._journal.runs)
        is_idle = is_grown and not errands.mastery_offers(world, profile)
        self._idle_runs = self._idle_runs + 1 if is_idle else 0
