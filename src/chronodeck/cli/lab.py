"""The lab's commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from chronodeck import Pack, lab
from chronodeck.cli import options as opt
from chronodeck.cli.option_groups import Foes, HeroOptions, Output, Work, grouped
from chronodeck.cli.options import parsed
from chronodeck.cli.output import err, out, print_json, print_section, progress, warn_of
from chronodeck.content.loader import load_pack
from chronodeck.errors import InputError
from chronodeck.lab.analyses.sweeping import values_between
from chronodeck.lab.audits.whole import PARTS, QUESTIONS, QUICK_EFFORT
from chronodeck.lab.campaigns import pace
from chronodeck.lab.reports.report import laid_out
from chronodeck.lab.runner.engine_status import why_slow
from chronodeck.progression.hero import proficiency_levels
from chronodeck.tables import cells
from chronodeck.tables.sheets import read_text

Battles = Annotated[int, Option(help="How many battles, or runs of a dungeon.")]
Effort = Annotated[float, Option(help="How long to search; 2 takes twice as long.")]


@contextmanager
def working(work: Work, output: Output) -> Iterator[lab.Workers]:
    for file in filter(None, (output.xlsx, output.html)):
        # Found out now, and not after minutes of work.
        if not file.resolve().parent.is_dir():
            raise InputError("There is no folder {folder} to write in.", folder=file.parent)
    _ = opt.language(output.lang)
    if reason := why_slow():
        err.print(_.message(reason))
    with progress(_("Working…")) as advance:
        yield lab.Workers(count=work.workers, cluster=work.cluster, on_progress=advance)


def show(report: lab.Report, output: Output) -> None:
    language = opt.language(output.lang).code
    if output.as_json:
        print_json(report.data)
    else:
        title, sections = laid_out(report, language)
        out.print(f"{title}\n", style="bold blue")
        for section in sections:
            if not section.is_detail:
                print_section(section)
    if output.xlsx:
        report.save_xlsx(output.xlsx, language=language)
    if output.html:
        report.save_html(output.html, language=language)


def pack_for(path: Path | None, *codes: str) -> Pack:
    loaded = load_pack(path)
    warn_of(loaded, [slot for code in codes for slot in loaded.deck(code)], opt.language())
    return Pack(loaded)


def _share(text: str) -> float:
    """`0.5%` or `0.005`."""
    return cells.number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)


@grouped
def simulate(
    code: opt.DeckArgument,
    foes: Foes,
    hero: HeroOptions,
    work: Work,
    output: Output,
    battles: Annotated[int | None, Option(help="Battles, or runs. Default: 10,000.")] = None,
    precision: Annotated[
        str, Option(help="Stop once the win rate is within ± this, as 0.5%.")
    ] = "",
    steady: opt.Steady = False,
    pack: opt.PackOption = None,
) -> None:
    """Fight many battles or runs: the win rate with its 95% interval, and what the deck did."""
    loaded = pack_for(pack, code)
    with working(work, output) as workers:
        report = lab.simulate(
            code,
            **asdict(foes),
            hero=hero.hero(),
            battles=battles,
            precision=parsed("--precision", _share, precision) if precision else None,
            steady=steady,
            pack=loaded,
            seed=work.seed,
            workers=workers,
        )
    show(report, output)


@grouped
def compare(
    codes: Annotated[
        list[str], Argument(metavar="DECK DECK…", help="Each is set against the first.")
    ],
    foes: Foes,
    hero: HeroOptions,
    work: Work,
    output: Output,
    battles: Battles = 10_000,
    pack: opt.PackOption = None,
) -> None:
    """Compare decks on shared seeds, with the 95% interval of each difference."""
    loaded = pack_for(pack, *codes)
    with working(work, output) as workers:
        report = lab.compare(
            codes,
            **asdict(foes),
            hero=hero.hero(),
            battles=battles,
            pack=loaded,
            seed=work.seed,
            workers=workers,
        )
    show(report, output)


@grouped
def sweep(
    cell: Annotated[str, Argument(help="table:row:column, as skills:1101:chance.")],
    code: opt.DeckArgument,
    start: Annotated[float, Option("--from", help="The first value.")],
    stop: Annotated[float, Option("--to", help="The last value.")],
    foes: Foes,
    hero: HeroOptions,
    work: Work,
    output: Output,
    step: Annotated[float | None, Option(help="Default: a fifth of the range.")] = None,
    battles: Battles = 10_000,
    pack: opt.PackOption = None,
) -> None:
    """Try one cell of a table over a range of values. No file is changed."""
    loaded, values = pack_for(pack, code), values_between(start, stop, step)
    with working(work, output) as workers:
        report = lab.sweep(
            cell,
            values,
            code,
            **asdict(foes),
            hero=hero.hero(),
            battles=battles,
            pack=loaded,
            seed=work.seed,
            workers=workers,
        )
    show(report, output)


@grouped
def diff(
    old: Annotated[Path, Argument(help="The pack before the patch.")],
    new: Annotated[Path, Argument(help="The pack after it.")],
    hero: HeroOptions,
    work: Work,
    output: Output,
    deck: Annotated[
        list[str] | None, Option(help="A deck to try; repeat it. Default: samples.")
    ] = None,
    vs: Annotated[str, Option("--vs", help="Only these monsters, and no runs.")] = "",
    battles: Annotated[
        int, Option(help="Tries of each deck against each monster or dungeon.")
    ] = 200,
) -> None:
    """Show which decks, monsters and runs a patch moved. Each is met at its own level."""
    if hero.hero() != lab.Hero() and hero.level is None:
        raise InputError("With other options for the hero, give --level too.")
    packs = Pack(load_pack(old)), Pack(load_pack(new))
    with working(work, output) as workers:
        report = lab.diff(
            *packs,
            decks=deck or (),
            vs=vs,
            hero=None if hero.level is None else hero.hero(),
            battles=battles,
            seed=work.seed,
            workers=workers,
        )
    show(report, output)


@grouped
def optimise(
    foes: Foes,
    hero: HeroOptions,
    work: Work,
    output: Output,
    pool: Annotated[str, Option(help="Only these skills, as 1001,1101,2001.")] = "",
    collection: Annotated[
        Path | None, Option(help="Only the books of this export, at its proficiency and level.")
    ] = None,
    max_grade: Annotated[str | None, Option(help="Default: what the level unlocks.")] = None,
    pin: Annotated[str, Option(help="Slots that must stay, as 2001x2.")] = "",
    element: Annotated[str | None, Option(help="Only decks built on this element.")] = None,
    element_slots: Annotated[int, Option(help="The least slots of that element.")] = 7,
    effort: Effort = 1.0,
    battles: Annotated[int, Option(help="For measuring the finalists again.")] = 4000,
    pack: opt.PackOption = None,
) -> None:
    """Find the best legal deck against monsters or dungeons."""
    tables = load_pack(pack)
    chosen = {skill.id for skill, _, _ in tables.skills.entries(pool)} if pool else None
    levels = {}
    if collection is not None:
        from chronodeck.game.transfer import read_export

        profile = read_export(tables, read_text(collection))
        owned = profile.books & tables.world.books.keys()
        chosen = owned if chosen is None else chosen & owned
        levels = proficiency_levels(tables.world, profile, sorted(owned))
        hero = replace(hero, level=hero.level or profile.level)
    with working(work, output) as workers:
        report = lab.optimise(
            **asdict(foes),
            hero=hero.hero(),
            pool=chosen,
            proficiency=levels,
            max_grade=max_grade,
            pinned=pin,
            element=element,
            element_slots=element_slots,
            effort=effort,
            battles=battles,
            pack=Pack(tables),
            seed=work.seed,
            workers=workers,
        )
    show(report, output)


@grouped
def audit(
    work: Work,
    output: Output,
    path: Annotated[Path | None, Argument(metavar="[PATH]", help="The same as --pack.")] = None,
    pack: opt.PackOption = None,
    only: Annotated[
        str,
        Option(help=f"Some of: {', '.join(PARTS)}; or of decks: {', '.join(QUESTIONS)}."),
    ] = "",
    levels: Annotated[
        str, Option(help="The hero's levels for the best decks. Default: the pack's own.")
    ] = "",
    depth: Annotated[
        int | None, Option(help="Compare decks here. Default: where the best wins about 80%.")
    ] = None,
    deck: Annotated[
        list[str] | None, Option(help="A deck to start from and to measure; repeat it.")
    ] = None,
    effort: Effort = 1.0,
    quick: Annotated[
        bool, Option("--quick", help="A rough run, at a quarter of the effort.")
    ] = False,
) -> None:
    """Audit a whole pack's balance: skills, prices, decks and difficulty, against its aims."""
    loaded = Pack(load_pack(path or pack))
    with working(work, output) as workers:
        report = lab.audit(
            loaded,
            parts=only or PARTS,
            levels=parsed("--levels", cells.id_list, levels) or None,
            depth=depth,
            decks=deck or (),
            effort=effort * (QUICK_EFFORT if quick else 1),
            seed=work.seed,
            workers=workers,
        )
    show(report, output)


@grouped
def odds(
    output: Output,
    code: Annotated[str | None, Argument(metavar="[DECK]", help="Show this deck's chains.")] = None,
    copies: Annotated[str, Option(help="In place of a deck: copies of each step, as 3,3,3.")] = "",
    window: Annotated[int, Option(help="Turns within which a step must follow the last.")] = 2,
    turns: Annotated[int, Option(help="Turns drawn.")] = 10,
    pack: opt.PackOption = None,
) -> None:
    """The exact chance of a whole chain, from the bag and at pure random, if all states land."""
    counts = parsed("--copies", cells.id_list, copies)
    loaded = Pack(load_pack(pack))
    show(lab.odds(code, copies=counts, window=window, turns=turns, pack=loaded), output)


@grouped
def campaign(
    output: Output,
    pack: opt.PackOption = None,
    seed: opt.Seed = None,
    max_runs: Annotated[int, Option(help="Give up after this many runs.")] = pace.MOST_RUNS,
) -> None:
    """Play to the top level and full mastery, building decks and stacking a grade."""
    loaded = Pack(load_pack(pack))
    with working(Work(), output) as workers:
        report = lab.campaign(loaded, max_runs=max_runs, seed=seed, workers=workers)
    show(report, output)
