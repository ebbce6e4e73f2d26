"""The shape of an answer: its keys and types, without its values."""

from tests.release.facts import is_by_id

# In one list, objects that differ in one of these have different keys.
_TAGS = ("event", "kind")


def shape_of(value):
    """The value with every scalar blanked, and with a list's repeats left out."""
    if isinstance(value, dict):
        return {k: v if k in _TAGS else shape_of(v) for k, v in value.items()}
    if isinstance(value, list):
        return list({repr(shape): shape for shape in map(shape_of, value)}.values())
    return type(value)()


def shape_differences(shapes, now, path=""):
    """`shapes` are all that the release gave at this place. Only keys may be added."""
    types = {type(shape) for shape in shapes}
    alike = [shape for shape in shapes if type(shape) is type(now)]
    if not alike and not (type(now) is int and float in types):
        yield f"{path} was {' or '.join(sorted(t.__name__ for t in types))}, and is {now!r}"
    elif isinstance(now, list):
        yield from _item_differences(alike, now, path)
    elif isinstance(now, dict) and any(map(is_by_id, alike)):
        yield from _item_differences([list(s.values()) for s in alike], now.values(), path)
    elif isinstance(now, dict):
        for key in dict.fromkeys(key for shape in alike for key in shape):
            held = [shape[key] for shape in alike if key in shape]
            if key in now:
                yield from shape_differences(held, now[key], f"{path}.{key}")
            elif len(held) == len(alike):
                yield f"{path}.{key} is gone"


def _item_differences(lists, items, path):
    shapes = [shape for each in lists for shape in each]
    pairs = [([shape for shape in shapes if _is_same_kind(shape, item)], item) for item in items]
    known = [pair for pair in pairs if pair[0]]
    if all(lists) and not known:
        yield f"{path} has none of the items that it had"
    for alike, item in known:
        yield from shape_differences(alike, item, f"{path}[]")


def _is_same_kind(shape, item):
    if not (isinstance(shape, dict) and isinstance(item, dict)):
        return True
    return all(shape[tag] == item[tag] for tag in _TAGS if tag in shape and tag in item)


def assert_same_shapes(recorded, answers):
    """Both hold answers by the name of their call."""
    found = dict.fromkeys(shape_differences([recorded], answers))
    assert not found, "\n".join(list(found)[:20])
