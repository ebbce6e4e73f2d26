"""Brings the Korean catalogue in line with the source: `make messages`."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po
from typer.main import get_command

import chronodeck
from chronodeck.cli.main import app
from chronodeck.cli.translation import help_texts
from chronodeck.content.loader import load_pack

PACKAGE = Path(chronodeck.__file__).parent
KOREAN = PACKAGE / "locale" / "ko.po"


def _marked_in(file: Path) -> Iterator[object]:
    """Babel's own extractor misses the calls inside f-strings before Python 3.12."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        match node:
            case ast.Call(
                ast.Name("_" | "N_" | "language" | "Message" | "Words" | "InputError")
                | ast.Attribute(attr="language")
                | ast.Call(ast.Attribute(attr="language")),
                [ast.Constant(message), *_],
            ):
                yield message
            case ast.Call(
                ast.Name("require_range" | "require_whole" | "missing_extra"),
                [ast.Constant(str(subject)), *_],
            ) if " " in subject:  # one word is the name of an argument
                yield subject


def source_messages() -> set[str]:
    options = {"**.js": {"parse_template_string": True}}
    scripts = extract_from_dir(PACKAGE, [("**.js", "javascript")], options, {"t": None})
    found = {entry[2] for entry in scripts}
    found |= {message for file in PACKAGE.rglob("*.py") for message in _marked_in(file)}
    found |= {q.wording for q in load_pack().rules.vocabulary.quantities if not q.korean}
    found |= {text for _, _, text in help_texts(get_command(app))}
    # One that only joins others has no words to translate.
    return {m for m in found if isinstance(m, str) and re.search(r"\w", re.sub(r"{.*?}", "", m))}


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
