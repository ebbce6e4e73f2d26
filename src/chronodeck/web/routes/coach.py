"""The deck builder's questions to the lab."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel

from chronodeck.lab import coaching
from chronodeck.progression.profile import DeckIds
from chronodeck.web.host import Asker, Asking, answer

router = APIRouter(prefix="/api/deck")


class _Question(BaseModel):
    deck: DeckIds
    dungeon: int


async def _ask(job: Callable[..., Any], body: _Question, asker: Asker) -> Response:
    player = await asyncio.to_thread(asker.player)
    profile = (await asyncio.to_thread(asker.game.look, player)).profile
    question = partial(job, asker.game.pack, profile, body.deck, body.dungeon)
    return answer(await asker.host.jobs.run(player, asker.language, question))


@router.post("/test")
async def test_deck(body: _Question, asker: Asking) -> Response:
    return await _ask(coaching.try_deck, body, asker)


@router.post("/swap")
async def suggest_swap(body: _Question, asker: Asking) -> Response:
    return await _ask(coaching.suggest_swap, body, asker)
