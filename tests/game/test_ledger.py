from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from chronodeck import InputError
from chronodeck.content.loader import load_pack
from chronodeck.game.commands import battles, decks, puzzles, raids, runs, town
from chronodeck.game.commands.play import Conflict
from tests.player import SMALL_PACK, Player, open_game

skills, small = st.integers(1, 13), st.integers(0, 3)
TOWN = st.one_of(
    st.builds(town.Buy, skill=skills),
    st.builds(town.Craft, skill=skills),
    st.builds(town.Sell, element=st.sampled_from(["fire", "ice"]), count=st.integers(1, 3)),
    st.builds(town.BuyMastery, node=small),
    st.builds(town.ClaimQuest, quest=st.integers(1, 6)),
    st.builds(decks.SetDeck, deck=skills.map(lambda id_: [1] * 8 + [id_] * 2)),
    st.builds(decks.SetUltimateMode, manual=st.booleans()),
    st.sampled_from([town.Promote(), raids.ClaimRaid(), runs.Leave()]),
)
ADVENTURE = st.one_of(
    st.builds(runs.Enter, dungeon=st.sampled_from([1, 1, 2])),
    st.builds(runs.ChooseWay, way=small),
    st.builds(battles.Aim, position=small),
    st.sampled_from(
        [battles.Step(), runs.Retreat(), puzzles.WalkPast(), raids.EnterRaid(dungeon=3)]
    ),
)


class Ledger(RuleBasedStateMachine):
    """Keeps its own account from the notices and the tables' prices, and compares."""

    pack = load_pack(SMALL_PACK)

    def __init__(self):
        super().__init__()
        self.player = Player(open_game(self.pack)).has(gold=9000, materials={"fire": 9, "ice": 3})
        self.keys = map(str, count())
        self.gold = 9000
        self.last = None

    def send(self, command):
        before, key = self.player.game.look("local"), next(self.keys)
        try:
            told = self.player.do(command, key=key, version=before.version)
        except InputError:
            assert self.player.game.look("local") == before
            return
        self.last = (command, key, before.version, told)
        self.gold += self.worth(command, told, before.profile)

    def worth(self, command, told, before):
        if isinstance(command, town.Buy):
            is_haggled = {10, 13} & set(before.deck)
            return -round({3: 100, 8: 50}[command.skill] * (0.7 if is_haggled else 1))
        if isinstance(command, town.BuyMastery | town.Promote):
            spent = [
                self.pack.world.mastery.series(p.hero_grade).total_cost(p.mastery)
                for p in (before, self.player.profile)
            ]
            return spent[0] - spent[1]
        kinds = (
            ["gold"]
            if isinstance(command, town.Sell | town.ClaimQuest)
            else ["cleared", "defeated", "retreated"]
        )
        return sum(told[kind]["count"] for kind in kinds if kind in told)

    @rule(command=TOWN)
    def in_town(self, command):
        self.send(command)

    @rule(command=ADVENTURE)
    def out_there(self, command):
        self.send(command)

    @rule()
    def press_on(self):
        run = self.player.profile.active_run
        if run is not None and run.room_ahead is not None:
            self.player.solve_room()
        self.send(runs.Enter(dungeon=1) if run is None else runs.ChooseWay(way=0))
        self.send(battles.Finish())
        self.player.game.clock.now += timedelta(hours=5)

    @precondition(lambda self: self.last)
    @rule()
    def retry_and_replay(self):
        command, key, version, told = self.last
        assert self.player.do(command, key=key, version=version) == told
        with pytest.raises(Conflict):
            self.player.do(command, key=next(self.keys), version=version)

    @invariant()
    def gold_is_what_was_earned_less_what_was_spent(self):
        self.player.assert_ledger_holds()
        assert self.player.profile.gold == self.gold
        assert min(self.player.profile.materials.values()) >= 0


TestLedger = Ledger.TestCase
TestLedger.settings = settings(max_examples=20, stateful_step_count=40)


@pytest.fixture
def clients(tmp_path):
    """32 clients of one profile, on four games that share only the database."""
    games = [open_game(db=tmp_path / "shared.db") for _ in range(4)]
    return [Player(games[number % 4]) for number in range(32)]


def together(clients, act):
    with ThreadPoolExecutor(len(clients)) as pool:
        return list(pool.map(act, clients, count()))


def test_thirty_two_retries_of_one_command_charge_once(clients):
    clients[0].has(gold=10_000)
    answers = together(clients, lambda client, _: client.do(town.BuyMastery(node=1), key="once"))
    assert all(answer == answers[0] for answer in answers)
    assert (clients[0].profile.gold, clients[0].profile.mastery) == (10_000 - 550, {1: 1})


def test_of_thirty_two_tabs_on_one_version_one_gets_through(clients):
    version = clients[0].has(gold=10**6).game.look("local").version

    def buy(client, number):
        with suppress(Conflict):
            return client.do(town.BuyMastery(node=1), key=str(number), version=version)

    assert sum(answer is not None for answer in together(clients, buy)) == 1


def test_thirty_two_clients_playing_at_once_keep_the_ledger(clients):
    clients[0].has(gold=3000, materials={"water": 40})
    commands = [
        runs.Enter(dungeon=1),
        battles.Finish(),
        town.Sell(element="water", count=1),
        runs.Retreat(),
        town.BuyMastery(node=1),
    ]

    def play(client, _):
        gained = 0
        for command in commands * 2:
            with suppress(InputError):
                told = client.do(command)
                gained += told["retreated"]["count"] if "retreated" in told else 0
        return gained

    brought_home = sum(together(clients, play))
    profile = clients[0].profile
    clients[0].assert_ledger_holds()
    assert brought_home > 0
    assert (profile.materials["water"], profile.mastery) == (0, {1: 2})
    assert profile.gold == 3000 + brought_home + 40 * 8 - 550 - 2310


def test_a_key_cannot_be_reused_for_another_command(player):
    player.do(decks.SaveDeck(name="a"), key="k")
    with pytest.raises(Conflict, match="another command"):
        player.do(decks.SaveDeck(name="b"), key="k")


@pytest.mark.parametrize("command", [town.BuyMastery(node=1), town.Buy(skill=3)])
def test_a_repeat_that_carries_the_new_version_is_still_a_repeat(player, command):
    version = player.has(gold=10_000).game.look("local").version
    told, gold = player.do(command, key="k", version=version), player.profile.gold
    assert (player.do(command, key="k", version=version + 1), player.profile.gold) == (told, gold)
