// Presses, and the page changing under them.

const LONGEST_PRESS_MS = 600;
const RELEASE_TO_CLICK_MS = 60;

const TAPPING_GAP_MS = 600;
const SAME_PLACE = 48; // pixels

let press = null;
let last = { timeStamp: -Infinity };
let isIgnoringTaps = false;
const waiting = new Set();

/** Whether the latest press was a finger's. Safari and Firefox do not tell that of a click. */
export function isTouch() {
  return last.pointerType === "touch";
}

/** A run of taps on one spot is meant for what was there, so the rest of it does nothing. */
export function ignoreRunningTaps() {
  isIgnoringTaps = true;
}

/** Draws now, or after the press that is under way: a button that is replaced is never clicked. */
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

function pressed(event) {
  const isNear =
    Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < SAME_PLACE;
  isIgnoringTaps &&= isNear && event.timeStamp - last.timeStamp < TAPPING_GAP_MS;
  last = event;
  endIn(LONGEST_PRESS_MS);
}

function clicked(event) {
  if (isIgnoringTaps && event.detail > 0) {
    event.preventDefault();
    event.stopPropagation();
  }
  endIn(0);
}

addEventListener("pointerdown", pressed, true);
addEventListener("pointerup", () => endIn(RELEASE_TO_CLICK_MS), true);
addEventListener("click", clicked, true);
