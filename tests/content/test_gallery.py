"""A pack's own pictures."""

import pytest

import chronodeck
from chronodeck import play

SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}>{}</svg>'


@pytest.fixture
def pictured(write_pack):
    def write(name, content=None):
        pack = write_pack(
            skills="id,name,type\n1,Hit,attack\n",
            monsters=f"id,name,hp,attack,art\n1,Kraken,9,1,{name}\n",
        )
        (pack / "art").mkdir(exist_ok=True)
        if content is not None:
            (pack / "art" / name).write_bytes(content)
        return pack

    return write


def faults(pack):
    return [f.message for f in chronodeck.check_pack(pack) if f.kind == "bad-picture"]


@pytest.mark.parametrize(
    ("name", "content", "media_type"),
    [
        ("큰 문어.png", b"\x89PNG\r\n", "image/png"),
        ("a.JPG", b"\xff\xd8\xff\xe0", "image/jpeg"),
        ("a.webp", b"RIFF\0\0\0\0WEBP", "image/webp"),
        ("a.svg", SVG.format("", '<use href="#a" fill="url(#b)"/>').encode(), "image/svg+xml"),
    ],
)
def test_a_picture_is_served_by_its_address(pictured, tmp_path, name, content, media_type):
    pack = pictured(name, content)
    with play.open_game(pack, tmp_path / "game.db") as game:
        address = game.codex()["face"]["pictures"]["monsters"]["1"]
        assert (faults(pack), game.picture(address)[1]) == ([], media_type)
        with pytest.raises(chronodeck.InputError):
            game.picture("art/../skills.csv")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.png", None, "has no"),
        ("a.png", b"\x89PNG" + bytes(1024 * 1024), "larger than"),
        ("a.png", b"<html>", "is no PNG"),
        ("../a.png", b"\x89PNG", "outside"),
        ("a.svg", b"<svg", "no valid SVG"),
        ("a.svg", SVG.format("", "<script>1</script>").encode(), "script"),
        ("a.svg", SVG.format('onload="1"', "").encode(), "script"),
        ("a.svg", SVG.format("", '<image href="../b.png"/>').encode(), "another file"),
        ("a.svg", SVG.format("", "<style>@import 'b.css';</style>").encode(), "another file"),
    ],
    ids=lambda value: value[:9] if value else None,
)
def test_a_picture_that_cannot_be_used_is_a_warning_and_is_not_served(
    pictured, tmp_path, name, content, words
):
    pack = pictured(name, content)
    (fault,) = faults(pack)
    with play.open_game(pack, tmp_path / "game.db") as game:
        assert (words in fault, game.codex()["face"]["pictures"]["monsters"]) == (True, {})


def test_a_link_out_of_the_pack_is_not_followed(pictured, tmp_path):
    pack = pictured("a.png")
    (tmp_path / "private.png").write_bytes(b"\x89PNG")
    (pack / "art" / "a.png").symlink_to(tmp_path / "private.png")
    assert ["outside" in fault for fault in faults(pack)] == [True]
