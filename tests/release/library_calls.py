"""A call of every public name with every argument, and the signatures that a release had."""

import inspect
from collections import Counter
from dataclasses import fields, is_dataclass
from functools import cache, partial
from itertools import takewhile
from pathlib import Path

import chronodeck
from chronodeck import Bag, Battle, Monster, Stats, events, lab
from tests.release.call_packs import DECK, OTHER_DECK, write_call_packs

_MODULES = {"chronodeck": chronodeck, "events": events, "lab": lab}
# Attributes that no class shows.
_SET_BY_INIT = {"chronodeck.PackError": ["findings"], "lab.Report": ["data"]}
_STRIKE = {"turn": 1, "actor": "hero"}
_ON_MONSTER = {"turn": 1, "target": 0}


@cache
def public_objects():
    return {
        f"{prefix}.{name}": getattr(module, name)
        for prefix, module in _MODULES.items()
        for name in module.__all__
        if not inspect.ismodule(getattr(module, name))
    }


def signatures():
    """By dotted name: the parameters of what can be called, and the bases and attributes of a class."""
    found = {}
    for name, thing in public_objects().items():
        found[name] = {"parameters": _parameters(thing)}
        if not inspect.isclass(thing):
            continue
        members = {
            key: inspect.getattr_static(thing, key)
            for key in dir(thing)
            if not key.startswith("_") and not hasattr(Exception, key)
        }
        methods = [key for key in members if inspect.isroutine(getattr(thing, key))]
        own = [field.name for field in fields(thing)] if is_dataclass(thing) else []
        found[name] |= {
            "attributes": sorted({*members, *own, *_SET_BY_INIT.get(name, ())} - set(methods)),
            "bases": [
                base.__name__
                for base in thing.__mro__[1:]
                if base in public_objects().values() or base.__module__ == "builtins"
            ],
        }
        found |= {
            f"{name}.{key}": {"parameters": _parameters(getattr(thing, key))} for key in methods
        }
    return found


def _parameters(function):
    """None for a class that only the library makes, which its private parameters show."""
    if getattr(function, "__init__", None) is Exception.__init__:
        return {}
    listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    if any(p.name.startswith("_") for p in listed):
        return None
    return {
        p.name: {
            "position": place if p.kind is p.POSITIONAL_OR_KEYWORD else None,
            "required": p.default is p.empty and p.kind is not p.VAR_KEYWORD,
            "default": repr(p.default) if isinstance(p.default, int | float | str) else None,
        }
        for place, p in enumerate(listed)
    }


def calls(stored, scratch):
    """Each is a name and its arguments. A method's `self` makes the object to call it on."""
    small, patched, tiny = write_call_packs(stored, scratch)
    pack = chronodeck.load_pack(small)
    deck = pack.deck(DECK)
    stats = {"attack": 80.0, "hp": 900, "defence": 2.0, "speed": 11.0, "evasion": 0.1}
    monster = {
        "name": "Clay Man",
        "stats": Stats(**stats),
        "skills": [3],
        "elements": ["ice"],
        "boss": True,
        "undead": True,
    }
    setup = {
        "deck": deck,
        "monsters": [1, "Big Rat", Monster(**monster)],
        "hero": pack.hero(20),
        "hp": 700,
        "seed": 1,
        "ultimate": "manual",
        "steady": True,
    }

    def battle():
        fought = Battle(**setup | {"hero": Stats(attack=50, hp=5000), "hp": None})
        while not fought.reservable:
            fought.step()
        return fought

    state = {"keyword": "burn", "stacks": 1, "turns": 2}
    finding = {
        "severity": "error",
        "kind": "bad-value",
        "file": "skills.csv",
        "row": 2,
        "column": "id",
        "id": 1,
        "message": "No.",
    }
    broken = Path(scratch, "broken.csv")
    broken.write_text("id,name,type\n1,Strike,dance\n")
    hit = next(event for event in battle().events if event.kind == "damage")

    def on(owner, make, **methods):
        return [(f"{owner}.{name}", {"self": make} | given) for name, given in methods.items()]

    yield from {
        "chronodeck.load_pack": {"path": small},
        "chronodeck.check_pack": {"path": broken},
        "chronodeck.load_mastery": {"path": small, "hero_grade": 4},
        "chronodeck.Stats": stats,
        "chronodeck.Monster": monster,
        "chronodeck.Battle": setup,
        "chronodeck.Battle.from_json": {"pack": pack, "text": battle().to_json()},
        "chronodeck.Bag": {"items": "abc", "seed": 1},
        "chronodeck.State": state,
        "chronodeck.Fighter": {
            "name": "Rat",
            "hp": 1,
            "max_hp": 2,
            "states": (chronodeck.State(**state),),
            "bag": (1, 0),
        },
        "chronodeck.Skill": {
            "id": 1,
            "name": "Strike",
            "type": "attack",
            "grade": "D",
            "keywords": ("burn",),
            "description": "Hits.",
        },
        "chronodeck.Finding": finding,
        "chronodeck.InputError": {"template": "No {values}.", "values": "luck"},
        "chronodeck.PackError": {"findings": [chronodeck.Finding(**finding)]},
    }.items()
    yield "chronodeck.Battle.from_json", {"pack": pack, "text": battle().to_json().encode()}
    yield from on("chronodeck.Finding", partial(chronodeck.Finding, **finding), to_dict={})
    yield from on("chronodeck.Bag", partial(Bag, "abc"), draw={})
    yield from on("chronodeck.Deck", lambda: deck, report={"language": "ko"})
    yield from on(
        "chronodeck.Pack",
        lambda: pack,
        skill={"key": "Ember", "proficiency": 6, "language": "ko"},
        deck={"skills": [1] * 9 + ["Ember"], "uses": {1: 400}},
        hero={"level": 5},
        proficiency_level={"uses": 400},
    )
    yield from on(
        "chronodeck.Battle",
        battle,
        step={},
        finish={},
        reserve={"skill": 7},
        aim={"position": 1},
        describe={"event": hit, "language": "ko", "explain": True},
        to_json={},
    )
    yield from on(
        "chronodeck.MasteryTable",
        partial(chronodeck.load_mastery, small),
        max_grade={"node": 1},
        value={"node": 1, "grade": 2},
        next_cost={"node": 1, "grade": 2},
        total_cost={"grades": {1: 2}},
        ratio={"grades": {1: 2}},
        final_attack={"base": 100.0, "grades": {1: 2}, "gacha": 0.5},
    )
    yield from _event_calls()
    yield from _lab_calls(pack, *map(chronodeck.load_pack, (patched, tiny)), scratch)


def _event_calls():
    factor = {"name": "bonus", "value": 1.4, "parts": (("synergy:glass_cannon", 0.4),)}
    yield "events.Factor", factor
    yield "events.Event", {"turn": 1}
    harm = {
        "amount": 5,
        "cause": "hit",
        "origin": "fire",
        "absorbed": 0,
        "critical": False,
        "hp": 9,
    }
    kinds = {
        "Block": _ON_MONSTER | {"what": "burn", "by": "ward"},
        "Charge": _STRIKE | {"skill": 1, "turns": 2},
        "Combo": _STRIKE | {"target": 0, "opener": "burn", "follower": "incinerate", "depth": 1},
        "Cost": _ON_MONSTER | {"amount": 5, "hp": 9},
        "Damage": _ON_MONSTER | harm | {"factors": (events.Factor(**factor),)},
        "Death": _ON_MONSTER,
        "End": {"turn": 1, "winner": "hero"},
        "Heal": _ON_MONSTER | {"amount": 5, "origin": "regen", "hp": 9},
        "Miss": _ON_MONSTER,
        "Phase": _ON_MONSTER | {"phase": 2},
        "Revive": _ON_MONSTER | {"hp": 9},
        "Skill": _STRIKE | {"skill": None, "drawn": 7, "note": "cooldown"},
        "Skip": _STRIKE | {"keyword": "stun"},
        "State": _ON_MONSTER | {"keyword": "burn", "stacks": 1, "turns": 2, "skill": 3, "pool": 0},
        "Summon": _STRIKE | {"target": 1, "monster": 2, "hp": 9},
        "Trigger": _STRIKE | {"skill": 1},
    }
    for kind, given in kinds.items():
        make = partial(getattr(events, f"{kind}Event"), **given)
        yield f"events.{kind}Event", given
        yield f"events.{kind}Event.to_dict", {"self": make, "explain": True}
    # The base class has no kind, so its method runs only on a subclass.
    yield "events.Event.to_dict", {"self": partial(events.MissEvent, 1, 0), "explain": False}


def _lab_calls(pack, patched, tiny, scratch):
    hero = {
        "level": 3,
        "attack": 200.0,
        "ultimate": "manual",
        "mastery": "1,1,1",
        "hero_grade": 4,
        "gacha": 0.5,
    }
    workers = {"count": 1, "cluster": None, "on_progress": lambda done, total: None}
    work = {"seed": 1, "workers": lab.Workers(**workers)}
    trial = work | {"hero": lab.Hero(**hero), "battles": 4, "pack": pack}
    duel, run = trial | {"vs": [5, "Moth"]}, trial | {"dungeon": 3, "depth": 1}
    yield "lab.Hero", hero
    yield "lab.Workers", workers
    yield "lab.simulate", duel | {"deck": pack.deck(DECK), "precision": 0.25, "steady": True}
    yield "lab.simulate", run | {"deck": DECK}
    for foes in (duel, run):
        yield "lab.compare", foes | {"decks": [DECK, OTHER_DECK]}
        yield (
            "lab.sweep",
            foes | {"cell": "skills:1:damage_percent", "values": [90, 110], "deck": DECK},
        )
    search = {
        "pool": [1, 3],
        "proficiency": {1: 2},
        "max_grade": "A",
        "pinned": "3x7",
        "element": "fire",
        "element_slots": 7,
        "effort": 0.01,
    }
    yield "lab.optimise", duel | search
    yield "lab.optimise", run | search
    patch = {
        "old": pack,
        "new": patched,
        "decks": [DECK],
        "vs": 1,
    }
    yield "lab.diff", work | patch | {"hero": lab.Hero(), "battles": 4}
    yield "lab.audit", work | {"pack": tiny, "parts": ["spikes"], "levels": [1], "effort": 0.01}
    yield "lab.odds", {"deck": DECK, "window": 2, "turns": 4, "pack": pack}
    yield "lab.odds", {"copies": [3, 3], "turns": 4, "pack": pack}
    report = partial(lab.odds, DECK, turns=4, pack=pack)
    for form in ("html", "xlsx"):
        given = {"self": report, "path": Path(scratch, f"odds.{form}"), "language": "ko"}
        yield f"lab.Report.save_{form}", given


def library_answers(release, stored, scratch):
    """Makes each call by keyword, and by position as far as the release's signature allowed."""
    objects, answers, seen = public_objects(), {}, Counter()
    for name, given in calls(stored, scratch):
        seen[name] += 1
        if name not in release:
            continue
        parameters = release[name]["parameters"]
        positional = [key for key, p in parameters.items() if p["position"] is not None]
        leading = list(takewhile(given.__contains__, positional))
        for way, first in {"keyword": [], "position": leading}.items():
            if way == "position" and not leading:
                continue
            owner, _, member = name.rpartition(".")
            if name in objects:
                function = objects[name]
            else:
                function = getattr(given["self"]() if "self" in given else objects[owner], member)
            rest = {key: value for key, value in given.items() if key not in ("self", *first)}
            result = function(*(given[key] for key in first), **rest)
            answers[f"{name} #{seen[name]} by {way}"] = _plain(result, release)
    return answers


def _plain(value, release):
    """As JSON. Of a public class's object, it reads every attribute that the release had."""
    for name, thing in public_objects().items():
        if type(value) is thing and name in release:
            read = {key: getattr(value, key) for key in release[name]["attributes"]}
            return {"kind": name} | {f".{key}": _plain(each, release) for key, each in read.items()}
    if isinstance(value, dict):
        return {str(key): _plain(each, release) for key, each in value.items()}
    if isinstance(value, list):
        return [_plain(each, release) for each in value]
    if isinstance(value, tuple):
        return {"tuple": _plain(list(value), release)}
    return str(value) if isinstance(value, str) or callable(value) else value
