from collections import Counter

import pytest

from tests.battle.spec_rows import ROWS

each_row = pytest.mark.parametrize("key", ROWS, ids=lambda key: " ".join(map(str, key)))


def keyed(rules, table):
    entries = getattr(rules, table)
    if table == "transcendences":
        return [((name,), entry) for name, entry in entries.items()]
    keys = {
        "combos": lambda c: (c.opener, "*" if c.wildcard else c.follower),
        "tiers": lambda t: (t.keyword, t.count),
        "synergies": lambda s: (s.id,),
    }
    return [(keys[table](entry), entry) for entry in entries]


def test_the_observations_cover_the_tables_row_for_row(bundled):
    tables = Counter(key[0] for key in ROWS)
    assert tables == {"combos": 30, "tiers": 24 + 52, "synergies": 8, "transcendences": 26}
    assert {(t, *key) for t in tables for key, _ in keyed(bundled.rules, t)} == set(ROWS)


@each_row
def test_a_row_gives_the_number_of_the_design(bench, key):
    observe, expected = ROWS[key]
    assert observe(bench) == expected


@each_row
def test_removing_a_row_changes_the_outcome(bench, key):
    table = key[0]
    kept = [(own, entry) for own, entry in keyed(bench.rules, table) if own != key[1:]]
    entries = (
        {own[0]: e for own, e in kept} if table == "transcendences" else tuple(e for _, e in kept)
    )
    observe, expected = ROWS[key]
    assert observe(bench.without(**{table: entries})) != expected
