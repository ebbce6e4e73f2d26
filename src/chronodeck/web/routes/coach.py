"""The deck builder's questions to the lab."""

from collections.abc import Callable
from functools import partial
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel

from chronodeck.lab.analyses import coaching
from chronodeck.progression.profile import DeckIds
from chronodeck.web.host import Context, RequestContext, answer

router = APIRouter(prefix="/api/deck")


class _Question(BaseModel):
    deck: DeckIds
    dungeon: int


async def _ask(job: Callable[..., Any], body: _Question, context: RequestContext) -> Response:
    player = await context.hero()
    profile = (await context.host.for_play.run(partial(context.game.look, player))).profile
    question = partial(job, context.game.pack, profile, body.deck, body.dungeon)
    return answer(await context.host.jobs.run(player, context.language, question))


@router.post("/test")
async def test_deck(body: _Question, context: Context) -> Response:
    return await _ask(coaching.try_deck, body, context)


@router.post("/swap")
async def suggest_swap(body: _Question, context: Context) -> Response:
    return await _ask(coaching.suggest_swap, body, context)
