// What only a service knows of a report: the incident that it is part of, and what recurs in its job.

import { fill, h } from "viewer/core/dom.js";
import { cardHours, dotted, pair } from "viewer/core/format.js";
import { problem } from "viewer/core/states.js";
import { plainList, prose } from "viewer/core/widgets.js";
import { language, t } from "viewer/core/messages.js";
import { get } from "viewer/service/api.js";

export const outcomeBadges = ({ state, restart_is_pointless: isPointless }) => [
  h(`span.badge.outcome-${state}`, t(`incident.${state}`)),
  isPointless && state === "open" && h("span.badge.failed", t("incident.pointless")),
];

export const patternList = (recurrence) =>
  plainList(recurrence, ({ finding, hint }) => [h("strong", finding), h("p.muted", hint)]);

export const incidentExtent = ({ attempts, lost_card_hours: lost }) =>
  dotted(t("incident.count", { n: attempts }), lost && t("fleet.hours", { hours: cardHours(lost) }));

export function pointlessNotice({ reason, blocker }, isAlreadyShown) {
  const cause = h("p", pair("incident.blocker", blocker.title));
  const advice = blocker.action && h("p", prose(blocker.action));
  return h(".pointless", h("strong", reason), !isAlreadyShown && [cause, advice]);
}

/** Hidden if the job has no other attempt or incident and has not recovered. */
export function incidentNote(path, title) {
  const element = h("section.section.incident-note", { hidden: true, "aria-label": t("incident.title") });
  const show = (content) => Object.assign(fill(element, content), { hidden: false });
  get(`${path}/incident`, { lang: language() }).then(
    (incident) => hasMoreToSay(incident) && show(note(incident, title)),
    (error) => show(problem(error)),
  );
  return element;
}

const hasMoreToSay = (incident) =>
  incident && (incident.attempts > 1 || incident.earlier.length || incident.state === "recovered");

function note(incident, title) {
  const { id, cause, why_pointless: pointless, recurrence } = incident;
  return h(
    ".card",
    h(
      ".row",
      h("h2", t("incident.title")),
      outcomeBadges({ state: incident.state }),
      h("small.grow", incidentExtent(incident)),
      h("a", { href: `/incidents/${id}` }, t("incident.whole")),
    ),
    cause.title !== title && h("p", pair("incident.began", cause.title)),
    pointless && pointlessNotice(pointless, pointless.blocker.title === title),
    recurrence.length && patternList(recurrence),
  );
}
