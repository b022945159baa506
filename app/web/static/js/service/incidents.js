// The list of incidents, the newest first.

import { select } from "viewer/core/controls.js";
import { fill, h } from "viewer/core/dom.js";
import { causeName, dotted, localTime } from "viewer/core/format.js";
import { updateQuery } from "viewer/core/router.js";
import { empty, load } from "viewer/core/states.js";
import { culpritCell, pagedTable } from "viewer/core/tables.js";
import { language, t } from "viewer/core/messages.js";
import { get } from "viewer/service/api.js";
import { incidentExtent, outcomeBadges } from "viewer/service/recurrence.js";
import { teamBadge } from "viewer/service/team_choice.js";

const PAGE = 15;
const STATES = ["open", "recovered", "lapsed"];

/** Gives the element, and `narrow(filter)`, which shows only the incidents of one cause, job or host. */
export function incidentList({ state, category, job_id, host }, weeks) {
  let narrowed = { category, job_id, host };
  const [body, chips] = [h("div"), h(".row")];
  const fetchPage = (offset) =>
    get("/incidents", { ...narrowed, state, weeks, offset, limit: PAGE, lang: language() });
  function show() {
    const active = Object.entries(narrowed).filter(([, value]) => value);
    fill(chips, active.map(chip));
    load(body, async () => listing(await fetchPage(0), fetchPage));
  }
  function change(filter) {
    narrowed = filter;
    updateQuery({ ...filter, state });
    show();
  }
  function chip([name, value]) {
    const onclick = () => change({ ...narrowed, [name]: null });
    const label = name === "category" ? t(`term.category.${value}`) : value;
    return h("button.small", { title: t("fleet.unfilter"), onclick }, `${label} ✕`);
  }
  const onchange = ({ target }) => {
    state = target.value;
    change(narrowed);
  };
  const options = [["", t("fleet.any_state")], ...STATES.map((name) => [name, t(`incident.${name}`)])];
  const outcome = select({ "aria-label": t("incident.outcome"), onchange }, options, state);
  const element = h(
    "section.section",
    h(".toolbar", h("h2.grow", t("fleet.incidents")), chips, outcome),
    body,
  );
  show();
  const narrow = (filter) => {
    change({ category: null, job_id: null, host: null, ...filter });
    element.scrollIntoView();
  };
  return { element, narrow };
}

function listing(first, fetchPage) {
  if (!first.total) return h(".card", empty(t("page.no_match")));
  const columns = [
    "incident.outcome",
    "list.verdict",
    "list.category",
    "communicators.culprit",
    "label.time",
  ];
  return pagedTable("diagnoses.incident-list", columns, first, fetchPage, row);
}

function row(incident) {
  const { id, name, cause } = incident;
  return h(
    "tr",
    h("td", h(".row", outcomeBadges(incident))),
    h(
      "td",
      h("a", { href: `/incidents/${id}` }, cause.title),
      h("small", teamBadge(incident.team), dotted(name, incidentExtent(incident))),
    ),
    h("td", causeName(incident.status, cause), incident.corrected && h("small", t("incident.corrected"))),
    culpritCell(cause.culprits),
    h("td", h("time", localTime(incident.opened_at))),
  );
}
