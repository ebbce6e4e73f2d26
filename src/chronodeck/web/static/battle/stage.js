// The fighters of a battle: figures, HP bars, states, and what just happened to them.

import { skillIcon } from "../components/cards.js";
import { icon, lookOf, monsterTint } from "../components/looks.js";
import { inspect, portrait } from "../components/monsters.js";
import { dungeonScene, heroFigure } from "../components/pictures.js";
import { art, bar, button, fill, h } from "../core/dom.js";
import { game, term } from "../core/game.js";
import { playSound } from "../core/sound.js";
import { number, t } from "../core/text.js";
import { speed } from "./ticker.js";

const MOST_POPUPS = 5;
const MOST_IN_A_ROW = 3; // on a phone
const POPUP_GAP_MS = 110;

/** `before` is the battle as it was last drawn, and `fresh` the events since. A replay has no `aimAt`. */
export function stage(run, before, fresh, aimAt) {
  const { battle } = run;
  const latest = fresh.filter((event) => event.turn === battle.turn);
  const monsters = battle.monsters.map((monster, place) =>
    monsterView(battle, place, before.monsters[place] ?? monster, latest, aimAt),
  );
  const turn = run.raid ? `${battle.turn} / ${battle.turn_limit}` : battle.turn;
  const combo = latest.findLast((event) => event.event === "combo");
  const isHeavy = latest.some((event) => event.critical) || (combo !== undefined && !combo.idle);
  if (latest.length > 0) announce(latest, battle);
  const view = h(
    `.stage.${isHeavy ? "quake" : ""}`,
    {},
    dungeonScene(run.dungeon, run.raid ? "raid" : run.theme),
    battle.turn > 0 && h("span.turn", {}, t("Turn {turn}", { turn })),
    h(
      `.fighter.hero.${battle.hero.hp ? "" : "fallen"}.${motions(latest, "hero")}`,
      {},
      h(".figure", {}, heroFigure("sprite"), popups(latest, "hero")),
      h("strong", {}, battle.hero.name),
      vitals(battle.hero, before.hero),
    ),
    h(`.foes.${monsters.filter(Boolean).length > MOST_IN_A_ROW ? "crowd" : ""}`, {}, monsters),
    combo && comboBanner(combo),
  );
  view.style.setProperty("--beat", `${1 / Math.sqrt(speed())}s`);
  return view;
}

function comboBanner({ actor, idle, text, from, to }) {
  const unheard = { "aria-hidden": "true" };
  if (idle) return h(".combo-banner.idle", unheard, h("small", {}, text));
  const [kind, cry] = actor === "hero" ? ["", t("Combo!")] : ["hostile", t("The enemy's combo")];
  return h(`.combo-banner.${kind}`, unheard, h("small", {}, cry), `${term(from)} → ${term(to)}`);
}

/** Tells a turn to the ears: its sounds, and its words for a screen reader. */
function announce(events, battle) {
  const has = (kind, test = () => true) => events.some((e) => e.event === kind && test(e));
  const isUltimate = ({ actor, skill }) =>
    actor === "hero" && game.skills.get(skill)?.type === "ultimate";
  const sounds = {
    victory: battle.winner === "hero",
    defeat: battle.winner === "monsters",
    ultimate: has("skill", isUltimate),
    combo: has("combo", (event) => event.actor === "hero" && !event.idle),
    critical: has("damage", (event) => event.critical),
    heal: has("heal", (event) => event.target === "hero"),
    hit: has("damage", (event) => event.target !== "hero"),
    hurt: has("damage"),
    miss: has("miss"),
    draw: true,
  };
  playSound(Object.keys(sounds).find((name) => sounds[name]));
  const words = events.flatMap(({ mechanic, text }) => (mechanic ? [mechanic, text] : text));
  fill(document.getElementById("announcer"), words.join(". "));
}

/** The classes that set a figure moving. */
function motions(events, who) {
  const acts = events.some((event) => event.event === "skill" && event.actor === who);
  const isHit = events.some((event) => event.event === "damage" && event.target === who);
  return `${acts ? "acts" : ""}.${isHit ? "struck" : ""}`;
}

function monsterView(battle, place, before, latest, aimAt) {
  const monster = battle.monsters[place];
  // The fallen make room for the summoned, once their fall has been seen.
  if (before.hp === 0 && monster.hp === 0 && !battle.over) return null;
  const isAimed = battle.aim === place && battle.monsters.filter(({ hp }) => hp > 0).length > 1;
  const figure = [
    monster.kind === "boss" && art("boss-halo", "halo"),
    portrait(monster),
    popups(latest, place),
  ];
  const known = game.monsters.get(monster.id);
  const name = [monster.elements.map((element) => icon(element)), monster.name];
  return h(
    `.fighter.${monster.kind}.${monster.hp ? "" : "fallen"}.${motions(latest, place)}`,
    { style: monsterTint(monster) },
    button(`aim-${place}`, figure, () => aimAt(place), {
      class: "figure",
      "aria-label": t("Aim at {name}", monster),
      "aria-pressed": `${isAimed}`,
      disabled: !aimAt || battle.over || monster.hp === 0,
    }),
    button(`inspect-${place}`, name, () => inspect(known), { class: "name", disabled: !known }),
    vitals(monster, before),
    known?.mechanic && monster.hp > 0 && mechanicChip(known.mechanic, latest),
    monster.phase > 1 && h("small.warning", {}, t("Phase {phase}", monster)),
  );
}

function mechanicChip({ name, hint }, latest) {
  const isAtWork = latest.some((event) => event.mechanic === name);
  const chip = `span.chip.threat.${isAtWork ? "at-work" : ""}`;
  return h(chip, { tabindex: 0, "data-tip": hint || name }, `⚠ ${name}`);
}

function vitals(fighter, before) {
  const text = [number(fighter.hp), h("b.spare", {}, ` / ${number(fighter.max_hp)}`)];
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
    { tabindex: 0, "data-tip": `${state.name}: ${state.description}` },
    icon(state.keyword),
    h("b.spare", {}, state.name),
    size,
    h("small", {}, state.turns === null ? "∞" : t("{turns}t", state)),
  );
}

function popupText(event) {
  if (event.event === "damage") return `−${number(event.amount)}${event.critical ? "!" : ""}`;
  if (event.event === "heal")
    return event.amount > event.overheal && `+${number(event.amount - event.overheal)}`;
  if (event.event === "miss") return t("Miss");
  if (event.event === "rule") return isState(event.owner) && term(event.owner);
  return ["skill", "trigger"].includes(event.event) && game.skills.get(event.skill)?.name;
}

function isState(name) {
  return Object.hasOwn(game.codex.looks, name) && lookOf(name).element !== name;
}

/** What a state or a skill's row did carries its icon, so that it is told from a hit. */
function popupIcon({ event, origin, owner, skill, note }) {
  const source = origin ?? owner ?? "";
  if (isState(source)) return icon(source);
  const isOfARow = event === "trigger" || note === "triggered";
  const known = game.skills.get(isOfARow ? skill : Number(source.replace("skill:", "")));
  return known && skillIcon(known);
}

function popups(events, who) {
  const own = events.filter((event) => (event.target ?? event.actor) === who && popupText(event));
  // A row that fires on every hit is named once, and names give way to numbers.
  const isName = (event) => event.target === undefined;
  const names = [...Map.groupBy(own.filter(isName), popupText).values()].map(([first]) => first);
  const kept = [...own.filter((event) => !isName(event)), ...names].slice(0, MOST_POPUPS);
  return own
    .filter((event) => kept.includes(event))
    .map((event, order) => {
      const popup = h(
        `span.popup.popup-${event.event}.${event.critical ? "critical" : ""}`,
        { "aria-hidden": "true" },
        popupIcon(event),
        popupText(event),
      );
      popup.style.animationDelay = `${(order * POPUP_GAP_MS) / speed()}ms`;
      popup.style.top = `${14 + order * 19}%`;
      return popup;
    });
}
