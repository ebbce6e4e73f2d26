"""The lab's files."""

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

NASTY = "=1+1<b>x</b></script>"


@pytest.fixture
def nasty_pack(own_pack):
    skills = own_pack / "skills.csv"
    skills.write_text(skills.read_text().replace("1,Strike", f"1,{NASTY}"))
    return own_pack


@pytest.mark.parametrize(
    "command",
    [
        ("simulate", "1x5,3x5", "--dungeon", 1, "--battles", 10),
        ("compare", "1x10", "3x10", "--vs", 3, "--battles", 10),
        ("sweep", "monsters:3:hp", "1x10", "--from", 50, "--to", 52, "--vs", 3, "--battles", 10),
        ("optimise", "--vs", 1, "--pool", 1, "--battles", 10),
        ("audit", "--only", "worth,spikes", "--workers", 1),
    ],
    ids=lambda command: command[0],
)
def test_a_report_is_an_offline_page_and_a_workbook_in_which_names_stay_text(
    cli, page, nasty_pack, tmp_path, command
):
    html, xlsx = tmp_path / "report.html", tmp_path / "report.xlsx"
    assert (
        cli(*command, "--pack", nasty_pack, "--html", html, "--xlsx", xlsx, "--lang", "ko").code
        == 0
    )
    cells = [cell for sheet in load_workbook(xlsx) for row in sheet for cell in row]
    assert {cell.data_type for cell in cells if NASTY in str(cell.value)} == {"s"}
    assert any(isinstance(cell.value, int | float) for cell in cells)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(html.as_uri())
    expect(page.locator(".main-svg").first).to_be_visible()
    assert (NASTY in page.text_content("body"), page.locator("b").count(), fetched) == (
        True,
        0,
        [html.as_uri()],
    )
