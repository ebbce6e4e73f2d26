import pytest

from tests.web.view_types import check_views


@pytest.mark.parametrize(
    ("misread", "fault"),
    [
        ("game.profile.golds", "profile has no field golds"),
        ("game.profile.run.battle.hero.health", "battle.hero has no field health"),
        ("game.skills.get(1).title", "has no field title"),
        (
            "new RoomSocket(() => ({ room: 'door' }), ({ moment }) => moment?.hint.colour)",
            "moment.hint has no field colour",
        ),
        ("document.body.append(t('{turns}t', { turns: null }))", "The page shows null"),
    ],
)
def test_a_misread_view_is_an_error_of_the_page(page, serve, misread, fault):
    own = page.context.browser.new_page()  # the fixture's page may have no errors
    check_views(own)
    own.goto(serve().url)
    own.click("#enter-1")
    own.wait_for_selector("#step")
    with own.expect_event("pageerror") as error:
        own.evaluate(f"""async () => {{
            const {{ game }} = await import("/static/core/game.js");
            const {{ t }} = await import("/static/core/text.js");
            const {{ RoomSocket }} = await import("/static/rooms/socket.js");
            {misread};
        }}""")
    own.close()
    assert fault in str(error.value)
