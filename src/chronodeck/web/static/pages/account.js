// On a shared server: logging in, the account, and the leaderboard.

import { heroFigure } from "../components/pictures.js";
import { tabs } from "../components/tabs.js";
import { button, field, fill, h, scene } from "../core/dom.js";
import { game, load } from "../core/game.js";
import { toast } from "../core/overlays.js";
import { post, request } from "../core/requests.js";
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
    h(".backdrop", {}, scene("still"), heroFigure("sprite")),
    tabs(game.codex.face.title, "login", parts, part),
    h("p.muted", {}, game.codex.face.tagline),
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
  const leave = () => post("/api/logout").then(load, complain);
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
        passwordForm(),
      ),
    complain,
  );
  return [h("h1", {}, t("Account")), panel];
}

function passwordForm() {
  const outcome = h("p", { id: "password-outcome", role: "status" });
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      await post("/api/password", Object.fromEntries(new FormData(event.target)));
      event.target.reset();
      fill(outcome, h("span.good", {}, t("Changed. Your other browsers are logged out.")));
    } catch (error) {
      fill(outcome, h("span.notice-error", {}, error.message));
    }
  };
  const secret = (autocomplete) => ({ type: "password", required: true, autocomplete });
  return h(
    "details",
    {},
    h("summary", { id: "change-password" }, t("Change the password")),
    h(
      "form.fields",
      { onsubmit },
      field(t("Current password"), "old", secret("current-password")),
      field(t("New password"), "password", secret("new-password")),
      h("button", { id: "submit" }, t("Set the password")),
      outcome,
    ),
  );
}

export function leaderboardPage() {
  const body = h("tbody");
  const line = ({ rank, name, level, deepest, is_you: isYou }) =>
    h(
      `tr.${isYou ? "warning" : ""}`,
      {},
      h("td.number", {}, number(rank)),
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
