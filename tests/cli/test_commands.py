import json
import socket
import subprocess

import pytest

from chronodeck.lab.analyses.intervals import wilson_interval
from tests.player import SMALL_PACK, Player, open_game

STARTER = "1001x5,1101x3,2001x2"
WORKBENCH = ("--vs", "dummy", "--attack", 1000, "--steady", "--json")


def events(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


@pytest.mark.parametrize(
    ("deck", "options", "damage"),
    [
        ("1001x10", (), 1400),
        ("강타x10@6", (), 1820),
        ("1101x10", (), 1750),
        ("1001x10", ("--mastery", "full", "--hero-grade", 6, "--gacha", 1.08), 4144),
        ("1001x10", ("--mastery", "6,0,0"), 1484),
    ],
)
def test_the_worked_examples(cli, deck, options, damage):
    log = events(cli("battle", deck, *WORKBENCH, "--turns", 1, *options))
    assert next(event["amount"] for event in log if event["event"] == "damage") == damage


def test_order_draws_those_skills_and_stops(cli):
    log = events(cli("battle", STARTER, *WORKBENCH, "--order", "2001,1101,2001,2001"))
    assert [(e["turn"], e["actor"], e["skill"]) for e in log if e["event"] == "skill"] == [
        (1, "hero", 2001),
        (2, "hero", 1101),
        (3, "hero", 2001),
        (4, "hero", 2001),
    ]
    state = next(e for e in log if e["event"] == "state")
    assert [state[key] for key in ("target", "keyword", "stacks", "turns")] == [0, "burn", 1, 2]
    assert [e["amount"] for e in log if e["event"] == "heal"] == [60] * 3
    assert log[-1] == {"turn": 4, "event": "end", "winner": None}


def test_a_combo_event_has_from_to_and_depth(cli):
    log = events(cli("battle", "3x5,4x5", *WORKBENCH, "--order", "3,4", "--pack", SMALL_PACK))
    assert [(e["from"], e["to"], e["depth"]) for e in log if e["event"] == "combo"] == [
        ("burn", "incinerate", 2)
    ]


def test_explain_shows_each_factor_in_either_language(cli):
    arguments = ("battle", "1101x10", *WORKBENCH[:-1], "--turns", 1, "--explain")
    assert "× 1.75  damage bonuses (Fire density +35%, Glass Cannon +40%)" in cli(*arguments).out
    assert "화염 밀도 +35%, 글래스 캐논 +40%" in cli(*arguments, "--lang", "ko").out


def test_a_name_stays_text_in_the_terminal(cli, write_pack):
    pack = write_pack(skills="id,name,type\n1,[red]{x}\x1b[2J:fire:,attack\n")
    assert "[red]{x}[2J:fire:" in cli("deck", "1x10", "--pack", pack).out


def test_simulate_adds_up_the_battles_that_battle_replays(cli):
    shared = (STARTER, "--vs", "101,1", "--seed", 5, "--json")
    logs = [events(cli("battle", *shared, "--index", index)) for index in range(6)]
    summary = cli("simulate", *shared, "--battles", 6).json
    assert summary["wins"] == sum(log[-1]["winner"] == "hero" for log in logs)
    assert summary["mean_turns"] == sum(log[-1]["turn"] for log in logs) / 6
    assert summary["actions"] == sum(e["event"] in ("skill", "charge") for log in logs for e in log)


def test_wilsons_interval_matches_published_values():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)


def test_the_installed_game_simulates_the_field_data_alike_on_any_workers(installed, field_path):
    def run(workers):
        command = [installed / "chronodeck", "simulate", STARTER, "--pack", field_path, "--vs", "5"]
        command += [
            "--level",
            "5",
            "--battles",
            "100000",
            "--seed",
            "3",
            "--workers",
            workers,
            "--json",
        ]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    alone = run("1")
    assert (alone["compiled"], alone["battles"]) == (True, 100_000)
    assert alone["win_rate_ci"][0] <= alone["win_rate"] <= alone["win_rate_ci"][1]
    assert run("3") == alone


def test_check_counts_and_exits_one_on_an_error(cli, write_pack):
    assert cli("check", SMALL_PACK, "--json").json["skills"] == 13
    ran = cli("check", write_pack(skills="id,name,type\n1,a,attack\n2,b,spell\n"), "--json")
    (error,) = [f for f in ran.json["findings"] if f["severity"] == "error"]
    assert (ran.code, error["file"], error["row"], error["id"]) == (1, "skills.csv", 3, 2)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("deck", "1001x9"), "this one has 9"),
        (("deck", "Firebal x10"), "Did you mean “Fireball”"),
        (("deck", STARTER, "--pack", "nowhere"), "no file or folder nowhere"),
        (("battle", STARTER, "--vs", "dumy"), "Did you mean “dummy”"),
        (("battle", STARTER, "--vs", "1x6"), "1 to 5 monsters"),
        (("battle", STARTER, "--vs", "1", "--order", "7001"), "not in the deck"),
        (("battle", STARTER, "--vs", "1", "--level", 101), "level must be from 1 to 100"),
        (("battle", STARTER, "--vs", "1", "--attack", "nan"), "--attack must be"),
        (("battle", STARTER, "--vs", "1", "--mastery", "6,5,5"), "from 0 to 3"),
        (("simulate", STARTER, "--vs", "1", "--battles", 0), "--battles must be"),
        (("simulate", STARTER, "--vs", "1", "--seed", -1), "seed must be"),
        (("mastery", "report", "--hero-grade", 9), "no hero grade 9"),
        (("mastery", "reprice", "--write"), "table of your own"),
        (("export",), "no database at"),
        (("import", "missing.json"), "cannot be read"),
    ],
)
def test_bad_input_exits_two_with_its_cause_and_writes_nothing(cli, tmp_path, arguments, words):
    ran = cli(*arguments)
    assert (ran.code, ran.out) == (2, "")
    assert words in ran.err
    assert list(tmp_path.iterdir()) == []


def test_a_port_in_use_is_refused_before_anything_is_written(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = cli("play", "--port", taken.getsockname()[1], "--no-browser")
    assert (ran.code, "is in use" in ran.err, list(tmp_path.iterdir())) == (2, True, [])


def test_export_and_import(cli, tmp_path):
    Player(open_game(db=tmp_path / "a.db")).has(gold=321)
    assert (
        cli("export", tmp_path / "me.json", "--db", tmp_path / "a.db", "--pack", SMALL_PACK).code
        == 0
    )
    assert "321 G" in cli("import", tmp_path / "me.json", "--pack", SMALL_PACK).out
    assert cli("export", "--pack", SMALL_PACK).json["profile"]["gold"] == 321
    assert cli("import", tmp_path / "me.json").code == 2


def test_faults_in_tables_are_told_in_korean_too(cli, write_pack, monkeypatch):
    path = write_pack(skills="id,name,type,hits\n1,{베기},공걱,1\n2,Cut,attack,0\n")
    told = [
        "skills.csv, 2행, type 열: '공걱': 모르는 스킬 타입입니다. 혹시 '공격'인가요?",
        "skills.csv, 3행, hits 열: '0': 1 이상이어야 합니다.",
    ]
    assert all(line in cli("check", path, "--lang", "ko").out for line in told)
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    assert cli("deck", "1x10", "--pack", path).err.splitlines() == [
        "오류: 오류 2개:",
        *(f"  {line}" for line in told),
    ]
    assert "is no skill type" in cli("deck", "1x10", "--pack", path, "--lang", "en").err
    assert "is no skill type" in cli("check", path, "--json").json["findings"][0]["message"]


@pytest.mark.parametrize(
    ("command", "english", "korean"),
    [
        (("mastery", "report"), "Price a point", "1%p당 가격"),
        (("mastery", "compare", "@6", "@6"), "Mastery alone", "마스터리만"),
        (("mastery", "reprice"), "on the curve", "곡선과 일치"),
        (("puzzle", "verify", "--pack", SMALL_PACK), "Proved", "증명"),
        (("campaign", "--pack", SMALL_PACK, "--max-runs", 2), "not reached", "도달하지 못함"),
    ],
)
def test_a_designers_tables_come_in_both_languages(cli, command, english, korean):
    assert english in cli(*command, "--lang", "en").out
    printed = cli(*command, "--lang", "ko").out
    assert (english in printed, korean in printed) == (False, True)


def test_help_and_the_parsers_complaints_come_in_korean(cli, monkeypatch):
    assert "풀이를 출력합니다" in cli("puzzle", "solve", "-h", "--lang", "ko").out
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    for arguments, words in [
        (["simulat"], "없는 이름입니다"),
        (["deck"], "값이 필요합니다"),
        (["simulate", "1", "--seed", "x"], "정수를 주세요"),
        (["restore", "none.gz", "--db", "ftp://a"], "URL을 주세요"),
    ]:
        ran = cli(*arguments)
        assert (ran.code, words in ran.err) == (2, True), ran.err
