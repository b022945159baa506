// The kinds of line in the logs: how many, from which ranks, and since when.

import { searchBox, segments, select } from "viewer/core/controls.js";
import { h, svg } from "viewer/core/dom.js";
import { count, cutRanges, instant, stamp } from "viewer/core/format.js";
import { updateQuery } from "viewer/core/router.js";
import { empty, load } from "viewer/core/states.js";
import { pagedTable } from "viewer/core/tables.js";
import { meter } from "viewer/core/widgets.js";
import { t } from "viewer/core/messages.js";
import { lineAddress } from "viewer/report/evidence.js";
import { firstFault } from "viewer/report/milestones.js";

const [WIDTH, HEIGHT] = [180, 26];
const LEVELS = ["error", "warning", "info", "none"];

export async function templateTable(context) {
  const { like = "", level = "", order = "frequent" } = context.query;
  const state = { like, level, order };
  const body = h("div");
  const draw = () =>
    load(body, () => rows(context, { q: state.like, level: state.level, order: state.order }));
  const change = (changes) => {
    updateQuery(Object.assign(state, changes));
    draw();
  };
  draw();
  const levels = [["", t("templates.any")], ...LEVELS.map((name) => [name, t(`level.${name}`)])];
  const controls = [
    segments({ frequent: t("templates.frequent"), rare: t("templates.rare") }, order, (value) =>
      change({ order: value }),
    ),
    select(
      { "aria-label": t("templates.level"), onchange: ({ target }) => change({ level: target.value }) },
      levels,
      level,
    ),
    searchBox(t("templates.filter"), like, (value) => change({ like: value })),
  ];
  return [h(".toolbar", controls), body];
}

async function rows(context, wanted) {
  const page = (offset) => context.source.templates({ ...wanted, offset, limit: 50 });
  const first = await page(0);
  if (!first.total) return empty(t("page.no_match"));
  const columns = ["level", "template", "count", "spread", "onsets"].map((name) => `templates.${name}`);
  return pagedTable("templates", columns, first, page, (one) => row(context, one));
}

function row(context, template) {
  const total = Math.max(context.report.job.processes, template.processes);

  const spread = template.processes
    ? [
        meter(template.processes / total, h("small", `${count(template.processes)} / ${count(total)}`)),
        h("small", cutRanges(template.ranks)),
      ]
    : h("small", t("phrase.files", { n: template.files }));
  const words = template.template.split(/(<\*>|#)/).map((part, at) => (at % 2 ? h("var", part) : part));
  return h(
    `tr.${template.level}`,
    h(
      "td",
      h(`span.level.${template.level}`, template.level === "none" ? "–" : t(`level.${template.level}`)),
    ),
    h(
      "td",
      h("a.mono", { href: lineAddress(context, template.example), title: template.example.text }, words),
    ),
    h("td.number", count(template.count)),
    h("td", spread),
    h("td", histogram(context.report, template)),
  );
}

function histogram(report, { onsets, interval_s: interval }) {
  if (!onsets.length) return h("small", "–");
  const attempt = report.job.attempts.find((one) => one.diagnosed);
  const start = instant(attempt?.start ?? onsets[0].time);
  const span = Math.max(instant(attempt?.end ?? onsets.at(-1).time) - start, interval);
  const x = (time) => Math.min(Math.max((time - start) / span, 0), 1) * (WIDTH - 3);
  const tallest = Math.max(...onsets.map((onset) => onset.count));
  const bar = ({ time, count: n }) => {
    const height = Math.max(3, (HEIGHT * n) / tallest);
    return svg(
      "rect",
      { x: x(instant(time)), y: HEIGHT - height, width: 3, height },
      svg("title", `${stamp(time)} · ${t("phrase.files", { n })}`),
    );
  };
  const fault = firstFault(report);
  return svg(
    "svg.histogram",
    {
      width: WIDTH,
      height: HEIGHT,
      role: "img",
      "aria-label": t("templates.first", { time: stamp(onsets[0].time) }),
    },
    fault != null && svg("path", { d: `M${x(fault) + 1.5} 0v${HEIGHT}` }),
    onsets.map(bar),
  );
}
