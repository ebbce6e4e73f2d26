"""The draft in the game. A run's own commands play it, on a hero that is made for each of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from chronodeck.errors import N_, InputError
from chronodeck.game.commands import battles, puzzles, runs
from chronodeck.game.commands.play import Command, Play
from chronodeck.game.commands.raids import day_of
from chronodeck.progression import run_loop
from chronodeck.progression.dice import Dice
from chronodeck.progression.draft import draft_hero, draft_stage
from chronodeck.progression.profile import Draft, Profile
from chronodeck.progression.world import World

# The other notices tell of what the draft's hero gains, and does not keep.
_TOLD = ("trap", "trap_spotted", "rest", "ambush", "solved", "skipped", "edge", "drafted")
_ENDINGS = {"cleared": "draft_won", "defeated": "draft_over", "retreated": "draft_over"}


def draft_of(world: World, profile: Profile) -> Draft | None:
    """While its pack has no draft, a stored one waits."""
    return profile.draft if world.draft.battles else None


@contextmanager
def drafting(play: Play) -> Iterator[Play]:
    """The play of the draft's hero. Only the draft itself, and its score, outlast it."""
    draft = draft_of(play.world, play.profile)
    if draft is None:
        raise InputError(N_("No draft is under way."))
    won, was_open = draft.won, draft.outcome is None
    hero = draft_hero(play.world, play.profile, draft)
    inner = replace(play, profile=hero, notices=[], ledger=[])
    yield inner
    play.notices += [notice for notice in inner.notices if notice["kind"] in _TOLD]
    play.draft_fight, play.is_watched = inner.fight, inner.is_watched
    if hero.run is None:
        play.profile.draft = None
    if draft.won > won and inner.fight is not None:
        draft.turns += inner.fight.turn
    has_ended = was_open and draft.outcome is not None
    if has_ended:
        play.profile.drafts_won += draft.outcome == "cleared"
        play.tell(_ENDINGS[str(draft.outcome)], count=draft.won)
    if draft.day and (has_ended or draft.won > won):
        play.daily_drafts.record(play.user_id, draft, won)


def move_on(world: World, draft: Draft) -> None:
    """To the next battle's dungeon. The last battle would replay wrongly there, so it goes."""
    stage = draft_stage(world, draft.won)
    draft.dungeon, draft.depth, draft.battle = stage.dungeon.id, stage.depth, None


class BeginDraft(Command):
    type: Literal["begin_draft"] = "begin_draft"
    daily: bool = False

    def apply(self, play: Play) -> None:
        profile, plan = play.profile, play.world.draft
        if not plan.battles:
            raise InputError(N_("This pack has no draft."))
        if profile.draft is not None and profile.draft.outcome is None:
            raise InputError(N_("A draft is already under way."))
        profile.drafts_begun += 1
        # Not from `play.dice`, whose next throw is the campaign's.
        seed = Dice(profile.seed, profile.drafts_begun).aside().seed()
        day = day_of(play.now) if self.daily else ""
        if day:
            if not play.daily_drafts.enter(day, play.user_id):
                raise InputError(
                    N_("You have played today's draft. The next comes at midnight UTC.")
                )
            seed = play.daily_drafts.seed(day, Dice(seed, play.now.toordinal()).seed())
        first = plan.battles[0]
        profile.draft = Draft(
            dungeon=first.dungeon, depth=first.depth, deck=list(plan.deck), seed=seed, day=day
        )
        with drafting(play) as inner:
            runs.advance(inner, profile.draft, run_loop.Begin())


class TakeCard(Command):
    type: Literal["take_card"] = "take_card"
    skill: int
    slot: int  # from 0

    def apply(self, play: Play) -> None:
        runs.advance(play, runs.active_run(play), run_loop.TakeCard(self.skill, self.slot))


class SkipCards(Command):
    type: Literal["skip_cards"] = "skip_cards"

    def apply(self, play: Play) -> None:
        runs.advance(play, runs.active_run(play), run_loop.SkipCards())


class _OnTheDraft(Command):
    command: Command

    def apply(self, play: Play) -> None:
        with drafting(play) as inner:
            draft = inner.profile.run
            assert isinstance(draft, Draft)
            if draft.ways and isinstance(self.command, TakeCard | SkipCards | runs.ChooseWay):
                move_on(play.world, draft)
            self.command.apply(inner)


def in_draft(command: Command) -> Command:
    """For the server's own commands, such as those of a room."""
    return _OnTheDraft(command=command)


class InDraft(_OnTheDraft):
    """What a client may send."""

    type: Literal["in_draft"] = "in_draft"
    command: Annotated[
        TakeCard
        | SkipCards
        | runs.ChooseWay
        | runs.Retreat
        | runs.Leave
        | battles.Step
        | battles.Finish
        | battles.Reserve
        | battles.Aim
        | puzzles.WalkPast,
        Field(discriminator="type"),
    ]
