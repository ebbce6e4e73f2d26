"""The Lab page's jobs and lists, over HTTP."""

import io
import multiprocessing

import httpx
import pytest
from openpyxl import load_workbook

from chronodeck import lab, load_pack
from chronodeck.content.addresses import find_cell
from chronodeck.content.loader import load_pack as load_tables
from chronodeck.content.pack_files import PACKS
from chronodeck.lab.runner.scenario import modifiers_of
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language
from chronodeck.web.lab import bench, choices
from tests.waiting import wait_until

DUEL = {"kind": "simulate", "decks": ["1x10"], "vs": "3", "battles": 20, "seed": 1}
ENDLESS = DUEL | {"kind": "weights", "vs": "dummy", "battles": 200_000}
TUNE = DUEL | {"kind": "tune", "cells": ["monsters:3:hp"], "targets": ["turns=12..14"]}


class Designer(httpx.Client):
    def job(self, id_):
        return next(job for job in self.get("/state").json()["jobs"] if job["id"] == id_)

    def start(self, question):
        return self.post("/jobs", json=question).json()["id"]

    def finish(self, id_):
        wait_until(lambda: self.job(id_)["state"] != "running", "the job has ended")
        return self.job(id_)

    def ask(self, question):
        return self.finish(self.start(question))

    def report(self, job):
        return self.get(f"/jobs/{job['id']}/report").json()


@pytest.fixture
def designer(serve, own_pack):
    site = serve(own_pack)
    with Designer(base_url=f"{site.url}/api/lab", trust_env=False, timeout=60) as client:
        client.site = site
        yield client


def set_boss_hp(pack, hp):
    monsters = pack / "monsters.csv"
    monsters.write_text(monsters.read_text().replace("boss,1,120", f"boss,1,{hp}"))


def rows_of(report):
    return {row[0]: row[1:] for section in report["sections"] for row in section["rows"]}


def test_a_report_is_kept_in_both_languages_and_saved_as_it_was_shown(designer, own_pack):
    job = designer.ask(DUEL | {"modifiers": "attack +50%"})
    hero = lab.Hero(modifiers="attack +50%")
    own = lab.simulate("1x10", vs=3, battles=20, seed=1, hero=hero, pack=load_pack(own_pack))
    turns = own.data["mean_turns"]
    assert rows_of(designer.report(job))["Mean turns"] == [f"{turns:.2f}"]
    set_boss_hp(own_pack, 900)
    assert designer.get("/state").json()["is_behind"]
    assert designer.post("/reload").json() == {"faults": []}
    assert designer.job(job["id"])["is_outdated"]
    saved = designer.get(f"/jobs/{job['id']}/report.xlsx").content
    rows = [row[:2] for sheet in load_workbook(io.BytesIO(saved)) for row in sheet.values]
    assert ("Mean turns", pytest.approx(turns)) in rows
    korean = designer.get(f"/jobs/{job['id']}/report.html", headers={"Accept-Language": "ko"})
    assert f'평균 턴 수</td><td class="number">{turns:.2f}<' in korean.text

    against_dummy = rows_of(designer.report(designer.ask(DUEL | {"vs": "dummy"})))
    assert ("Damage a turn" in against_dummy, "Win rate" in against_dummy) == (True, False)
    assert "has 9" in designer.ask(DUEL | {"decks": ["1x9"]})["refusal"]
    for _ in range(bench.MOST_KEPT):
        designer.ask(DUEL)
    assert len(designer.get("/state").json()["jobs"]) == bench.MOST_KEPT
    assert designer.get(f"/jobs/{job['id']}/report").status_code == 404


def test_a_long_job_locks_nothing_and_its_process_ends_with_it(designer, monkeypatch):
    others = set(multiprocessing.active_children())
    endless = designer.start(ENDLESS)
    (worker,) = wait_until(lambda: set(multiprocessing.active_children()) - others, "it starts")
    wait_until(lambda: designer.job(endless)["progress"] > 0, "it tells its progress")
    assert designer.ask(DUEL)["state"] == "done"
    coached = {"deck": [1] * 10, "dungeon": 2}
    assert designer.post(f"{designer.site.url}/api/deck/test", json=coached).status_code == 200
    monkeypatch.setattr(bench, "MOST_RUNNING", 1)
    assert designer.post("/jobs", json=DUEL).status_code == 429
    assert designer.get(f"/jobs/{endless}/report").status_code == 422
    assert worker.is_alive()
    assert designer.delete(f"/jobs/{endless}").status_code == 200
    assert not worker.is_alive()
    assert [job["kind"] for job in designer.get("/state").json()["jobs"]] == ["simulate"]


def test_a_job_whose_process_is_lost_says_so(designer):
    others = set(multiprocessing.active_children())
    endless = designer.start(ENDLESS)
    (worker,) = wait_until(lambda: set(multiprocessing.active_children()) - others, "it starts")
    worker.kill()
    assert "ended early" in designer.finish(endless)["refusal"]


def test_tuned_values_are_written_only_to_the_pack_that_they_were_found_for(designer, own_pack):
    def write(job):
        return designer.post(f"/jobs/{job['id']}/write")

    def changes(**more):
        job = designer.ask({"kind": "diff", "decks": ["1x10"], "battles": 2} | more)
        return job["refusal"] or [row[3:5] for row in designer.report(job)["sections"][0]["rows"]]

    monsters = own_pack / "monsters.csv"
    assert "are the same" in changes()
    missed = designer.ask(TUNE | {"cells": ["monsters:3:hp=100..130"]})
    assert "no values" in write(missed).json()["detail"]
    overtaken = designer.ask(TUNE)
    set_boss_hp(own_pack, 125)
    edited = monsters.read_text()
    assert "has changed" in write(overtaken).json()["detail"]
    designer.post("/reload")
    assert (write(overtaken).status_code, monsters.read_text()) == (422, edited)

    job = designer.ask(TUNE)
    (hp,) = designer.report(job)["values"].values()
    assert write(job).status_code == 200
    assert monsters.read_text() == edited.replace("boss,1,125", f"boss,1,{hp}")
    (backup,) = designer.job(job["id"])["written"]["backups"]
    assert (own_pack / backup).read_text() == edited

    assert changes() == [["120", str(hp)]]
    assert changes(before="now", changes={"monsters:1:attack": 11}) == [["10", "11"]]
    assert "cannot take" in changes(changes={"monsters:1:hp": -1})
    designer.post("/mark")
    assert "are the same" in changes()


def test_the_bundled_pack_is_not_offered_for_writing(serve):
    site = serve(PACKS / "starter")
    assert not httpx.get(f"{site.url}/api/lab/choices", trust_env=False).json()["can_write"]


def test_a_rows_numbers_are_offered_and_its_ids_are_not(own_pack):
    pack = load_tables(own_pack)

    def offered(table, row):
        return {each["column"]: each.get("value") for each in choices.numbers(pack, table, row)}

    assert offered("monsters", "1") == {"level": 1, "hp": 60, "attack": 10}
    assert offered("monsters", "*") == {"level": None, "hp": None, "attack": None}
    assert offered("skills", "2") == {"effect_json:heal_percent": 10, "price": None}
    assert offered("skills", "10")["modifiers:shop.sale"] == 50


def test_whatever_the_lists_offer_is_understood(own_pack):
    pack = load_tables(own_pack)
    say = Describer(pack.catalogue, Language("ko"), pack.world.themes)
    addresses = [
        f"{table['id']}:{row['key']}:{number['column']}"
        for table in choices.tables(pack, say)
        for row in table["rows"][:4]
        for number in choices.numbers(pack, table["id"], row["key"])
    ]
    places = {(c.sheet, c.row, c.column, c.span) for c in (find_cell(pack, a) for a in addresses)}
    assert len(places) == len(addresses) > 100
    for stat in choices.stats(say):
        (modifier,) = modifiers_of(pack, f"{stat['id']} {stat['amount']}")
        assert say.modifier(modifier) == stat["name"]
