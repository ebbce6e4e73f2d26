"""What a release reports of a pack or a battle, and how today's report may differ from it."""

import hashlib
import json

from chronodeck import Battle

# Sentences and summaries that a release may word anew, a link that it may encode anew, and the
# one number that depends on today's date.
_UNPINNED = {
    "text",
    "working",
    "description",
    "effect",
    "goal",
    "edge",
    "recap",
    "replay",
    "attempts_left",
}


def pinned(answer):
    """A route's answer, without the parts that may change."""
    if isinstance(answer, dict):
        return {key: pinned(value) for key, value in answer.items() if key not in _UNPINNED}
    return list(map(pinned, answer)) if isinstance(answer, list) else answer


def differences(recorded, now, path=""):
    """Every recorded value must be there still. Only keys may be added."""
    if isinstance(recorded, dict) and isinstance(now, dict):
        if is_by_id(recorded | now) and (added := now.keys() - recorded.keys()):
            yield f"{path} has gained {sorted(added)}"
        for key, value in recorded.items():
            if key in now:
                yield from differences(value, now[key], f"{path}.{key}")
            else:
                yield f"{path}.{key} is gone"
    elif isinstance(recorded, list) and isinstance(now, list):
        if len(recorded) != len(now):
            yield f"{path} had {len(recorded)} items, and has {len(now)}"
        for place, pair in enumerate(zip(recorded, now, strict=False)):
            yield from differences(*pair, f"{path}[{place}]")
    elif recorded != now:
        yield f"{path} was {recorded!r}, and is {now!r}"


def is_by_id(mapping):
    """Whether its keys are data, and not the names of fields."""
    return bool(mapping) and all(key.lstrip("-").isdigit() for key in mapping)


def assert_kept(recorded, now, what=""):
    found = list(differences(recorded, json.loads(json.dumps(now)), what))
    assert not found, "\n".join(found[:20])


def pack_facts(pack):
    skills = [(pack.skill(id_), pack.skill(id_, language="ko")) for id_ in pack.skill_ids]
    return {
        "id": pack.id,
        "skills": [[en.id, en.name, ko.name, en.type, en.grade, en.keywords] for en, ko in skills],
        "monsters": pack.monster_ids,
        "heroes": [vars(pack.hero(level)) for level in (1, 10, 50, 100)],
        "proficiency": [pack.proficiency_level(uses) for uses in (0, 50, 200, 1000, 100_000)],
    }


def battle_facts(battle, event_fields):
    fighters = [
        vars(fighter) | {"states": list(map(vars, fighter.states))}
        for fighter in (battle.hero, *battle.monsters)
    ]
    names = ("seed", "turn", "over", "winner", "gauge", "reservable", "uses")
    facts = {name: getattr(battle, name) for name in names}
    return facts | {"fighters": fighters, "events": _known(battle.events, event_fields)}


def _known(events, event_fields):
    """A later release may add kinds of event, and fields."""
    return [
        {name: data[name] for name in event_fields[data["event"]]}
        for data in (event.to_dict() for event in events)
        if data["event"] in event_fields
    ]


def fight_digest(pack, fight, event_fields):
    battle = Battle(
        pack.deck(fight["deck"]),
        fight["monsters"],
        hero=pack.hero(fight["level"]),
        seed=fight["seed"],
        ultimate=fight["ultimate"],
    )
    battle.finish()
    text = json.dumps(_known(battle.events, event_fields), sort_keys=True)
    return (
        f"{battle.winner} in {battle.turn} turns, {hashlib.sha256(text.encode()).hexdigest()[:16]}"
    )
