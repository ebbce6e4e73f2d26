"""Brings the Korean catalogue in line with the source: `make messages`."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import chronodeck
from chronodeck.battle.keyword import KEYWORDS
from chronodeck.battle.quantities import QUANTITIES

PACKAGE = Path(chronodeck.__file__).parent
KOREAN = PACKAGE / "locale" / "ko.po"


def source_messages() -> set[str]:
    methods = [("**.py", "python"), ("**.js", "javascript")]
    markers = dict.fromkeys(("_", "N_", "t", "language"))
    options = {"**.js": {"parse_template_string": True}}
    found = {entry[2] for entry in extract_from_dir(PACKAGE, methods, options, markers)}
    found |= {quantity.wording for quantity in QUANTITIES}
    found |= {keyword.summary for keyword in KEYWORDS}
    return {message for message in found if isinstance(message, str) and message}


def main() -> None:
    with KOREAN.open("rb") as file:
        known = {entry.id: entry.string for entry in read_po(file)}
    catalogue = Catalog(locale="ko")
    for message in sorted(source_messages()):
        catalogue.add(message, known.get(message, "")).flags.clear()
    with KOREAN.open("wb") as file:
        write_po(file, catalogue, width=0, omit_header=True)


if __name__ == "__main__":
    main()
