// A lane for each cohort or process, on the job's reference clock.

import { searchBox, segments } from "viewer/core/controls.js";
import { fill, h } from "viewer/core/dom.js";
import { capital, dotted, place, ranksPhrase } from "viewer/core/format.js";
import { updateQuery } from "viewer/core/router.js";
import { empty, load, notice } from "viewer/core/states.js";
import { moreButton } from "viewer/core/tables.js";
import { section } from "viewer/core/widgets.js";
import { t } from "viewer/core/messages.js";
import { Chart } from "viewer/report/chart.js";
import { fileName, lineAddress } from "viewer/report/evidence.js";
import { MILESTONE_MARKS, firstFault, milestoneList, milestoneMark } from "viewer/report/milestones.js";
import { drawSection, findSection } from "viewer/report/sections.js";
import { wantedBy } from "viewer/report/wanted.js";

const PAGE = 40;
const RANKS_A_REQUEST = 500;
const LARGEST_PAGE = 5000;
const MOST_PINNED = 3;
const NOTABLE_OFFSET_S = 1;

export function timelinesView(context) {
  const { report, source, query } = context;
  const body = h("div");
  const state = {
    by: source.processes && (query.by === "process" || !report.job.cohorts.length) ? "process" : "cohort",
    q: query.q ?? "",
  };
  const filter = searchBox(t("timelines.filter"), state.q, (q) => change({ q }));
  const draw = () => {
    filter.hidden = state.by !== "process";
    load(body, () =>
      board(context, state.by === "process" ? processLanes(context, state.q) : cohortLanes(report)),
    );
  };
  function change(changes) {
    updateQuery(Object.assign(state, changes));
    draw();
  }
  draw();
  const modes = { cohort: t("timelines.cohorts"), process: t("timelines.processes") };
  return [
    source.processes &&
      h(
        ".toolbar",
        segments(modes, state.by, (by) => change({ by })),
        filter,
      ),
    body,
    clocks(context),
  ];
}

function cohortLanes({ job }) {
  const lanes = job.cohorts.map((cohort) => ({
    ...cohort,
    title: capital(ranksPhrase(cohort.ranks)) || unrankedTitle(cohort),
    note: dotted(
      cohort.processes > 1 && t("phrase.processes", { n: cohort.processes }),
      cohort.hosts.length > 1 ? t("phrase.hosts", { n: cohort.hosts.length }) : cohort.hosts[0],
    ),
    offset: cohort.hosts.length === 1 ? offsetOf(job, cohort.hosts[0]) : 0,
  }));
  return async (offset) => ({ items: lanes.slice(offset, offset + PAGE), total: lanes.length });
}

/** A single process without a rank, such as a host's log, is named by its file. */
function unrankedTitle({ processes, timeline }) {
  const file = processes === 1 && timeline.find((entry) => entry.evidence)?.evidence.file;
  return file ? fileName(file).split("/").at(-1) : t("phrase.processes", { n: processes });
}

/** Suspects first. The ranks go in several requests, since an address has a limited length. */
async function findProcesses({ report: { job }, source }, words) {
  const { ranks, hosts, test } = wantedBy(words, job);
  const known = job.cohorts.flatMap((cohort) => cohort.ranks.match(/\d+/g) ?? []);
  const size = known.reduce((most, rank) => Math.max(most, Number(rank) + 1), job.world_size ?? 0);
  const numbers = ranks ? [...Array(size).keys()].filter((rank) => test({ rank })) : [];
  const queries = hosts.map((host) => ({ host }));
  while (numbers.length) queries.push({ rank: numbers.splice(0, RANKS_A_REQUEST) });
  const pages = await Promise.all(queries.map((one) => source.processes({ ...one, limit: LARGEST_PAGE })));
  return pages.flatMap((page) => page.items).sort((a, b) => a.number - b.number);
}

function processLanes(context, words) {
  const { report, source } = context;
  const found = words && findProcesses(context, words);
  const fetchPage = async (offset) => {
    const all = await found;
    return all
      ? { items: all.slice(offset, offset + PAGE), total: all.length }
      : source.processes({ offset, limit: PAGE });
  };
  const lane = (one) => ({
    ...one,
    title: capital(ranksPhrase(`${one.rank ?? ""}`)) || t(`process.${one.kind}`),
    note: place({ host: one.host, device: one.device }) || one.files[0],
    offset: offsetOf(report.job, one.host),
  });
  return async (offset) => {
    const page = await fetchPage(offset);
    // A suspect stays in sight, so that the filtered ranks can be compared with it.
    const pinned =
      words && !offset ? (await source.processes({ suspect: true, limit: MOST_PINNED })).items : [];
    const others = pinned.filter(({ number }) => !page.items.some((one) => one.number === number));
    return { total: page.total, items: page.items.map(lane), pinned: others.map(lane) };
  };
}

function offsetOf(job, name) {
  const offset = job.hosts.find((host) => host.name === name)?.clock_offset_s ?? 0;
  return Math.abs(offset) >= NOTABLE_OFFSET_S ? offset : 0;
}

async function board(context, fetchLanes) {
  const first = await fetchLanes(0);
  if (!first.total) return empty(t("timelines.none"));
  const details = h(".details", { "aria-live": "polite" });
  const showLane = (lane) =>
    fill(
      details,
      h("h2", dotted(lane.title, lane.note)),
      h("p", capital(lane.account)),
      lane.processes > 1 && h("p.muted", t("timelines.through_one", { n: lane.processes })),
      milestoneList(context, lane.timeline),
    );
  const chart = new Chart(firstFault(context.report), MOST_PINNED, showLane, (evidence) =>
    lineAddress(context, evidence),
  );
  chart.add([...(first.pinned ?? []), ...first.items]);
  const legend = Object.keys(MILESTONE_MARKS)
    .reverse()
    .map((kind) => h("li", milestoneMark(kind), t(`milestone.${kind}`)));
  return [
    !chart.hasTimes && notice(t("timelines.untimed")),
    h(
      ".card.chart-card",
      chart.hasTimes && h(".toolbar", h("ul.legend.grow", legend), chart.controls),
      chart.element,
      moreButton(first, fetchLanes, (lanes) => chart.add(lanes)),
    ),
    details,
  ];
}

function clocks(context) {
  const described = findSection(context, "clocks");
  if (described) return drawSection(context, described);
  return (
    context.report.job.hosts.length > 1 &&
    section(t("heading.clocks"), h("p.muted", t("timelines.uncorrected")))
  );
}
