// Starts the viewer that the service serves.

import { drawBar } from "viewer/core/bar.js";
import { h } from "viewer/core/dom.js";
import { listenForKeys } from "viewer/core/keys.js";
import { savePreference, savedPreference, restoreTheme } from "viewer/core/preferences.js";
import { redraw, updateQuery, setTitle, startRouter } from "viewer/core/router.js";
import { language, t } from "viewer/core/messages.js";
import { diagnosisPage } from "viewer/service/diagnosis.js";
import { fleetPage } from "viewer/service/fleet.js";
import { incidentPage } from "viewer/service/incident.js";
import { isolatedPage } from "viewer/service/isolation.js";
import { knowledgePage } from "viewer/service/knowledge.js";
import { listPage } from "viewer/service/list.js";
import { currentSession, signInPage, signOutButton } from "viewer/service/session.js";
import { offerTeams, teamControl } from "viewer/service/team_choice.js";
import { teamsPage } from "viewer/service/teams.js";
import { watchesPage } from "viewer/service/watches.js";

const PAGES = {
  diagnoses: diagnosisPage,
  incidents: incidentPage,
  watches: watchesPage,
  fleet: fleetPage,
  isolated: isolatedPage,
  knowledge: knowledgePage,
  teams: teamsPage,
};
const SECTIONS = ["watches", "fleet", "isolated", "knowledge"];

const otherLanguage = () => (language() === "zh" ? "en" : "zh");

function switchLanguage() {
  document.documentElement.lang = otherLanguage();
  savePreference("language", language());
  updateQuery({ lang: null });
  redraw();
}

function bar(part, session) {
  const here = part === "incidents" ? "fleet" : part;
  const link = (href, key, isHere) => h("a", { href, "aria-current": isHere ? "page" : null }, t(key));
  drawBar(
    [
      link("/", "list.title", !part || part === "diagnoses"),
      SECTIONS.map((page) => link(`/${page}`, `${page}.title`, here === page)),
      session?.role === "admin" && link("/teams", "teams.title", here === "teams"),
    ],
    session?.role && teamControl(session),
    session?.token_required && session.role && signOutButton(),
    h("button.quiet", { onclick: switchLanguage }, t("page.language", {}, otherLanguage())),
  );
}

async function draw({ parts: [part, ...parts], query, signal }) {
  setTitle();
  let session;
  try {
    session = await currentSession();
    offerTeams(session.teams);
  } finally {
    bar(part, session);
  }
  if (!session.role) return signInPage();
  const canWrite = session.role === "write" || session.role === "admin";
  return (PAGES[part] ?? listPage)({ parts, query, signal, session, canWrite });
}

const wanted =
  new URLSearchParams(location.search).get("lang") ?? savedPreference("language") ?? navigator.language;
document.documentElement.lang = wanted.startsWith("zh") ? "zh" : "en";
restoreTheme();
listenForKeys();
startRouter({ inFragment: false, draw });
