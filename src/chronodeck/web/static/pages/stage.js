// The fighters of a battle: figures, HP bars, states, and what just happened to them.

import { art, bar, button, h, scene } from "../dom.js";
import { game, QUIET, sendNext, term } from "../game.js";
import { showDialog } from "../overlays.js";
import { number, t } from "../text.js";

const MOST_POPUPS = 5;
const POPUP_GAP_MS = 110;
const WHOLE_BATTLE = 99;

/** `before` is the battle as it was last drawn, and `fresh` the events since. */
export function stage(run, before, fresh) {
  const { battle } = run;
  const latest = fresh.filter((event) => event.turn === battle.turn);
  const monsters = battle.monsters.map((monster, place) =>
    monsterView(battle, place, before.monsters[place] ?? monster, latest),
  );
  const turn = run.raid ? `${battle.turn} / ${battle.turn_limit}` : battle.turn;
  return h(
    ".stage",
    {},
    scene(run.raid ? "raid" : run.theme),
    battle.turn > 0 && h("span.turn", {}, t("Turn {turn}", { turn })),
    h(
      ".fighter.hero",
      {},
      h(".figure", {}, art("hero", "sprite"), popups(latest, "hero")),
      h("strong", {}, battle.hero.name),
      vitals(battle.hero, before.hero),
    ),
    h(".foes", {}, monsters),
  );
}

function monsterView(battle, place, before, latest) {
  const monster = battle.monsters[place];
  // The fallen make room for the summoned, once their fall has been seen.
  if (before.hp === 0 && monster.hp === 0 && !battle.over) return null;
  const isAimed = battle.aim === place && battle.monsters.filter(({ hp }) => hp > 0).length > 1;
  const figure = [
    monster.kind === "boss" && art("boss-halo", "halo"),
    art(`race-${monster.race}`, "sprite"),
    popups(latest, place),
  ];
  const aim = () => sendNext({ type: "aim", position: place }, QUIET);
  const name = [monster.elements.map((element) => art(`el-${element}`)), monster.name];
  return h(
    `.fighter.${monster.kind}.el-${monster.elements[0] ?? "physical"}.${monster.hp ? "" : "fallen"}`,
    {},
    button(`aim-${place}`, figure, aim, {
      class: "figure",
      "aria-label": t("Aim at {name}", monster),
      "aria-pressed": `${isAimed}`,
      disabled: battle.over || monster.hp === 0,
    }),
    button(`inspect-${place}`, name, () => inspect(monster), { class: "name" }),
    vitals(monster, before),
    monster.phase > 1 && h("small.warning", {}, t("Phase {phase}", monster)),
  );
}

function inspect(monster) {
  showDialog(
    monster.name,
    h("p.muted", {}, monster.description),
    h("p", {}, monster.elements.map(term).join(", ")),
    h(
      "dl",
      {},
      monster.skills.map((s) => [h("dt", {}, s.name), h("dd", {}, s.description)]),
    ),
  );
}

function vitals(fighter, before) {
  const text = `${number(fighter.hp)} / ${number(fighter.max_hp)}`;
  return [
    bar("hp", `${fighter.name} HP`, fighter.hp, fighter.max_hp, { text, from: before.hp }),
    h(".chips", {}, fighter.states.map(stateChip)),
    fighter.charging && h("small.warning", {}, t("{name} in {turns}…", fighter.charging)),
  ];
}

function stateChip(state) {
  const size = state.pool ? ` ${number(state.pool)}` : state.stacks > 1 ? ` ×${state.stacks}` : "";
  return h(
    `span.chip.${state.role}`,
    { title: state.description },
    art(`kw-${state.keyword}`),
    state.name + size,
    h("small", {}, state.turns >= WHOLE_BATTLE ? "∞" : t("{turns}t", state)),
  );
}

function popupText(event) {
  if (event.event === "damage") return `−${number(event.amount)}${event.critical ? "!" : ""}`;
  if (event.event === "heal") return `+${number(event.amount)}`;
  if (event.event === "miss") return t("Miss");
  if (event.event === "combo") return `${term(event.from)} → ${term(event.to)}`;
  return event.event === "skill" && game.skills.get(event.skill)?.name;
}

function popups(events, who) {
  const own = events.filter((event) => (event.target ?? event.actor) === who && popupText(event));
  return own.slice(0, MOST_POPUPS).map((event, order) => {
    const popup = h(`span.popup.popup-${event.event}`, { "aria-hidden": "true" }, popupText(event));
    popup.style.animationDelay = `${order * POPUP_GAP_MS}ms`;
    popup.style.top = `${10 + order * 16}%`;
    return popup;
  });
}
