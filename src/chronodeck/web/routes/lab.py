"""The designer's pages: the lab, and the state of a pack that is being edited."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from chronodeck import Pack, lab
from chronodeck.content.limits import seed_or_random
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError
from chronodeck.game.service import LOCAL_PLAYER
from chronodeck.lab.analyses.sweeping import values_between
from chronodeck.lab.reports import documents, workbooks
from chronodeck.lab.reports.report import laid_out
from chronodeck.lab.runner.engine_status import why_slow
from chronodeck.web.host import Context, answer

router = APIRouter()

_MOST_BATTLES = 200_000


class _Question(BaseModel):
    kind: Literal["simulate", "compare", "sweep"]
    decks: Annotated[list[str], Field(min_length=1, max_length=10)]
    vs: str = ""
    dungeon: str = ""
    depth: int | None = None
    level: int = 1
    manual: bool = False
    battles: int = 2000
    seed: int | None = None
    cell: str = ""
    start: float = 0
    stop: float = 0
    step: float | None = None
    form: Literal["page", "html", "xlsx"] = "page"


@router.post("/api/lab")
async def ask(question: _Question, context: Context) -> Response:
    job = partial(_work_out, context.game.pack, question, context.language.code)
    result = await context.host.jobs.run(LOCAL_PLAYER, context.language, job)
    if question.form == "page":
        return answer(result)
    return Response(result, media_type="application/octet-stream")


def _work_out(pack: LoadedPack, question: _Question, language: str) -> Any:
    if not 1 <= question.battles <= _MOST_BATTLES:
        raise InputError(N_("This page fights 1 to {most:,} battles."), most=_MOST_BATTLES)
    seed = seed_or_random(question.seed)
    shared: dict[str, Any] = question.model_dump(include={"vs", "dungeon", "depth", "battles"}) | {
        "hero": lab.Hero(level=question.level, ultimate="manual" if question.manual else "auto"),
        "pack": Pack(pack),
        "seed": seed,
        "workers": lab.Workers(count=1),
    }
    if question.kind == "simulate":
        report = lab.simulate(question.decks[0], **shared)
    elif question.kind == "compare":
        report = lab.compare(question.decks, **shared)
    else:
        values = values_between(question.start, question.stop, question.step)
        report = lab.sweep(question.cell, values, question.decks[0], **shared)
    title, sections = laid_out(report, language)
    if question.form == "html":
        return documents.page(title, sections, language).encode()
    if question.form == "xlsx":
        return workbooks.workbook(title, sections)
    return {"title": title, "seed": seed, "sections": [section.to_dict() for section in sections]}


@router.get("/api/lab/engine")
def engine_status(context: Context) -> Response:
    reason = why_slow()
    return answer({"slow": reason and context.language.message(reason)})


@router.get("/plotly.js")
def plotly() -> FileResponse:
    return FileResponse(documents.plotly_script(), media_type="text/javascript")


@router.get("/api/pack")
def pack_state(context: Context) -> Response:
    live = context.host.live
    if live is None:
        return answer({"edition": 0, "faults": [], "warnings": []})
    live.refresh()
    faults, warnings = (
        [*map(context.language.message, each)] for each in (live.faults, live.warnings)
    )
    return answer({"edition": live.edition, "faults": faults, "warnings": warnings})
