// For administrators: the tokens, to create and revoke, and the teams as the settings have them.

import { checkbox, commandLine, field, select } from "viewer/core/controls.js";
import { fill, h } from "viewer/core/dom.js";
import { dotted, localTime } from "viewer/core/format.js";
import { formDialog, openDialog } from "viewer/core/popups.js";
import { setTitle } from "viewer/core/router.js";
import { foldedRows, table } from "viewer/core/tables.js";
import { pairList, section } from "viewer/core/widgets.js";
import { t, vocabulary } from "viewer/core/messages.js";
import { get, post, remove } from "viewer/service/api.js";
import { chosenTeam } from "viewer/service/team_choice.js";

const COLUMNS = ["teams.name", "teams.role", "teams.team", "teams.created", "teams.used", "teams.action"];

export async function teamsPage({ session }) {
  setTitle(t("teams.heading"));
  const tokens = h("div");
  const refresh = async () => fill(tokens, tokenTable((await get("/tokens")).items, session, refresh));
  const [teams] = await Promise.all([get("/teams"), refresh()]);
  return h(
    ".page.teams",
    h(
      ".toolbar",
      h("h1.grow", t("teams.heading")),
      h("button.primary", { onclick: () => askForToken(session, refresh) }, t("teams.create")),
    ),
    section(t("teams.tokens"), tokens),
    section(
      t("teams.title"),
      h("p.muted", t("teams.from_settings")),
      h(".team-cards", teams.items.map(teamCard)),
    ),
  );
}

function tokenTable(tokens, session, refresh) {
  const rows = (wanted) => tokens.filter(wanted).map((token) => tokenRow(token, session, refresh));
  const [valid, revoked] = [rows((one) => !one.revoked_at), rows((one) => one.revoked_at)];
  if (!tokens.length) return h("p.card.padded.muted", t("teams.no_tokens"));
  return table("tokens", COLUMNS, [
    valid,
    revoked.length && foldedRows(revoked, t("teams.show_revoked", { n: revoked.length })),
  ]);
}

function tokenRow(token, session, refresh) {
  const { id, name, role, team, created_at: created, used_at: used, revoked_at: revoked } = token;
  const isOwn = id && !revoked && name === session.name;
  const onclick = () =>
    formDialog(
      { title: t("teams.revoke"), tone: "danger" },
      () => remove(`/tokens/${id}`).then(refresh),
      h("p", t(isOwn ? "teams.revoke_own_why" : "teams.revoke_why", { name })),
    );
  const action = revoked
    ? h("small", t("teams.revoked", { who: token.revoked_by, time: localTime(revoked) }))
    : id && h("button.small", { onclick }, t("teams.revoke"));
  return h(
    revoked ? "tr.muted" : "tr",
    h("td", h("strong", name), isOwn && h("small", t("teams.own"))),
    h("td", t(`access_role.${role}`)),
    h("td", team, token.all_teams && h("small", t("teams.and_all"))),
    h("td", id ? [h("time", localTime(created)), h("small", token.created_by)] : t("teams.in_settings")),
    h("td", id && (used ? h("time", localTime(used)) : h("span.muted", t("teams.never")))),
    h("td", action),
  );
}

function askForToken(session, refresh) {
  const [about, allTeams] = [h("small"), checkbox(t("teams.all_teams"), { name: "all_teams" })];
  const explain = () => {
    fill(about, t(`access_role_why.${role.value}`));
    allTeams.hidden = role.value === "admin";
  };
  const roles = vocabulary("access_role").map((name) => [name, t(`access_role.${name}`)]);
  const role = select({ name: "role", onchange: explain }, roles, "read");
  const teams = session.teams.map((name) => [name, name]);
  const submit = async ({ name, all_teams: all, ...values }) => {
    showOnce(await post("/tokens", { ...values, name: name.trim(), all_teams: Boolean(all) }));
    await refresh();
  };
  explain();
  formDialog(
    { title: t("teams.create") },
    submit,
    field(t("teams.name"), h("input", { name: "name", required: true, maxlength: 64, autofocus: true })),
    field(t("teams.role"), role),
    about,
    field(t("teams.team"), select({ name: "team" }, teams, chosenTeam() ?? session.team)),
    allTeams,
  );
}

function showOnce({ name, role, team, token }) {
  const title = dotted(name, t(`access_role.${role}`), team);
  openDialog("sheet", title, h(".new-token", h("p", t("teams.copy_now")), commandLine(token)));
}

function teamCard({ name, log_roots: roots, namespaces, slurm_accounts: accounts, nodes, jobs, destinations }) {
  const listed = (values) => values.join(t("phrase.comma"));
  const none = () => h("span.muted", t("teams.none"));
  return h(
    ".card.padded",
    h("h3", name),
    pairList([
      [t("teams.log_roots"), roots.length ? roots.map((root) => h("div", h("code", root))) : none()],
      [t("teams.destinations"), listed(destinations.map((one) => t(`destination.${one}`))) || none()],
      [t("teams.namespaces"), listed(namespaces)],
      [t("teams.accounts"), listed(accounts)],
      [t("teams.nodes"), listed(nodes)],
      [t("teams.jobs"), listed(jobs)],
    ]),
  );
}
