"""The tables of `campaign`."""

from collections.abc import Iterator

from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_
from chronodeck.lab.reports import aims
from chronodeck.lab.reports.layout import Cell, Chart, Number, Section, Series
from chronodeck.lab.reports.report import Json
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language

_STAGE_COLUMNS = {
    "level": (N_("Level"), "d"),
    "runs": (N_("Runs"), "d"),
    "depth": (N_("Deepest clear"), "d"),
    "gold_earned": (N_("Gold earned"), ","),
    "turns_a_battle": (N_("Turns a battle"), ".1f"),
    "clear_rate": (N_("Clear rate"), ".0%"),
    "books": (N_("Books"), "d"),
    "mastery": (N_("Mastery"), ".2f"),
    "best_proficiency": (N_("Best proficiency"), "d"),
}
_GOLD_REASONS = {
    "cleared": N_("Cleared runs"),
    "defeated": N_("Lost runs"),
    "raided": N_("Raids"),
    "quests": N_("Quests"),
    "sales": N_("Materials sold"),
    "shop": N_("Books"),
    "mastery": N_("Mastery"),
    "promotions": N_("Promotions"),
}


def campaign(data: Json, say: Describer, pack: LoadedPack) -> tuple[str, list[Section]]:
    _ = say.language
    title = _("Campaign of {pack}, seed {seed}", pack=pack.id, seed=data["seed"])
    return title, [*sections(data, _, pack), *aims.sections(data["aims"], _)]


def sections(data: Json, _: Language, pack: LoadedPack) -> Iterator[Section]:
    games = dict(zip(map(_, aims.PLAYER_NAMES.values()), (data, data["stacker"]), strict=True))
    headers = [_(title) for title, _form in _STAGE_COLUMNS.values()]
    for name, game in games.items():
        rows = [
            [Number(stage[key], form) for key, (_title, form) in _STAGE_COLUMNS.items()]
            for stage in game["stages"]
        ]
        yield Section(_("Along the way: {player}", player=name), headers, rows)
    yield _totals(games, _, pack)
    yield _gold(_("Where gold comes from"), "gold_from", games, _)
    yield _gold(_("Where gold goes"), "gold_to", games, _)


def _totals(games: dict[str, Json], _: Language, pack: LoadedPack) -> Section:
    columns = [dict(_facts(game, _, pack)) for game in games.values()]
    titles = dict.fromkeys(title for column in columns for title in column)
    rows = [[title, *(column.get(title, "") for column in columns)] for title in titles]
    series = [
        Series(name, *([stage[key] for stage in game["stages"]] for key in ("runs", "level")))
        for name, game in games.items()
    ]
    return Section(_("In all"), ("", *games), rows, Chart("lines", series, _("Runs"), _("Level")))


def _facts(game: Json, _: Language, pack: LoadedPack) -> Iterator[tuple[str, Cell]]:
    def runs(count: int | None) -> Cell:
        return _("not reached") if count is None else Number(count)

    yield _("Runs to the top level"), runs(game["runs_to_top_level"])
    yield _("Runs to full mastery"), runs(game["runs_to_full_mastery"])
    yield _("Dead end"), _("yes") if game["dead_end"] else _("no")
    if grade := game["unreachable_hero_grade"]:
        yield _("Hero grade that no depth can earn"), Number(grade)
    first, wall = game["first_run"], game["first_wall"]
    yield _("First run cleared"), _("yes") if first["cleared"] else _("no")
    yield _("The odds of the first run"), Number(first["odds"], ".0%")
    yield _("The run of the first wall"), runs(wall and wall["run"])
    if wall:
        dungeon = _.name(pack.world.dungeons[wall["dungeon"]].name)
        place = _("{dungeon} at level {level}", dungeon=dungeon, level=wall["depth"])
        yield _("That wall"), place
    yield _("Turns a battle, at the deepest depth open"), Number(game["turns_a_battle"], ".1f")
    yield _("Runs cleared, at the deepest depth open"), Number(game["clear_rate"], ".0%")
    for step in game["proficiency"]:
        title = _("Runs to proficiency {level}, one slot", level=step["level"])
        yield title, Number(step["runs_with_one_slot"], ".0f")


def _gold(title: str, key: str, games: dict[str, Json], _: Language) -> Section:
    purses = [game[key] for game in games.values()]
    reasons = list(dict.fromkeys(reason for purse in purses for reason in purse))
    names = [_(_GOLD_REASONS[reason]) for reason in reasons]
    rows: list[list[Cell]] = [[name] for name in names]
    headers, series = [""], []
    for player, purse in zip(games, purses, strict=True):
        amounts = [purse.get(reason, 0) for reason in reasons]
        headers += [player, _("Share")]
        series.append(Series(player, names, amounts))
        for row, amount in zip(rows, amounts, strict=True):
            row += [Number(amount), Number(amount / max(1, sum(amounts)), ".0%")]
    return Section(title, headers, rows, Chart("bars", series, y_form=",") if rows else None)
