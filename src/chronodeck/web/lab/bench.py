"""The lab's jobs, which outlive the page that asked for them, and the mark for its diffs."""

import asyncio
import logging
import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial

from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError
from chronodeck.game.accounts.service import TooMany
from chronodeck.tables.editing import Written
from chronodeck.web.lab.questions import Answer, Question, work_out
from chronodeck.web.worker import Refused, WorkerPool

MOST_RUNNING = 3
MOST_KEPT = 5  # of each kind


@dataclass
class Job:
    id: str
    question: Question
    fingerprint: str  # of the pack that it was asked about
    task: asyncio.Task[None] = field(init=False)
    progress: float = 0
    answer: Answer | None = None
    refusal: Refused | None = None
    written: Written | None = None

    @property
    def state(self) -> str:
        return "done" if self.answer else "refused" if self.refusal else "running"


class Bench:
    """Its workers are its own, so the editor and the deck builder never wait for the lab."""

    def __init__(self, pack: LoadedPack) -> None:
        self.jobs: dict[str, Job] = {}  # the oldest first
        self._workers = WorkerPool(most_idle=1)
        self.mark(pack)

    def mark(self, pack: LoadedPack) -> None:
        self.marked, self.marked_at = pack, datetime.now(UTC)

    def start(self, question: Question, pack: LoadedPack) -> Job:
        if sum(job.state == "running" for job in self.jobs.values()) >= MOST_RUNNING:
            raise TooMany(
                N_("The lab runs {most} jobs at a time. Wait for one, or cancel it."),
                most=MOST_RUNNING,
            )
        alike = [job for job in self.jobs.values() if job.question.kind == question.kind]
        for old in alike[: 1 - MOST_KEPT]:
            if old.state != "running":
                del self.jobs[old.id]
        job = Job(secrets.token_hex(8), question, pack.fingerprint)
        job.task = asyncio.create_task(self._run(job, pack, self.marked))
        self.jobs[job.id] = job
        return job

    async def _run(self, job: Job, pack: LoadedPack, marked: LoadedPack) -> None:
        work = partial(work_out, job.question, pack, marked)
        try:
            job.answer = await self._workers.run(work, partial(setattr, job, "progress"))
        except Refused as refusal:
            job.refusal = refusal
        except Exception:
            logging.getLogger(__name__).exception("a lab job failed")
            job.refusal = Refused.of(InputError(N_("The lab failed. The server's log says why.")))

    async def discard(self, job: Job) -> None:
        """Returns once its work has stopped."""
        del self.jobs[job.id]
        job.task.cancel()
        await asyncio.wait([job.task])

    def close(self) -> None:
        self._workers.close()
