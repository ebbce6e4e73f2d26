// On a shared server: logging in, the account, and the leaderboard.

import { tabs } from "../components/tabs.js";
import { art, button, field, fill, h, scene } from "../core/dom.js";
import { game, load, post, request } from "../core/game.js";
import { forgetNewBooks } from "../core/new-books.js";
import { toast } from "../core/overlays.js";
import { number, t } from "../core/text.js";

export function loginPage(part) {
  const parts = {
    login: [t("Log in"), loginForm],
    register: [t("Sign up"), loginForm],
    reset: [t("Reset the password"), loginForm],
  };
  return h(
    "section.tile.login",
    {},
    h(".backdrop", {}, scene("still"), art("hero", "sprite")),
    tabs("Chronodeck", "login", parts, part),
    h("p.muted", {}, t("Build a deck of ten skills, and bend time to get through the dungeon.")),
  );
}

function loginForm(kind) {
  const fault = h("p.notice-error", { id: "login-fault", role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      await post(`/api/${kind}`, Object.fromEntries(new FormData(event.target)));
      history.replaceState(null, "", "#adventure");
      await load();
    } catch (error) {
      fill(fault, error.message);
    }
  };
  const actions = { login: t("Log in"), register: t("Sign up"), reset: t("Set the password") };
  const secret = kind === "login" ? "current-password" : "new-password";
  return h(
    "form.fields",
    { onsubmit },
    kind === "reset"
      ? [
          h(
            "p.muted",
            {},
            t("Get a code from /password in Discord, or from the server's operator."),
          ),
          field(t("Code"), "code", { required: true, autocomplete: "one-time-code" }),
        ]
      : field(t("Name"), "name", { required: true, autocomplete: "username" }),
    field(t("Password"), "password", { type: "password", required: true, autocomplete: secret }),
    kind !== "login" &&
      h("small.muted", {}, t("At least {shortest_password} characters.", game.site)),
    h("button.primary", { id: "submit" }, actions[kind]),
    fault,
  );
}

export function accountPage() {
  const panel = h("section.panel");
  const code = h("p", { id: "link-code", role: "status" });
  const complain = (error) => toast(error.message, "error");
  const link = () =>
    post("/api/link-code").then(
      (made) => fill(code, t("In Discord, send /link {code} within {minutes} minutes.", made)),
      complain,
    );
  const forget = () => {
    sessionStorage.clear(); // the next player here must not find this one's draft
    forgetNewBooks();
    location.reload();
  };
  const leave = () => post("/api/logout").then(forget, complain);
  request("/api/account").then(
    ({ name, linked }) =>
      fill(
        panel,
        h("h2", {}, name),
        linked && h("p.good", {}, t("Linked. You now have one hero, here and in Discord.")),
        h(
          ".row",
          {},
          !linked && button("link", t("Link Discord"), link),
          button("logout", t("Log out"), leave),
        ),
        code,
      ),
    complain,
  );
  return [h("h1", {}, t("Account")), panel];
}

export function leaderboardPage() {
  const body = h("tbody");
  const line = ({ name, level, deepest, is_you: isYou }, place) =>
    h(
      `tr.${isYou ? "warning" : ""}`,
      {},
      h("td.number", {}, place + 1),
      h("td", {}, h("bdi", {}, name)),
      [level, deepest].map((value) => h("td.number", {}, number(value))),
    );
  request("/api/leaderboard").then(
    (rows) => fill(body, rows.map(line)),
    (error) => game.profile && toast(error.message, "error"),
  );
  const titles = [t("Name"), t("Level"), t("Deepest clear")];
  const head = h(
    "tr",
    {},
    h("th.number", {}, "#"),
    titles.map((title, at) => h(at ? "th.number" : "th", {}, title)),
  );
  return [
    h("h1", {}, t("Leaderboard")),
    h("section.panel", {}, h("table.data", {}, h("thead", {}, head), body)),
  ];
}
