import re
import threading
from types import SimpleNamespace

import aiohttp
import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronodeck import InputError
from chronodeck.bot import dispatcher, pacing
from chronodeck.bot.dispatcher import Dispatcher
from chronodeck.bot.screen import Button, Menu, Press, Screen, safe
from chronodeck.game.accounts.service import Accounts
from chronodeck.game.commands import runs
from chronodeck.game.rooms import stepped_room
from chronodeck.storage.database import Database
from chronodeck.text.language import Language
from tests.bot.discord_world import (
    Member,
    buttons,
    components,
    discord_with,
    in_a_loop,
    live,
    new_bot,
    words,
)
from tests.player import open_game


@pytest.fixture
def game(tmp_path):
    return open_game(db=tmp_path / "game.db")


def test_with_no_token_it_exits_two_and_names_the_variable(cli, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    ran = cli("bot")
    assert (ran.code, "DISCORD_TOKEN" in ran.err) == (2, True)


@in_a_loop
async def test_every_command_is_named_and_described_in_korean(game):
    async with discord_with(game) as env:
        (sync,) = [each for each in env.http_requests if each.method == "PUT"]
    entries = list(sync.json)
    for entry in entries:  # it grows as it is read
        entries += entry.get("options", [])
        assert not entry["name_localizations"]["ko"].isascii()
        assert len(entry["description_localizations"]["ko"]) <= 100
    asked = {
        "start",
        "profile",
        "deck",
        "skills",
        "dungeon",
        "shop",
        "craft",
        "mastery",
        "raid",
        "puzzle",
        "leaderboard",
        "link",
    }
    assert asked <= {entry["name"] for entry in sync.json}


@in_a_loop
async def test_the_answer_is_in_the_players_language(game, monkeypatch):
    korean = type("Interaction", (), {"locale": discord.Locale.korean})
    assert dispatcher.language_of(korean).code == "ko"
    monkeypatch.setattr(dispatcher, "language_of", lambda _: Language("ko"))
    async with discord_with(game) as env:
        ada = Member(env, game)
        ada.hero.has(deck=[7] * 10, manual_ultimates=True)
        await ada.slash("dungeon", name="Pit")
        await ada.click(ada.dm, "계속")
        ada.hero.has(deck=[7] + [2] * 9)
        await ada.slash("dungeon", name="Cellar")
        assert "🔥 궁극기 예약" in live(ada.dm)


@in_a_loop
async def test_the_town_by_commands_menus_and_buttons(game):
    async with discord_with(game) as env:
        ada = Member(env, game)
        ada.hero.has(gold=1000, materials={"fire": 3, "ice": 1})
        shop = await ada.slash("shop")
        await ada.actor.select(shop, ["3"], custom_id=components(shop)[0]["custom_id"])
        await ada.slash("craft", skill="blaze")
        await ada.click(await ada.slash("mastery"), "550 G")
        await ada.slash("deck load", code="3x5,2x5")
        deck = await ada.slash("deck edit", slot=10, skill="4")
        assert ("`3x5,2x4,4`" in words(deck), "Burn → Incinerate" in words(deck)) == (True, True)
        assert (ada.hero.profile.gold, ada.hero.profile.mastery) == (350, {1: 1})
        assert "do not have the book" in words(await ada.slash("deck edit", slot=1, skill="Nova"))
        choices = await ada.actor.autocomplete(env.channel, "deck edit", "skill", "emb")
        assert [choice["value"] for choice in choices] == ["3"]


@in_a_loop
async def test_a_button_works_only_for_its_owner_and_only_while_it_is_fresh(game):
    async with discord_with(game) as env:
        ada, bo = Member(env, game), Member(env, game, "bo")
        ada.hero.has(gold=10_000)
        first, second = await ada.slash("mastery"), await ada.slash("mastery")
        button = components(first)[1]["custom_id"]
        theirs = await env.bot.get_channel(env.channel.id).send(
            view=Screen("", rows=[[Button("x", "node", 1)]]).message(ada.user.id, False)["view"]
        )
        assert "another player" in (await bo.click(theirs, "x")).response.content
        await ada.actor.click(first, custom_id=button)
        assert (
            "out of date" in (await ada.actor.click(second, custom_id=button)).followups[0].content
        )
        assert (ada.hero.profile.mastery, bo.hero.profile.mastery) == ({1: 1}, {})


@pytest.mark.parametrize("code", [50007, 50278])
@in_a_loop
async def test_with_closed_dms_the_battle_is_a_private_reply(game, code):
    async with discord_with(game) as env:
        ada = Member(env, game)
        env.inject_error("POST", "/channels/*/messages", status=403, code=code, times=None)
        reply = await ada.slash("dungeon", name="1")
        assert (reply.ephemeral, "Victory" in words(reply)) == (True, True)
        await ada.click(reply, live(reply)[0])
        assert ada.hero.run.won == 2


@in_a_loop
async def test_a_battles_edits_are_batched_and_outlast_a_rate_limit(game):
    async with discord_with(game) as env:
        ada = Member(env, game)
        ada.hero.has(deck=[1] + [2] * 9)
        env.inject_error("PATCH", "/channels/*/messages/*", status=429, times=2)
        await ada.slash("dungeon", name="1")
        edits = [
            r for r in env.http_requests if r.method == "PATCH" and r.path.startswith("/channels")
        ]
        assert len(edits) == (ada.hero.run.battle.turn + 1) // 2 + 2
        assert (len(ada.user.dm_channel.history()), "Victory" in words(ada.dm)) == (1, True)


@in_a_loop
async def test_a_puzzle_has_a_picture_undo_and_hints(game):
    async with discord_with(game) as env:
        ada = Member(env, game)
        room = await ada.slash("puzzle")
        assert (await room.attachments[0].read()).startswith(b"\x89PNG")
        await ada.click(room, "→")
        assert "Moves 1" in words(room)
        await ada.click(room, "Undo")
        await ada.click(room, "Hint")
        assert ("Moves 0" in words(room), "💡" in words(room), len(room.attachments)) == (
            True,
            True,
            1,
        )


@in_a_loop
async def test_no_database_work_runs_on_the_event_loop(game, monkeypatch):
    threads = set()

    def noting(real):
        return lambda *arguments, **more: (
            threads.add(threading.current_thread()),
            real(*arguments, **more),
        )[1]

    async with discord_with(game) as env:
        ada = Member(env, game)
        for name in ("read", "write"):
            monkeypatch.setattr(Database, name, noting(getattr(Database, name)))
        for command in ("start", "raid", "leaderboard", "puzzle", "quests"):
            await ada.slash(command)
        await ada.slash("dungeon", name="1")
        await ada.actor.autocomplete(env.channel, "shop", "buy", "")
    assert threads
    assert threading.current_thread() not in threads


@in_a_loop
async def test_names_neither_mention_nor_format(own_pack, tmp_path):
    skills = own_pack / "skills.csv"
    skills.write_text(skills.read_text().replace("1,Strike", "1,**@everyone** <@1> [a](https://b)"))
    game = open_game(own_pack, tmp_path / "game.db")
    async with discord_with(game) as env:
        ada = Member(env, game, "__@here__")
        shown = [
            await ada.slash(command)
            for command in ("deck share", "skills", "profile", "leaderboard")
        ]
        shown.append(await ada.slash("skills", skill="**@everyone** <@1>"))
        await ada.slash("dungeon", name="1")
        for text in map(words, [*shown, ada.dm]):
            assert "@" in text
            assert not re.search(r"@\w|https://|\*\*\\?@|__|(?<!\\)[\[<]", text)
        sent = [
            r.json for r in env.http_requests if r.method == "POST" and r.path.endswith("/messages")
        ]
        assert {str(body["allowed_mentions"]) for body in sent} == {"{'parse': []}"}


@in_a_loop
async def test_the_field_pack_keeps_to_discords_limits(field, tmp_path):
    game = open_game(field, tmp_path / "game.db")
    books = sorted(
        (b.skill for b in field.world.books.values() if b.for_players),
        key=lambda s: -len(s.keywords),
    )
    async with discord_with(game) as env:
        ada = Member(env, game)
        ultimates = [skill.id for skill in books if skill.type == "ultimate"]
        ada.hero.has(level=100, gold=10**9, manual_ultimates=True, deck=(ultimates * 10)[:10])
        for command in ("shop", "craft", "dungeon"):
            page = await ada.slash(command)
            await ada.click(page, "▶")
        ada.hero.has(books={skill.id for skill in books})
        for command in ("skills", "deck view", "mastery", "profile", "quests"):
            assert (await ada.slash(command)).embeds
        assert len(await ada.actor.autocomplete(env.channel, "skills", "skill", "")) == 25
        raid = await ada.slash("raid")
        await ada.actor.select(raid, [components(raid)[0]["options"][0]["value"]])
        assert "█" in words(ada.dm)


@given(st.lists(st.tuples(st.text("가🔥*", max_size=9), st.integers(0, 900)), max_size=40))
def test_any_screen_is_cut_to_the_limits(parts):
    texts = [safe(text * times) or "x" for text, times in parts]
    rows = [
        [Button(text, "a", n) for n, text in enumerate(texts[:12])],
        Menu("m", "b", [(n, t, t) for n, t in enumerate(texts)]),
    ]
    message = Screen("".join(texts), "".join(texts), [(t, t) for t in texts], rows, 2**63).message(
        2**63, False
    )
    assert (len(message["embed"]) <= 6000, len(message["embed"].fields) <= 25) == (True, True)
    for row in message["view"].to_components():
        assert len(row["components"]) <= 5
        assert all(
            len(c["custom_id"]) <= 100 and len(c.get("options", ())) <= 25
            for c in row["components"]
        )


@in_a_loop
async def test_a_linked_player_gets_a_code_for_a_new_password(game):
    accounts = Accounts(game.database, game.clock)
    web = accounts.holder(accounts.register("Ada", "a long password", ""))
    async with discord_with(game) as env:
        ada = Member(env, game)
        assert "link a web account" in words(await ada.slash("password"))
        assert "wrong, used" in words(await ada.slash("link", code="AAAAA-AAAAA"))
        offer = await ada.slash("link", code=accounts.link_code(web))
        await env.restart_bot(new_bot(game))
        await ada.click(offer, "Link")
        reply = await ada.slash("password")
    assert reply.ephemeral
    session = accounts.reset_password(re.search("`(.*)`", words(reply))[1], "a new password", "")
    assert accounts.holder(session).id == web.id


@in_a_loop
async def test_a_hero_that_began_after_the_offer_is_not_archived_unasked(game):
    accounts = Accounts(game.database, game.clock)
    web = accounts.holder(accounts.register("Ada", "a long password", ""))
    game.look(web.hero_id)
    async with discord_with(game) as env:
        ada = Member(env, game)
        offer = await ada.slash("link", code=accounts.link_code(web))
        ada.hero.has(level=7)
        await ada.click(offer, "Link")
        assert "Keep the Discord hero (level 7)" in live(offer)


@in_a_loop
async def test_other_business_strands_no_run_and_loses_no_puzzle(game):
    async with discord_with(game) as env:
        ada = Member(env, game)
        ada.hero.has(gold=1000, deck=[7] + [2] * 9, manual_ultimates=True)
        await ada.slash("dungeon", name="1")
        ada.hero.has(rolls=50)
        await ada.click(ada.dm, "Skip to the end")
        await ada.click(await ada.slash("mastery"), "550 G")
        assert "out of date" in (await ada.click(ada.dm, "Retreat")).followups[0].content
        await ada.click(ada.dm, "Retreat")
        assert ada.hero.run.outcome == "retreated"
        first = await ada.slash("puzzle")
        await ada.click(first, "→")
        ada.hero.has(rolls=51)
        assert "Moves 1" in words(await ada.slash("puzzle"))
        assert "out of date" in (await ada.click(first, "Undo")).followups[0].content


@in_a_loop
async def test_materials_are_sold_and_every_difficulty_is_offered(game):
    async with discord_with(game) as env:
        ada = Member(env, game)
        ada.hero.has(materials={"fire": 12}, difficulty="hard")
        shop = await ada.slash("shop")
        (sell,) = [c["custom_id"] for c in components(shop) if ":sell:" in c["custom_id"]]
        await ada.actor.select(shop, ["fire/10"], custom_id=sell)
        assert (ada.hero.profile.gold, ada.hero.profile.materials) == (80, {"fire": 2})
        profile = await ada.slash("profile")
        assert components(profile)[0]["placeholder"] == "Difficulty: Hard"
        await ada.actor.select(profile, ["story"])
        assert ada.hero.profile.difficulty == "story"


def test_presses_after_a_fall_are_not_stored_so_one_undo_takes_it_back(tmp_path):
    game = open_game(None, tmp_path / "game.db")
    room = stepped_room.enter_room(game, "ada", "broken-bridge")
    for action in ["right"] * 12:
        room = stepped_room.press(game, "ada", room.serial, action)
    assert room.attempt.state.status == "fell"
    assert stepped_room.press(game, "ada", room.serial, "undo").attempt.state.status == "playing"


@in_a_loop
async def test_a_locked_dungeon_says_when_it_opens(write_pack, tmp_path):
    pack = write_pack(
        skills="id,name,type\n1,Slash,attack\n",
        monsters="id,name,hp,attack,dungeon\n1,Rat,10,1,1\n",
        dungeons="id,name,level\n1,Pit,7\n",
    )
    game = open_game(pack, tmp_path / "game.db")
    async with discord_with(game) as env:
        reply = await Member(env, game).slash("dungeon", name="Pit")
        assert reply.content == "You need level 7 to enter."


@in_a_loop
async def test_a_press_that_comes_too_late_leaves_the_rewards_on_screen(game):
    async with discord_with(game) as env:
        ada = Member(env, game)
        ada.hero.has(deck=[7] + [2] * 9, manual_ultimates=True)
        await ada.slash("dungeon", name="1")
        (step,) = [each["custom_id"] for each in buttons(ada.dm) if ":step:" in each["custom_id"]]
        press = Press.read(step)
        late = await env.bot.get_channel(env.channel.id).send(
            view=Screen("", rows=[[Button("x", "step")]], stamp=press.stamp).message(
                press.owner, False
            )["view"]
        )
        await ada.click(ada.dm, "Skip to the end")
        env.http_requests.clear()
        assert "out of date" in (await ada.click(late, "x")).followups[0].content
        assert [request for request in env.http_requests if request.method == "PATCH"] == []


def test_the_operator_names_a_player_who_is_only_in_discord_by_their_id(game):
    accounts = Accounts(game.database, game.clock)
    hero = accounts.of_discord(123456789012345678, "ada").hero_id
    assert accounts.named("123456789012345678").hero_id == hero


@pytest.mark.parametrize(("code", "step"), [("en", "Next turn"), ("ko", "다음 턴")])
@in_a_loop
async def test_a_state_that_lasts_the_whole_battle_shows_no_count_of_turns(
    bundled, tmp_path, monkeypatch, code, step
):
    monkeypatch.setattr(dispatcher, "language_of", lambda _: Language(code))
    game = open_game(bundled, tmp_path / "game.db")
    async with discord_with(game) as env:
        ada = Member(env, game)
        ada.hero.has(deck=[7004] * 10, uses={7004: 1}).do(runs.Enter(dungeon=1))
        await ada.slash("dungeon")
        await ada.click(ada.dm, step)
        assert "(∞)" in words(ada.dm)
        assert "None" not in words(ada.dm)


@in_a_loop
async def test_a_battle_stops_for_an_ultimate_and_goes_on_when_it_is_let_wait(game):
    async with discord_with(game) as env:
        ada = Member(env, game)
        ada.hero.has(deck=[7] + [2] * 9, manual_ultimates=True)
        await ada.slash("dungeon", name="1")
        assert "🔥 Reserve ultimate" in live(ada.dm)
        await ada.click(ada.dm, "Auto")
        assert ada.hero.run.battle.over


def test_a_stepped_room_is_skipped_only_on_story_difficulty(player):
    room = stepped_room.enter_room(player.game, player.name, "door")
    with pytest.raises(InputError, match="No skip"):
        stepped_room.press(player.game, player.name, room.serial, stepped_room.SKIP)
    player.has(difficulty="story")
    assert stepped_room.press(player.game, player.name, room.serial, stepped_room.SKIP).is_passed
    assert player.profile.rooms == {"door": 0}


@in_a_loop
async def test_a_choices_label_is_taken_for_its_value():
    game = open_game()
    async with discord_with(game) as env:
        ada = Member(env, game)
        assert "Nova (7)" in words(await ada.slash("skills", skill="Nova (7)"))
        assert "Moves 0" in words(await ada.slash("puzzle", room="Any name (door)"))
        await ada.slash("dungeon", name="Cellar (1)")
        assert ada.hero.run.dungeon == 1


@in_a_loop
async def test_an_edit_outlasts_a_connection_that_is_reset():
    failures = [ConnectionResetError(), aiohttp.ServerDisconnectedError()]
    shown = []

    async def edit(embed, **_):
        if failures:
            raise failures.pop()
        shown.append(embed.title)

    await Dispatcher(open_game(), seconds_an_edit=0)._edit(edit, Screen("Turn 2"), 1)
    assert shown == ["Turn 2"]


@in_a_loop
async def test_the_refusal_of_a_public_command_is_private(monkeypatch):
    def refuse(*_):
        raise InputError("No board today.")

    monkeypatch.setattr(Accounts, "leaders", refuse)
    game = open_game()
    async with discord_with(game) as env:
        result = await Member(env, game).actor.slash(env.channel, "leaderboard")
        assert [(each.content, each.ephemeral) for each in result.followups] == [
            ("No board today.", True)
        ]
        assert env.channel.history() == []


@in_a_loop
async def test_requests_are_spread_out_under_discords_limit(monkeypatch):
    pauses, pacer = [], pacing.Pacer()

    async def sleep(seconds):
        pauses.append(seconds)

    loop = SimpleNamespace(time=lambda: 100.0)
    monkeypatch.setattr(
        pacing, "asyncio", SimpleNamespace(sleep=sleep, get_running_loop=lambda: loop)
    )
    for _ in range(100):
        await pacer.wait()
    assert sum(pause < 0.999 for pause in pauses) == 40
