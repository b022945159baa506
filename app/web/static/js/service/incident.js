// One incident: the fault that began it, every attempt since, what recurs and what has changed.

import { h } from "viewer/core/dom.js";
import {
  cardHours,
  causeName,
  count,
  dotted,
  duration,
  localTime,
  place,
  some,
  stamp,
} from "viewer/core/format.js";
import { deleteButton } from "viewer/core/popups.js";
import { address, go, setTitle } from "viewer/core/router.js";
import { foldedRows, table, textTable } from "viewer/core/tables.js";
import { notice } from "viewer/core/states.js";
import { fact, prose, section, statusBadge } from "viewer/core/widgets.js";
import { language, t } from "viewer/core/messages.js";
import { get, remove } from "viewer/service/api.js";
import { incidentList } from "viewer/service/incidents.js";
import { pointlessNotice, outcomeBadges, patternList } from "viewer/service/recurrence.js";

const MOST_PLACES = 2;
const MOST_VALUES = 3;
const MOST_HOSTS = 8;
const FOLDED_FROM = 4;

export async function incidentPage({ parts: [id], query, canWrite }) {
  if (!id) {
    setTitle(t("fleet.incidents"));
    return h(".page", incidentList(query).element);
  }
  const incident = await get(`/incidents/${id}`, { lang: language() });
  const { cause, why_pointless: pointless, recurrence, baseline } = incident;
  setTitle(cause.title);
  const goodRun =
    baseline?.diagnosis && h("a", { href: `/diagnoses/${baseline.diagnosis}` }, t("incident.good_run"));
  const sections = [
    pointless && h(".section", pointlessNotice(pointless, pointless.blocker.title === cause.title)),
    recurrence.length && section(t("incident.recurrence"), h(".card.padded", patternList(recurrence))),
    baseline && section(t("incident.since"), h(".stack", changes(baseline), goodRun && h("p", goodRun))),
    section(t("incident.history"), h(".stack", history(incident.history), incident.without_logs.map(unread))),
  ];
  return [
    h(".masthead", h(".page", heading(incident, canWrite))),
    h(
      ".page",
      headline(incident),
      incident.job_id ? h(".columns", h("div", sections), earlier(incident)) : sections,
    ),
  ];
}

function heading({ id, name, job_id: job, opened_at: opened }, canWrite) {
  const erase = async () => {
    await remove(`/incidents/${id}`);
    go("/fleet");
  };

  const about = dotted(t("incident.title"), job !== name && job, localTime(opened));
  return h(
    ".heading",
    h(".grow", h("strong", name), h("small", about)),
    canWrite && deleteButton(t("incident.delete_why"), erase),
  );
}

function headline(incident) {
  const { cause, state, status, recovered_at: recovered } = incident;
  const diagnosis = incident.history.find((one) => one.role === "cause")?.diagnosis;

  return h(
    `section.headline.${status}.outcome-${state}`,
    h(".row", statusBadge(status), h("span.badge", causeName(status, cause))),
    h("h1", cause.title),
    h(
      "p.lead",
      incident.corrected ? t("incident.corrected_why") : cause.action && prose(cause.action),
      diagnosis && [" ", h("a", { href: `/diagnoses/${diagnosis}` }, t("incident.diagnosis"))],
    ),
    h(
      "dl.facts",
      cause.culprits.length && fact(t("heading.where"), some(cause.culprits.map(place), MOST_PLACES)),
      fact(t("incident.attempts"), count(incident.attempts)),
      fact(t("incident.lost"), cardHours(incident.lost_card_hours)),
      fact(
        t("incident.outcome"),
        t(`incident.${state}`),
        t(`incident.${state}_why`, { time: recovered && localTime(recovered) }),
      ),
    ),
  );
}

function changes({ changes: changed, unchanged, ...baseline }) {
  const columns = ["setting", "before", "after", "hosts"].map((name) => t(`label.${name}`));
  const side = (values) => some(values, MOST_VALUES) || t("phrase.not_logged");
  const rows = changed.map((one) => [
    one.name,
    side(one.before),
    side(one.after),
    some(one.hosts, MOST_VALUES),
  ]);
  const same = t(unchanged.length ? "phrase.no_change" : "phrase.nothing_to_compare", {
    n: unchanged.length,
  });
  return [
    rows.length ? textTable({ columns, rows }) : h("p", same),
    ["hosts_added", "hosts_removed"].map(
      (key) => baseline[key].length && h("p", t(`phrase.${key}`, { hosts: some(baseline[key], MOST_HOSTS) })),
    ),
    baseline.usual_anomalies && h("p.muted", t("phrase.usual", { n: baseline.usual_anomalies })),
  ];
}

/** A long run of similar attempts shows its first and its last. */
function history(attempts) {
  const runs = [];
  const groupKey = (one) => `${one.role} ${one.cause?.title}`;
  for (const one of attempts) {
    if (runs.length && groupKey(runs.at(-1)[0]) === groupKey(one)) runs.at(-1).push(one);
    else runs.push([one]);
  }
  const rows = runs.map((alike) => {
    const all = alike.map(attemptRow);
    if (all.length < FOLDED_FROM) return all;
    return [all[0], foldedRows(all.slice(1, -1), t("incident.alike", { n: all.length - 2 })), all.at(-1)];
  });
  const columns = ["label.attempt", "incident.role", "label.outcome", "incident.uptime", "incident.step"];
  return table("attempts", [...columns, "incident.lost"], rows);
}

function unread({ attempt, diagnosis }) {
  const text = t("incident.without_logs", { attempt: attempt ?? "–" });
  return notice(diagnosis ? h("a", { href: `/diagnoses/${diagnosis}` }, text) : text);
}

function recoveryText({ seen_by_watch: isWatched, has_finished: hasFinished, paused_s: paused }) {
  if (!isWatched) return t("incident.succeeded");
  if (paused == null) return t(hasFinished ? "incident.seen_finished" : "incident.seen_restarted");
  return dotted(t("incident.seen_resumed"), paused && t("incident.paused", { span: duration(paused) }));
}

/** A phone shows the label in place of the column's heading. */
const figure = (key, value) => h("td", { "data-label": t(key) }, value);

function attemptRow({ attempt, role, cause, diagnosis, start, uptime_s: uptime, step, ...rest }) {
  const isBare = !diagnosis && !start && role === "recovery";
  const title = cause?.title ?? (isBare ? recoveryText(rest) : t("incident.no_fault"));
  return h(
    "tr",
    figure("label.attempt", attempt ?? "–"),
    h("td", h(`span.badge.part-${role}`, t(`attempt.${role}`))),
    h(
      "td",
      diagnosis ? h("a", { href: `/diagnoses/${diagnosis}` }, title) : title,
      h("small", h("time", start ? stamp(start) : localTime(rest.reported_at))),
    ),
    figure("incident.uptime", uptime != null && duration(uptime)),
    figure("incident.step", step != null && count(step)),
    figure("incident.lost", rest.lost_card_hours && cardHours(rest.lost_card_hours)),
  );
}

function earlier({ earlier: incidents, job_id: job }) {
  const item = (one) =>
    h(
      "li",
      h("a", { href: `/incidents/${one.id}` }, one.cause.title),
      h(".row", outcomeBadges(one), h("small", localTime(one.opened_at))),
    );
  const all = h("li", h("a", { href: address("/fleet", { job_id: job, weeks: 52 }) }, t("incident.all")));
  return h(
    "aside",
    section(
      t("incident.earlier"),
      incidents.length ? h("ul.plain", incidents.map(item), all) : h("p.muted", t("incident.first")),
    ),
  );
}
