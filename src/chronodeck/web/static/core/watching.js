// The server sends a battle's next turns along with it, and the page plays them by itself.

import { remember, remembered } from "./memory.js";

/** Moves the battle of a run or a draft on by one of the turns that it came with. */
export function watchTurn(run) {
  const [next, ...ahead] = run.battle.ahead;
  run.battle = { ...run.battle, ...next, ahead, log: [...run.battle.log, ...next.log] };
  remember(`watched:${run.drafted}`, { id: run.battle.id, turn: next.turn });
}

/** Brings a run that has just arrived to where the player has watched it. `held` was on the page. */
export function catchUp(run, held) {
  if (!run?.battle) return;
  if (run.battle.log_continues) run.battle.log.unshift(...held.battle.log);
  const watched = remembered(`watched:${run.drafted}`);
  const isBehind = ({ id, turn }) => id === watched?.id && turn < watched.turn;
  while (run.battle.ahead.length > 0 && isBehind(run.battle)) watchTurn(run);
}
