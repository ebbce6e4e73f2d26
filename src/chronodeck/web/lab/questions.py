"""What the Lab page may ask, and the work that answers it. No question names a file."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, FiniteFloat

from chronodeck import Pack, lab
from chronodeck.content.addresses import find_cell
from chronodeck.content.limits import seed_or_random
from chronodeck.content.loader import reload_pack
from chronodeck.content.pack import LoadedPack
from chronodeck.content.write_back import edits_of, with_edits
from chronodeck.errors import N_, InputError
from chronodeck.lab.analyses.sweeping import values_between
from chronodeck.lab.audits.whole import PARTS
from chronodeck.lab.reports import documents, workbooks
from chronodeck.lab.reports.layout import Section
from chronodeck.lab.reports.report import laid_out
from chronodeck.tables.findings import PackError, located
from chronodeck.text.language import LANGUAGES
from chronodeck.web.worker import OnProgress

_MOST_BATTLES = 200_000

FileForm = Literal["html", "xlsx"]


class Fight(BaseModel):
    vs: str = ""
    dungeon: str = ""


class Question(Fight):
    kind: Literal["simulate", "compare", "sweep", "weights", "tune", "diff", "audit"]
    decks: Annotated[list[str], Field(max_length=10)] = []
    depth: int | None = None
    level: int | None = None  # 1; but in a diff, each monster's own
    manual: bool = False
    modifiers: str = ""
    battles: int = 2000
    seed: int | None = None
    # sweep
    cell: str = ""
    start: float = 0
    stop: float = 0
    step: float | None = None
    # weights
    stats: list[str] = []
    # tune
    cells: list[str] = []
    targets: list[str] = []
    more_fights: Annotated[list[Fight], Field(max_length=50)] = []
    # diff
    before: Literal["mark", "now"] = "mark"
    changes: dict[str, FiniteFloat] = {}
    # audit
    parts: list[str] = list(PARTS)
    effort: float = 1.0


@dataclass(frozen=True)
class Answer:
    """A report as it is shown and saved, in every language."""

    seed: int
    layouts: dict[str, tuple[str, list[Section]]]
    values: dict[str, float]  # by address, the tuned cells that meet the targets

    def page(self, language: str) -> dict[str, Any]:
        title, sections = self.layouts[language]
        return {"title": title, "seed": self.seed, "sections": [s.to_dict() for s in sections]}

    def file(self, form: FileForm, language: str) -> bytes:
        title, sections = self.layouts[language]
        if form == "html":
            return documents.page(title, sections, language).encode()
        return workbooks.workbook(title, sections)


def work_out(
    question: Question, pack: LoadedPack, marked: LoadedPack, on_progress: OnProgress | None = None
) -> Answer:
    if not 1 <= question.battles <= _MOST_BATTLES:
        raise InputError(N_("This page fights 1 to {most:,} battles."), most=_MOST_BATTLES)
    seed = seed_or_random(question.seed)
    work: dict[str, Any] = {"seed": seed, "workers": lab.Workers(on_progress=on_progress)}
    if question.kind == "audit":
        asked = question.model_dump(include={"parts", "decks", "effort"})
        report = lab.audit(Pack(pack), **asked, **work)
    elif question.kind == "diff":
        report = _diff(question, marked if question.before == "mark" else pack, pack, work)
    else:
        report = _fight(question, pack, work)
    cells = report.data["cells"] if question.kind == "tune" and report.data["met"] else []
    values = {cell["cell"]: cell["to"] for cell in cells if cell["to"] != cell["from"]}
    return Answer(seed, {code: laid_out(report, code) for code in LANGUAGES}, values)


def _hero(question: Question) -> lab.Hero:
    return lab.Hero(
        level=1 if question.level is None else question.level,
        ultimate="manual" if question.manual else "auto",
        modifiers=question.modifiers,
    )


def _fight(question: Question, pack: LoadedPack, work: dict[str, Any]) -> lab.Report:
    if not question.decks:
        raise InputError(N_("Choose a deck."))
    shared = work | question.model_dump(include={"vs", "dungeon", "depth", "battles"})
    shared |= {"hero": _hero(question), "pack": Pack(pack)}
    deck = question.decks[0]
    match question.kind:
        case "compare":
            return lab.compare(question.decks, **shared)
        case "sweep":
            values = values_between(question.start, question.stop, question.step)
            return lab.sweep(question.cell, values, deck, **shared)
        case "weights":
            return lab.weights(deck, stats=question.stats, **shared)
        case "tune":
            fights = [question, *question.more_fights]
            shared |= {"vs": [f.vs for f in fights], "dungeon": [f.dungeon for f in fights]}
            return lab.tune(question.cells, decks=question.decks, target=question.targets, **shared)
    return lab.simulate(deck, **shared)


def _diff(
    question: Question, before: LoadedPack, now: LoadedPack, work: dict[str, Any]
) -> lab.Report:
    numbers = ((cell, find_cell(now, cell), value) for cell, value in question.changes.items())
    try:
        after = reload_pack(with_edits(now.snapshot, edits_of(numbers)))
    except PackError as error:
        fault = located(error.findings[0])
        raise InputError(N_("The pack cannot take these changes: {fault}"), fault=fault) from error
    if after.fingerprint == before.fingerprint:
        raise InputError(
            N_("Before and after are the same. Change a cell here, or edit and save the pack.")
        )
    return lab.diff(
        Pack(before),
        Pack(after),
        decks=question.decks,
        hero=None if question.level is None else _hero(question),
        battles=question.battles,
        **work,
    )
