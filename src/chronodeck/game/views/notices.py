"""What a command did, in the player's language."""

from typing import NotRequired, TypedDict, cast

from chronodeck.errors import N_
from chronodeck.game.commands.play import Notice
from chronodeck.progression.world import World
from chronodeck.text.describe import Describer

_WORDING = {
    "gold": N_("+{count} {currency}"),
    "experience": N_("+{count} experience"),
    "materials": N_("{element} material +{count}"),
    "book": N_("New skill: {skill}"),
    "duplicate": N_("A second {skill} book turns into {count} {element} materials"),
    "level": N_("Level up! You are level {level}"),
    "proficiency": N_("{skill} reaches proficiency {rank}, from the next battle on"),
    "quest_ready": N_("Quest done: {quest}"),
    "equipped": N_("Deck equipped"),
    "saved": N_("Saved as “{name}”"),
    "lucky": N_("A lucky craft: the materials come back"),
    "mastery": N_("Mastery rises to grade {count}"),
    "promoted": N_("Promoted to hero grade {count}"),
    "trap": N_("A trap! You lose {count} HP"),
    "trap_spotted": N_("You spot a trap and step around it"),
    "secret": N_("You find a secret room"),
    "rest": N_("You rest and regain {count} HP"),
    "chest": N_("You open a chest"),
    "ambush": N_("An ambush! The monsters get a head start"),
    "cleared": N_("Dungeon cleared: you bring home {count} {currency}"),
    "depth": N_("Depth {level} is now open"),
    "defeated": N_("Defeated: you keep {count} {currency} of {gathered:,} {currency}"),
    "retreated": N_("You retreat with {count} {currency}"),
    "solved": N_("Room solved in {count} moves (par {par})"),
    "skipped": N_("Room skipped"),
    "edge": N_("Within par: you have the edge in the next battle"),
    "drafted": N_("{skill} joins the deck"),
    "draft_won": N_("You have won all {count} battles of the draft"),
    "draft_over": N_("The draft is over. Battles won: {count}"),
    "raid_damage": N_("You dealt {count} damage to the raid boss"),
    "raid_fell": N_("The raid boss falls, and will return"),
    "raid_late": N_("Another player felled this boss first, so you get the attempt back"),
}


class NoticeView(TypedDict):
    """Beside `kind` and `text`, it has the values that its kind's wording names."""

    kind: str
    text: str
    count: NotRequired[int]
    element: NotRequired[str]
    gathered: NotRequired[int]
    level: NotRequired[int]
    name: NotRequired[str]
    par: NotRequired[int]
    quest: NotRequired[int]
    rank: NotRequired[int]
    skill: NotRequired[int]


def notice_views(notices: list[Notice], world: World, say: Describer) -> list[NoticeView]:
    return [cast(NoticeView, {**each, "text": word_notice(each, world, say)}) for each in notices]


def has_findings(notices: list[NoticeView]) -> bool:
    """Whether a way brought news that should stay up until the player begins its battle."""
    return any(notice["kind"] != "rest" for notice in notices)


def word_notice(notice: Notice, world: World, say: Describer) -> str:
    _ = say.language
    values = dict(notice)
    if "count" in notice:
        values["count"] = f"{notice['count']:,}"
    if "element" in notice:
        values["element"] = say.term(notice["element"])
    if "skill" in notice:
        values["skill"] = say.skill_name(notice["skill"])
    # A notice is stored for retries, and the pack may have changed since.
    if notice.get("quest") in world.quests:
        values["quest"] = _.name(world.quests[notice["quest"]].name)
    for step in say.rules.proficiency:
        if step.level == notice.get("rank"):
            values["rank"] = f"{step.level} ({_.name(step.name)})"
    if notice["kind"] == "defeated" and notice["gathered"] == 0:
        return _("Defeated, with nothing to lose")
    return _(_WORDING[notice["kind"]], **values)
