// The team that the pages show. A token for all teams may choose one, or see them together.

import { select } from "viewer/core/controls.js";
import { h } from "viewer/core/dom.js";
import { savePreference, savedPreference } from "viewer/core/preferences.js";
import { redraw } from "viewer/core/router.js";
import { t } from "viewer/core/messages.js";

let teams = [];
let chosen = savedPreference("team");

export const offerTeams = (names) => (teams = names.length > 1 ? names : []);
export const chosenTeam = () => (teams.includes(chosen) ? chosen : null);
const showsAllTeams = () => teams.length > 0 && !chosenTeam();

/** Says whose a row is, where several teams' rows are shown together. */
export const teamBadge = (team) => showsAllTeams() && team && h("span.badge.team", team);

/** In the bar: the choice, or else the token's one team. */
export function teamControl(session) {
  if (!teams.length)
    return session.team !== "default" && h("span.badge", { title: t("teams.team") }, session.team);
  const onchange = ({ target }) => {
    savePreference("team", (chosen = target.value));
    redraw();
  };
  const options = [["", t("teams.all")], ...teams.map((name) => [name, name])];
  return select({ id: "team", "aria-label": t("teams.team"), onchange }, options, chosenTeam() ?? "");
}
