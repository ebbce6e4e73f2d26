// A button that is replaced between the press and the release is never clicked.

const LONGEST_PRESS_MS = 600;
const RELEASE_TO_CLICK_MS = 60;

let press = null;
const waiting = new Set();

/** Draws now, or once the press that is under way has become a click. */
export function afterPress(draw) {
  if (press === null) draw();
  else waiting.add(draw);
}

function endIn(milliseconds) {
  clearTimeout(press);
  press = setTimeout(() => {
    const draws = [...waiting];
    press = null;
    waiting.clear();
    for (const draw of draws) draw();
  }, milliseconds);
}

addEventListener("pointerdown", () => endIn(LONGEST_PRESS_MS), true);
addEventListener("pointerup", () => endIn(RELEASE_TO_CLICK_MS), true);
addEventListener("click", () => endIn(0), true);
