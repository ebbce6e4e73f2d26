"""The screen of a run: its battle, and the ways on."""

import hashlib
from collections import Counter

from discord import ButtonStyle

from chronodeck.battle.model.entities import ULTIMATE
from chronodeck.bot.screen import Button, Menu, Screen, gauge, lines, safe
from chronodeck.bot.session import Session
from chronodeck.errors import N_
from chronodeck.game.views.codex import Json

TURNS_AN_EDIT = 2
_LOG_LINES = 12
_WAYS = {
    "path": N_("Straight on"),
    "elite": N_("An elite's lair"),
    "rest": N_("A place to rest"),
    "chest": N_("A chest"),
}


def battle_stamp(session: Session) -> int:
    """It holds for a whole battle, so that a press is not stale just because a turn went by."""
    run = session.result.profile.run
    seed = run.battle.seed if run is not None and run.battle is not None else 0
    return int(hashlib.sha256(str(seed).encode()).hexdigest()[:8], 16)  # the seed stays secret


def run_screen(session: Session) -> Screen:
    _, run = session.language, session.view["run"]
    battle = run["battle"]
    title = f"{run['name']} · {min(run['won'] + 1, run['battles'])} / {run['battles']}"
    told = "\n".join(f"**{safe(line)}**" for line in session.told())
    if battle is not None and not battle["over"]:
        title += f" · {_('Turn {turn}', turn=battle['turn'])}"
        text = f"{told}\n{_log(battle)}".strip()
        return Screen(
            safe(title), text, _fields(session, run), _controls(session, run), battle_stamp(session)
        )
    fields = [("HP", gauge(run["hp"], run["max_hp"]))]
    fields = fields if run["outcome"] is None else []
    if battle is not None:
        recap = battle["recap"]
        title = f"{run['name']} · {battle['log'][-1]['text']}"
        fields.append((_("Damage dealt"), lines(f"{name} {n:,}" for name, n in recap["dealt"])))
        fields += [(_("Why it was lost"), lines(recap["why"]))] if recap["why"] else []
    return Screen(safe(title), told, fields, [_ways(session, run)], session.result.version)


def _log(battle: Json) -> str:
    recent = [event for event in battle["log"] if event["turn"] > battle["turn"] - TURNS_AN_EDIT]
    return "\n".join(
        f"✨ **{safe(event['text'])}**" if event["event"] == "combo" else safe(event["text"])
        for event in recent[-_LOG_LINES:]
    )


def _fields(session: Session, run: Json) -> list[tuple[str, str]]:
    _, battle = session.language, run["battle"]
    standing = [monster for monster in battle["monsters"] if monster["hp"] > 0]
    fields = [(safe(each["name"]), _vitals(session, each)) for each in (battle["hero"], *standing)]
    combos = Counter(
        e["text"] for e in battle["log"] if e["event"] == "combo" and e["actor"] == "hero"
    )
    if combos:
        fields.append((_("Combos"), lines(f"{text} ×{n}" for text, n in combos.items())))
    left = Counter(run["deck"][slot] for slot in battle["bag"])
    names = (session.say.skill_name(id_) + (f" ×{n}" if n > 1 else "") for id_, n in left.items())
    fields.append((_("Left in the bag: {count}", count=left.total()), safe(", ".join(names))))
    if battle["manual"]:
        fields.append((_("Ultimate gauge"), gauge(battle["gauge"], battle["gauge_full"])))
    return fields


def _vitals(session: Session, fighter: Json) -> str:
    _ = session.language
    states = [
        f"{'🔻' if state['role'] == 'debuff' else '🔹'}{state['name']}"
        + (f" ×{state['stacks']}" if state["stacks"] > 1 else "")
        + f" ({_('{turns}t', **state)})"
        for state in fighter["states"]
    ]
    if fighter["charging"]:
        states.append("⚠️" + _("{name} in {turns}…", **fighter["charging"]))
    bar = gauge(fighter["hp"], fighter["max_hp"])
    return f"{bar}\n{safe(' '.join(states))}".strip()


def _controls(session: Session, run: Json) -> list[list[Button] | Menu]:
    _, battle = session.language, run["battle"]
    pace = [
        Button(f"▶ {_('Auto')}", "play", style=ButtonStyle.primary),
        Button(f"⏸ {_('Pause')}", "pause"),
        Button(_("Next turn"), "step"),
        Button(_("Skip to the end"), "finish"),
    ]
    skills = session.game.pack.catalogue.skills
    held = [i for i in dict.fromkeys(run["deck"]) if i in skills and skills[i].type == ULTIMATE]
    reserves = []
    for id_ in held if battle["manual"] else ():
        is_reserved = battle["reserved"] == id_
        label = _("🔥 Reserved") if is_reserved else _("🔥 Reserve ultimate")
        label += f": {session.say.skill_name(id_)}" if len(held) > 1 else ""
        is_dead = is_reserved or id_ not in battle["reservable"]
        reserves.append(Button(label, "reserve", id_, ButtonStyle.danger, is_dead))
    targets = [(at, each["name"], "") for at, each in enumerate(battle["monsters"]) if each["hp"]]
    aim = Menu(
        _("Aim at {name}", **battle["monsters"][battle["aim"]])[:100],
        "aim",
        targets if len(targets) > 1 else [],
    )
    return [pace, reserves, aim]


def _ways(session: Session, run: Json) -> list[Button]:
    _ = session.language
    if run["outcome"] is not None:
        return [Button(_("Continue"), "leave", style=ButtonStyle.primary)]
    if (room := run["room_ahead"]) is not None:
        name = _.name(session.game.rooms.find(room).name)
        buttons = [Button(f"🧩 {name}", "room_ahead", style=ButtonStyle.primary)]
        buttons += [Button(_("Walk past"), "walk_past")] if room in session.view["rooms"] else []
    else:
        labels = (" · ".join([_(_WAYS[way["kind"]]), *way.get("foes", ())]) for way in run["ways"])
        buttons = [Button(label, "way", at, ButtonStyle.primary) for at, label in enumerate(labels)]
    return [*buttons, Button(_("Retreat with {gold} G", gold=f"{run['gold']:,}"), "retreat")]
