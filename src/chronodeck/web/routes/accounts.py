"""Signing up, logging in, codes, and the leaderboard."""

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


def _accounts(context: RequestContext) -> Accounts:
    assert context.host.accounts is not None
    return context.host.accounts


def _with_session(request: Request, session: str) -> Response:
    response = answer({})
    is_tls = request.url.scheme == "https"
    response.set_cookie(SESSION_COOKIE, session, SESSION_SECONDS, secure=is_tls, httponly=True)
    return response


@router.post("/register")
def register(body: _Login, request: Request, context: Context) -> Response:
    session = _accounts(context).register(body.name, body.password, address_of(request))
    return _with_session(request, session)


@router.post("/login")
def log_in(body: _Login, request: Request, context: Context) -> Response:
    session = _accounts(context).log_in(body.name, body.password, address_of(request))
    return _with_session(request, session)


@router.post("/reset")
def reset_password(body: _Reset, request: Request, context: Context) -> Response:
    session = _accounts(context).reset_password(body.code, body.password, address_of(request))
    return _with_session(request, session)


@router.post("/logout")
def log_out(context: Context) -> Response:
    _accounts(context).log_out(context.session)
    response = answer({})
    response.delete_cookie(SESSION_COOKIE)
    return response


@router.get("/account")
def account(context: Context) -> Response:
    own = _accounts(context).holder(context.session)
    return answer({"name": own.name, "linked": own.discord_id is not None})


@router.post("/link-code")
def link_code(context: Context) -> Response:
    accounts = _accounts(context)
    code = accounts.link_code(accounts.holder(context.session))
    return answer({"code": code, "minutes": CODE_MINUTES})


@router.get("/leaderboard")
def leaderboard(context: Context) -> Response:
    player = context.player()
    rows = map(asdict, _accounts(context).leaders(context.game.pack.world))
    return answer([{"is_you": row.pop("hero_id") == player} | row for row in rows])
