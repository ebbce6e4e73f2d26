"""Playing the game through its pages."""

from playwright.sync_api import expect

_ARROWS = {name: f"Arrow{name.title()}" for name in ("up", "down", "left", "right")}
KEYS = _ARROWS | {f"shift_{name}": f"Shift+{key}" for name, key in _ARROWS.items()}
KEYS |= {"wait": "Space", "interact": "e", "anchor": "q", "rewind": "r", "echo": "c"}
KEYS |= {"era_back": ",", "era_forward": "."}

# Lets a test tell when a page has drawn its address and has the answers that it asked for.
WATCH = """
window.drawnHash = location.hash;
addEventListener("hashchange", () => { drawnHash = location.hash; });
window.unanswered = 0;
for (const [owner, name] of [[window, "fetch"], [Response.prototype, "json"]]) {
    const original = owner[name];
    owner[name] = function (...given) {
        unanswered += 1;
        return original.apply(this, given).finally(() => { unanswered -= 1; });
    };
}
"""


def use_step_mode(page):
    page.add_init_script("localStorage.setItem('roomMode', 'step')")


def press_through(page, plan):
    room = page.locator(".room")
    expect(room).to_have_attribute("data-tick", "0")
    for tick, action in enumerate(plan, 1):
        page.keyboard.press(KEYS[action])
        expect(room).to_have_attribute("data-tick", str(tick))
    expect(room).to_have_attribute("data-status", "passed")


def fight_through(page, plan_of):
    """From a battle to the end of its run, resting where it can. Returns the closing title."""
    while True:
        page.click("#finish")
        page.wait_for_selector(".aftermath")
        if page.locator("#leave").count():
            return page.inner_text(".aftermath h2")
        if page.locator("#walk-past").count():
            page.click("#walk-past")
        elif page.locator("#enter-room").count():
            page.click("#enter-room")
            press_through(page, plan_of(page.url.rpartition("/")[2]))
            page.click("#room-onward")
        page.wait_for_selector("#way-0")
        page.click(".way-rest" if page.locator(".way-rest").count() else "#way-0")
