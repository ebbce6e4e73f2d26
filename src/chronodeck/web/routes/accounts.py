"""Signing up, logging in, codes, and the leaderboard."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from chronodeck.game.accounts.service import CODE_MINUTES, SESSION_SECONDS, Accounts
from chronodeck.web.host import SESSION_COOKIE, Context, RequestContext, address_of, answer

router = APIRouter(prefix="/api")

_Text = Annotated[str, Field(max_length=1000)]


class _Login(BaseModel):
    name: _Text
    password: _Text


class _Reset(BaseModel):
    code: _Text
    password: _Text


class _Change(BaseModel):
    old: _Text
    password: _Text


def _accounts(context: RequestContext) -> Accounts:
    assert context.host.accounts is not None
    return context.host.accounts


async def _with_session(request: Request, begin: Callable[[Accounts], str]) -> Response:
    context = RequestContext(request)
    session = await context.host.for_logins.run(lambda: begin(_accounts(context)))
    response = answer({})
    is_tls = request.url.scheme == "https"
    response.set_cookie(SESSION_COOKIE, session, SESSION_SECONDS, secure=is_tls, httponly=True)
    return response


@router.post("/register")
async def register(body: _Login, request: Request) -> Response:
    address = address_of(request)
    return await _with_session(request, lambda it: it.register(body.name, body.password, address))


@router.post("/login")
async def log_in(body: _Login, request: Request) -> Response:
    address = address_of(request)
    return await _with_session(request, lambda it: it.log_in(body.name, body.password, address))


@router.post("/reset")
async def reset_password(body: _Reset, request: Request) -> Response:
    address = address_of(request)
    return await _with_session(
        request, lambda it: it.reset_password(body.code, body.password, address)
    )


@router.post("/password")
async def change_password(body: _Change, request: Request, context: Context) -> Response:
    return await _with_session(
        request, lambda it: it.change_password(it.holder(context.session), body.old, body.password)
    )


@router.post("/logout")
async def log_out(context: Context) -> Response:
    await context.host.for_play.run(lambda: _accounts(context).log_out(context.session))
    response = answer({})
    response.delete_cookie(SESSION_COOKIE)
    return response


@router.get("/account")
async def account(context: Context) -> Response:
    own = await context.host.for_play.run(lambda: _accounts(context).holder(context.session))
    return answer({"name": own.name, "linked": own.discord_id is not None})


@router.post("/link-code")
async def link_code(context: Context) -> Response:
    it = _accounts(context)
    code = await context.host.for_play.run(lambda: it.link_code(it.holder(context.session)))
    return answer({"code": code, "minutes": CODE_MINUTES})


@router.get("/leaderboard")
async def leaderboard(context: Context) -> Response:
    def standings() -> list[dict[str, object]]:
        hero = context.player().hero
        rows = map(asdict, _accounts(context).leaders(context.game.pack.world, hero))
        return [{"is_you": row.pop("hero_id") == hero} | row for row in rows]

    return await context.respond(standings)
