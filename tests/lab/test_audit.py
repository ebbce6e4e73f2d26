"""`audit` on packs small enough to know the answers, and the `aims` that it is judged by."""

import pytest

import chronodeck
from chronodeck import lab
from chronodeck.lab.audits.contenders import Hunt

ALONE = lab.Workers(count=1)
AIMS = "figure,subject,levels,at_least,at_most,claimed\n"


def audited(path, **options):
    return lab.audit(chronodeck.load_pack(path), **{"seed": 1, "workers": ALONE} | options)


def verdicts(report):
    return {entry["figure"]: entry["met"] for entry in report.data["aims"]}


@pytest.fixture
def duel(plain_pack):
    """A bear that falls in time only to a combo of two D skills."""
    return plain_pack(
        skills="id,name,type,grade,damage_percent,keywords,chance\n"
        "1,Frost,attack,D,50,freeze,80\n2,Crack,attack,D,50,shatter,\n3,Club,attack,C,100,,\n",
        combos="from,to,modifiers\nfreeze,shatter,multiplier x100\n",
        monsters="id,name,type,level,hp,attack,defence\n1,Bear,common,1,500,1,0\n",
        settings="key,value\nturn_limit,4\n",
        aims=AIMS + "lead,,,20%,,\nmodest_lead,D/C,,1%,,\nturns,,,50,,\ndungeon_gap,,,20%,,\n",
    )


def test_a_combo_leads_ten_copies_and_each_aim_is_met_missed_or_unmeasured(duel):
    report = audited(duel, parts="copies,modest,dungeons", effort=0.01)
    (level,) = report.data["levels"]
    assert {1, 2} <= set(level["best"]["skills"])
    assert (len(set(level["copies"]["skills"])), level["copies"]["win_rate"]) == (1, 0)
    assert (set(level["modest"]["skills"]), level["modest"]["rival"]["deck"]) == ({1, 2}, "3x10")
    expected = {"lead": True, "modest_lead": True, "turns": False, "dungeon_gap": None}
    assert verdicts(report) == expected
    again = lab.simulate(
        level["best"]["deck"],
        vs=1,
        pack=chronodeck.load_pack(duel),
        battles=300,
        workers=ALONE,
        seed=9,
    )
    assert level["best"]["win_rate"] == pytest.approx(again.data["win_rate"], abs=0.12)


def test_one_question_alone_is_asked_and_judged(duel, cli):
    command = ("audit", duel, "--only", "copies", "--effort", 0.01, "--seed", 1, "--workers", 1)
    printed = cli(*command, "--deck", "1x10").out
    assert ("Frost ×10" in printed, "lead over ten" in printed, "modest" in printed) == (
        True,
        True,
        False,
    )


def test_damage_by_grade_is_set_against_the_multipliers(plain_pack):
    skills = """id,name,type,grade,damage_percent,hits,target
1,Jab,attack,D,100,,
2,Twin,attack,C,50,2,
3,Maul,attack,B,200,,
4,Storm,attack,B,10,,all
"""
    report = audited(plain_pack(skills=skills, aims=AIMS + "grade_drift,,,,15%,\n"), parts="grades")
    found = [(entry["ratio"], entry["drift"]) for entry in report.data["grades"]]
    assert found == [pytest.approx(each) for each in [(1, 0), (1.2, 0), (3, 1)]]
    assert verdicts(report) == {"grade_drift": False}


def test_a_pack_is_held_to_its_own_claims_alone(plain_pack):
    assert audited(plain_pack(), parts="claims").data["claims"] == []
    (claim,) = audited(plain_pack(aims=AIMS + 'chain_bag,"3,3",,,,90%\n'), parts="claims").data[
        "claims"
    ]
    assert (claim["claimed"], claim["measured"]) == (0.9, pytest.approx(0.8879, abs=1e-4))


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("leed,,,40%,,", "lead"),
        ("lead,,,40,,", "like 40%"),
        ("lead,,,,,", "needs at_least"),
        ("turns,,,20,12,", "more than"),
        ("turns,,999,1,,", "1 to 100"),
        ("modest_lead,B,,1%,,", "two grades"),
        ("chain_bag,9/9,,,,1%", "each step"),
    ],
)
def test_an_aim_that_cannot_be_judged_is_an_error(plain_pack, cli, row, words):
    (finding,) = cli("check", plain_pack(aims=AIMS + row), "--json").json["findings"]
    assert (finding["file"], words in finding["message"]) == ("aims.csv", True)


def test_a_price_is_judged_by_skills_of_like_worth_and_a_lone_heal_by_all_skills(plain_pack):
    rows = [f"{id_},Hit {id_},attack,D,100,,shop," for id_ in range(1, 7)]
    rows += ["7,Dear,attack,D,100,,shop,999999", "8,Cheap,attack,D,100,,shop,1"]
    skills = "id,name,type,grade,damage_percent,heal_percent,source,price\n" + "\n".join(rows)
    data = audited(plain_pack(skills=skills + "\n9,Drop,heal,D,0,1,drop,"), parts="worth").data
    flagged = {entry["skill"]: entry["verdict"] for entry in data["prices"] if entry["verdict"]}
    assert flagged == {7: "dear", 8: "cheap"}
    assert {e["skill"]: e["verdict"] for e in data["skills"] if e["verdict"]} == {9: "below"}


def test_the_search_starts_from_a_known_deck(duel, monkeypatch):
    with (duel / "aims.csv").open("a") as aims:
        aims.write('known_deck,"1x6,2x4",,,,\n')
    founders, run = [], Hunt.run
    monkeypatch.setattr(Hunt, "run", lambda *given: founders.extend(given[2]) or run(*given))
    report = audited(duel, parts="copies", effort=0.01)
    assert (founders, "known_deck" in verdicts(report)) == ([(1,) * 6 + (2,) * 4], False)
