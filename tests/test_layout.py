from graphlib import TopologicalSorter

import grimp

RUNTIME = "chronodeck.battle.runtime"


def test_no_modules_import_each_other_in_a_circle_outside_the_turn():
    graph = grimp.build_graph("chronodeck", cache_dir=None)
    graph.squash_module(RUNTIME)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert RUNTIME in TopologicalSorter(imports).static_order()
