"""The screen of a run: its battle, and the ways on."""

from collections import Counter

from discord import ButtonStyle

from chronodeck.bot.screen import Button, Menu, Screen, gauge, lines, safe
from chronodeck.bot.screens.parts import emoji, mechanic_fields
from chronodeck.bot.session import Session
from chronodeck.game.views.battle import BattleView, FighterView, StateView
from chronodeck.game.views.log import LogEntry
from chronodeck.game.views.run import RunView, WayView

TURNS_AN_EDIT = 2
_LOG_LINES = 12


def run_screen(session: Session, run: RunView) -> Screen:
    _, battle = session.language, run["battle"]
    title = f"{run['name']} · {min(run['won'] + 1, run['battles'])} / {run['battles']}"
    told = "\n".join(f"**{safe(line)}**" for line in session.told())
    if battle is not None and not battle["over"]:
        title += f" · {_('Turn {turn}', turn=battle['turn'])}"
        text = f"{told}\n{_log(battle)}".strip()
        fields, controls = _fields(session, run, battle), _controls(session, battle)
        # Stamped for the whole battle, so that a press is not stale just because a turn went by.
        picture = session.picture("monsters", *(m["id"] for m in battle["monsters"] if m["hp"]))
        return Screen(safe(title), text, fields, controls, battle["id"], thumbnail=picture)
    fields = [("HP", gauge(run["hp"], run["max_hp"]))]
    fields = fields if run["outcome"] is None else []
    if battle is not None and (recap := battle["recap"]) is not None:
        title = f"{run['name']} · {battle['log'][-1]['text']}"
        fields.append((_("Damage dealt"), lines(f"{name} {n:,}" for name, n in recap["dealt"])))
        fields += [(_("Why it was lost"), lines(recap["why"]))] if recap["why"] else []
        fields += [
            (safe(f"⚠️ {each['name']}"), lines([each["hint"], *each["advice"]]))
            for each in recap["lessons"]
        ]
    if run["room_ahead"] is None:
        ahead = {m["name"]: m["hint"] for way in run["ways"] for m in way["mechanics"]}
        fields += [(safe(f"⚠️ {name}"), safe(hint)) for name, hint in ahead.items()]
    return Screen(
        safe(title),
        told,
        fields,
        [[*_ways(session, run), *_exits(session, run)]],
        session.version,
    )


def _log(battle: BattleView) -> str:
    recent = [event for event in battle["log"] if event["turn"] > battle["turn"] - TURNS_AN_EDIT]
    return "\n".join(map(_log_line, recent[-_LOG_LINES:]))


def _log_line(event: LogEntry) -> str:
    text = safe(event["text"])
    if "mechanic" in event:
        return f"⚠️ **{safe(event['mechanic'])}** · {text}"
    return f"✨ **{text}**" if event["event"] == "combo" else text


def _fields(session: Session, run: RunView, battle: BattleView) -> list[tuple[str, str]]:
    _ = session.language
    standing = [monster for monster in battle["monsters"] if monster["hp"] > 0]
    fields = [(safe(each["name"]), _vitals(session, each)) for each in (battle["hero"], *standing)]
    known = dict.fromkeys(each["id"] for each in standing if each["id"] is not None)
    fields += mechanic_fields(session, known, run["deck"])
    combos = Counter(
        e["text"] for e in battle["log"] if e["event"] == "combo" and e.get("actor") == "hero"
    )
    if combos:
        fields.append((_("Combos"), lines(f"{text} ×{n}" for text, n in combos.items())))
    left = Counter(run["deck"][slot] for slot in battle["bag"])
    names = (session.say.skill_name(id_) + (f" ×{n}" if n > 1 else "") for id_, n in left.items())
    fields.append((_("Left in the bag: {count}", count=left.total()), safe(", ".join(names))))
    if battle["manual"]:
        fields.append((_("Ultimate gauge"), gauge(battle["gauge"], battle["gauge_full"])))
    return fields


def _vitals(session: Session, fighter: FighterView) -> str:
    _ = session.language
    states = [_state(session, state) for state in fighter["states"]]
    if charge := fighter["charging"]:
        states.append("⚠️" + _("{name} in {turns}…", name=charge["name"], turns=charge["turns"]))
    bar = gauge(fighter["hp"], fighter["max_hp"])
    return f"{bar}\n{safe(' '.join(states))}".strip()


def _state(session: Session, state: StateView) -> str:
    mark = "🔻" if state["role"] == "debuff" else "🔹"
    stacks = f" ×{state['stacks']}" if state["stacks"] > 1 else ""
    left = "∞" if state["turns"] is None else session.language("{turns}t", turns=state["turns"])
    return f"{mark}{emoji(session, state['keyword'])}{state['name']}{stacks} ({left})"


def _controls(session: Session, battle: BattleView) -> list[list[Button] | Menu]:
    _ = session.language
    pace = [
        Button(f"▶ {_('Auto')}", "play", style=ButtonStyle.primary),
        Button(f"⏸ {_('Pause')}", "pause"),
        Button(_("Next turn"), "step"),
        Button(_("Skip to the end"), "finish"),
    ]
    reserves = [
        Button(each["label"], "reserve", each["id"], ButtonStyle.danger, not each["can_reserve"])
        for each in battle["ultimates"]
    ]
    targets = [(at, each["name"], "") for at, each in enumerate(battle["monsters"]) if each["hp"]]
    aim = Menu(
        _("Aim at {name}", name=battle["monsters"][battle["aim"]]["name"]),
        "aim",
        targets if len(targets) > 1 else [],
    )
    return [pace, reserves, aim]


def _exits(session: Session, run: RunView) -> list[Button]:
    _ = session.language
    if run["outcome"] is not None:
        opened = [notice["level"] for notice in session.notices if notice["kind"] == "depth"]
        return [
            Button(_("Continue"), "leave", style=ButtonStyle.primary),
            *(
                Button(_("On to depth {level}", level=level), "enter", f"{run['dungeon']}/{level}")
                for level in opened
            ),
        ]
    if run["drafted"]:
        return [Button(_("Give up"), "give_up")]
    return [Button(_("Retreat with {gold} {currency}", gold=f"{run['gold']:,}"), "retreat")]


def _way_label(way: WayView) -> str:
    warnings = (f"⚠️ {mechanic['name']}" for mechanic in way["mechanics"])
    return " · ".join([way["name"], *warnings, *way.get("foes", ())])


def _ways(session: Session, run: RunView) -> list[Button]:
    _ = session.language
    if (room := run["room_ahead"]) is not None:
        name = _.name(session.game.rooms.find(room).name)
        buttons = [Button(f"🧩 {name}", "room_ahead", style=ButtonStyle.primary)]
        buttons += [Button(_("Walk past"), "walk_past")] if run["can_walk_past"] else []
    else:
        labels = map(_way_label, run["ways"])
        buttons = [Button(label, "way", at, ButtonStyle.primary) for at, label in enumerate(labels)]
    return buttons
