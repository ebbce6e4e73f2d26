"""The designer's pages: the lab, and the state of a pack that is being edited."""

import asyncio
from datetime import datetime
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Response
from fastapi.responses import FileResponse

from chronodeck.content.pack_files import TABLES
from chronodeck.content.write_back import write_back
from chronodeck.errors import N_, InputError
from chronodeck.game.live_pack import LivePack
from chronodeck.game.service import LOCAL_PLAYER
from chronodeck.lab.audits.whole import PARTS
from chronodeck.lab.reports import documents
from chronodeck.lab.runner.engine_status import why_slow
from chronodeck.lab.runner.scenario import modifiers_of
from chronodeck.web.host import Context, RequestContext, answer
from chronodeck.web.lab import choices
from chronodeck.web.lab.bench import Job
from chronodeck.web.lab.questions import Answer, FileForm, Question, work_out

router = APIRouter()

_FILE = "application/octet-stream"


class _QuestionWithForm(Question):
    form: Literal["page"] | FileForm = "page"


@router.post("/api/lab")
async def ask_and_wait(question: _QuestionWithForm, context: Context) -> Response:
    work = partial(work_out, question, context.game.pack, context.host.lab.marked)
    found: Answer = await context.host.jobs.run(LOCAL_PLAYER, context.language, work)
    if question.form == "page":
        return answer(found.page(context.language.code))
    return Response(found.file(question.form, context.language.code), media_type=_FILE)


def _files(context: RequestContext) -> LivePack:
    assert context.host.live is not None
    return context.host.live


@router.get("/api/lab/state")
async def lab_state(context: Context) -> Response:
    bench, pack = context.host.lab, context.game.pack
    state = {
        "jobs": [_job_view(job, context) for job in bench.jobs.values()],
        "marked_at": bench.marked_at,
        "has_changed": bench.marked.fingerprint != pack.fingerprint,
        "is_behind": not context.host.reloads and _files(context).is_behind,
    }
    return answer(state)


def _job_view(job: Job, context: RequestContext) -> dict[str, Any]:
    written = job.written and {
        "backups": [path.name for path in job.written.backups],
        "stale": job.written.stale,
    }
    return {
        "id": job.id,
        "kind": job.question.kind,
        "state": job.state,
        "progress": job.progress,
        "refusal": job.refusal and job.refusal.words[context.language.code],
        "is_outdated": job.fingerprint != context.game.pack.fingerprint,
        "written": written,
    }


@router.post("/api/lab/jobs")
async def start_job(question: Question, context: Context) -> Response:
    if context.host.reloads:
        await asyncio.to_thread(_files(context).refresh)  # it may have been saved just now
    return answer(_job_view(context.host.lab.start(question, context.host.game.pack), context))


async def _job(job_id: str, context: Context) -> Job:
    if job_id not in context.host.lab.jobs:
        raise HTTPException(404, context.language("The lab no longer has this job. Run it again."))
    return context.host.lab.jobs[job_id]


_Job = Annotated[Job, Depends(_job)]


def _answer_of(job: Job) -> Answer:
    if job.answer is None:
        raise InputError(N_("This job has no report."))
    return job.answer


@router.delete("/api/lab/jobs/{job_id}")
async def cancel_job(job: _Job, context: Context) -> Response:
    await context.host.lab.discard(job)
    return answer({})


@router.get("/api/lab/jobs/{job_id}/report")
def report(job: _Job, context: Context) -> Response:
    found = _answer_of(job)
    return answer(found.page(context.language.code) | {"values": found.values})


@router.get("/api/lab/jobs/{job_id}/report.{form}")
def report_file(job: _Job, form: FileForm, context: Context) -> Response:
    return Response(_answer_of(job).file(form, context.language.code), media_type=_FILE)


@router.post("/api/lab/jobs/{job_id}/write")
def write_values(job: _Job, context: Context) -> Response:
    values, files = _answer_of(job).values, _files(context)
    if not context.host.owns_pack:
        raise InputError(N_("The bundled pack is not changed. Play a pack of your own for that."))
    if not values:
        raise InputError(N_("This report has no values to write."))
    if files.is_behind or job.fingerprint != context.game.pack.fingerprint:
        raise InputError(N_("The pack has changed since these values were found. Tune again."))
    job.written = write_back(context.game.pack, values, datetime.now())
    files.refresh()
    return answer({})


@router.post("/api/lab/mark")
def mark(context: Context) -> Response:
    context.host.lab.mark(context.game.pack)
    return answer({})


@router.post("/api/lab/reload")
def reload(context: Context) -> Response:
    files = _files(context)
    files.refresh()
    return answer({"faults": [*map(context.language.message, files.faults)]})


@router.get("/api/lab/choices")
def lab_choices(context: Context) -> Response:
    pack = context.game.pack
    offered = {
        "pack": pack.id,
        "can_write": context.host.owns_pack,
        "tables": choices.tables(pack, context.say),
        "stats": choices.stats(context.say),
        "audit_parts": PARTS,
        "top_proficiency": len(pack.rules.proficiency),
    }
    return answer(offered)


@router.get("/api/lab/numbers")
def numbers(table: str, row: str, context: Context) -> Response:
    return answer(choices.numbers(context.game.pack, TABLES.require(table), row))


@router.get("/api/lab/deck")
def deck(code: str, context: Context) -> Response:
    slots = context.game.pack.deck(code)
    return answer([{"id": slot.skill.id, "level": slot.level} for slot in slots if slot.skill])


@router.get("/api/lab/modifiers")
def modifiers(text: str, context: Context) -> Response:
    return answer({"text": context.say.modifiers(modifiers_of(context.game.pack, text))})


@router.get("/api/lab/engine")
def engine_status(context: Context) -> Response:
    reason = why_slow()
    return answer({"slow": reason and context.language.message(reason)})


@router.get("/plotly.js")
def plotly() -> FileResponse:
    return FileResponse(documents.plotly_script(), media_type="text/javascript")


@router.get("/api/pack")
def pack_state(context: Context) -> Response:
    if not context.host.reloads:
        return answer({"edition": 0, "faults": [], "warnings": []})
    live = _files(context)
    live.refresh()
    faults, warnings = (
        [*map(context.language.message, each)] for each in (live.faults, live.warnings)
    )
    return answer({"edition": live.edition, "faults": faults, "warnings": warnings})
