"""Moving a profile as JSON."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection

from chronodeck.content.pack import LoadedPack
from chronodeck.errors import InputError
from chronodeck.files import write_backup
from chronodeck.game.commands import battles, decks
from chronodeck.game.service import Game
from chronodeck.game.staleness import is_stale
from chronodeck.game.views.notices import notice_views
from chronodeck.progression.profile import Profile, Run
from chronodeck.storage.changes import Changes
from chronodeck.storage.engines import data_folder, sqlite_file
from chronodeck.storage.pack_copy import admit_skills
from chronodeck.storage.profiles import Profiles
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language

FORMAT = 3
# Far below what a profile can store, so that an imported one has room to grow.
_LARGEST_HOARD = 10**14


class _Envelope(BaseModel):
    kind: Literal["chronodeck-profile"]
    format: int
    pack: str


class _Export(_Envelope):
    profile: Profile


def _to_json(pack: LoadedPack, profile: Profile) -> str:
    export = _Export(kind="chronodeck-profile", format=FORMAT, pack=pack.id, profile=profile)
    return export.model_dump_json(indent=1)


def export_profile(game: Game, user_id: str) -> str:
    stored = game.database.read(lambda connection: Profiles(connection, user_id).load(), True)
    if stored is None:
        raise InputError("The database has no profile yet.")
    return _to_json(game.pack, stored.profile)


def read_export(pack: LoadedPack, text: str) -> Profile:
    try:
        envelope = _Envelope.model_validate_json(text)
        if envelope.format > FORMAT:
            raise InputError("The export is from a newer release of Chronodeck.")
        if envelope.pack != pack.id:
            raise InputError(
                "The export belongs to pack {owner!r}, not {pack!r}.",
                owner=envelope.pack,
                pack=pack.id,
            )
        profile = _Export.model_validate_json(text).profile
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, f['loc'])) or 'file'}: {f['msg']}" for f in error.errors()[:5]
        )
        raise InputError(
            "This is no Chronodeck export ({faults}).", faults="; ".join(faults)
        ) from error
    if (
        max(profile.gold, profile.experience, profile.rolls, *profile.materials.values())
        > _LARGEST_HOARD
    ):
        raise InputError("The export holds an amount over {most:,}.", most=_LARGEST_HOARD)
    _require_plain_words(profile)
    for run in filter(None, (profile.run, profile.draft)):
        _require_sound_run(pack, run)
        _require_sound_news(pack, run)
    return profile


def _require_plain_words(profile: Profile) -> None:
    """Some databases refuse a control character, or take "a " for "a"."""
    draft_day = profile.draft.day if profile.draft else ""
    words = (*profile.materials, *profile.rooms, profile.raid_day, draft_day)
    strange = [word for word in words if word != word.strip() or not word.isprintable()]
    strange += [name for name in profile.saved_decks if not decks.is_deck_name(name)]
    if strange:
        raise InputError(
            "The export holds the name {name!r}, which has a stray space or a control character.",
            name=strange[0],
        )


def _require_sound_run(pack: LoadedPack, run: Run) -> None:
    is_fighting = run.battle is not None and not run.battle.over
    if run.outcome is None and is_fighting == bool(run.ways):
        raise InputError("The export's run is neither in a battle nor between two.")
    if run.battle is not None and not is_stale(pack, run):
        try:
            replays = battles.replay(pack.world, run, run.battle).engine.over == run.battle.over
        except InputError:
            replays = False
        if not replays:
            raise InputError("The export's battle does not replay; was the file edited?")


def _require_sound_news(pack: LoadedPack, run: Run) -> None:
    try:
        notice_views(run.news, pack.world, Describer(pack.catalogue, Language("en")))
    except (KeyError, TypeError, ValueError) as error:
        raise InputError("The export's run has a notice that cannot be worded.") from error


def import_profile(game: Game, user_id: str, profile: Profile) -> Path | None:
    """Replace the player's profile, and return the backup of the one that it replaces."""
    backups: dict[int, Path] = {}  # by version, since a transaction may be begun again

    def replace(connection: Connection) -> Path | None:
        profiles = Profiles(connection, user_id)
        profiles.version(lock=True)
        before = profiles.load()
        if before is not None and before.version not in backups:
            backups[before.version] = _back_up(game, before.profile)
        admit_skills(connection, {*profile.deck, *profile.books, *profile.uses})
        changes = Changes(before, profile, game.pack.rules)
        gold_before = 0 if before is None else before.profile.gold
        changes.book_gold([(profile.gold - gold_before, "import")])
        profiles.save(changes)
        return None if before is None else backups[before.version]

    return game.database.write(replace)


def _back_up(game: Game, profile: Profile) -> Path:
    """An export beside the SQLite file, or else in the data folder."""
    beside = sqlite_file(game.database.url) or data_folder() / "profile"
    data = _to_json(game.pack, profile).encode()
    try:
        beside.parent.mkdir(parents=True, exist_ok=True)
        return write_backup(beside.with_suffix(".json"), data, game.clock().astimezone())
    except OSError as error:
        raise InputError(
            "No backup can be written in {folder} ({error}), so nothing was imported.",
            folder=beside.parent,
            error=error.strerror,
        ) from error
