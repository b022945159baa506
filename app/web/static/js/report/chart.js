// Draws lanes along a time axis that can be zoomed and dragged. Times are seconds since the origin.

import { choose, fill, h } from "viewer/core/dom.js";
import { capital, clock, instant, signed } from "viewer/core/format.js";
import { t } from "viewer/core/messages.js";
import { MILESTONE_MARKS, when } from "viewer/report/milestones.js";

const STEPS = [
  0.01, 0.05, 0.1, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600, 43200, 86400,
];
const TICK_PX = 95;
const LABEL_PX = 56;
const MARK_PX = 22;
const NARROWEST_S = 0.05;
const KINDS = Object.keys(MILESTONE_MARKS);

export class Chart {
  rows = [];
  span = [0, 1];

  /** `addressOf` gives the address of a quoted line. */
  constructor(fault, mostPinned, onchoose, addressOf) {
    Object.assign(this, { fault, mostPinned, onchoose, addressOf });
    this.axis = h(".track");
    this.pinned = h(
      ".pinned",
      h(
        ".lane.axis",
        h("small", t(fault == null ? "timelines.since_start" : "timelines.since_fault")),
        this.axis,
      ),
    );
    this.element = h(".chart", this.pinned);
    const button = (key, label, onclick, text = label) =>
      h("button", { "data-key": key, "aria-label": label, title: label, onclick }, text);
    this.controls = h(
      ".segments",
      button("- _", t("timelines.out"), () => this.zoom(2), "−"),
      button("+ =", t("timelines.in"), () => this.zoom(0.5), "+"),
      fault != null && button("f", t("timelines.fault"), () => this.show(-30, 30)),
      button("0", t("timelines.all"), () => this.show(...this.whole)),
    );
    this.listen();
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.axis);
  }

  add(lanes) {
    const isFirst = !this.rows.length;
    for (const lane of lanes) this.addRow(lane);
    const timesOf = (rows) => rows.flatMap((row) => row.milestones.map((milestone) => milestone.at));
    const times = timesOf(this.rows);
    this.hasTimes = times.length > 0;
    this.element.classList.toggle("untimed", !this.hasTimes);
    if (isFirst) this.rows[0].label.click();
    if (!this.hasTimes) return;
    this.origin ??= this.fault ?? Math.min(...times);
    this.whole = this.spanOf(times);
    // A host's own logs can reach back days, which would squeeze the job into one marker.
    const ofRanks = timesOf(this.rows.filter((row) => row.hasRanks));
    const opening = ofRanks.length ? this.spanOf(ofRanks) : this.whole;
    this.show(...(isFirst ? opening : this.span));
  }

  spanOf(times) {
    const [start, end] = [Math.min(this.origin, ...times), Math.max(this.origin, ...times)];
    const margin = Math.max(1, (end - start) * 0.05);
    return [start - this.origin - margin, end - this.origin + margin];
  }

  addRow(lane) {
    const onclick = () => {
      choose(
        this.rows.map((row) => row.label),
        label,
      );
      this.onchoose(lane);
    };
    const corrected =
      lane.offset &&
      h(
        "span.badge.wide-only",
        { title: t("heading.clocks") },
        t("timelines.shifted", { span: signed(-lane.offset) }),
      );
    const label = h(
      "button.label",
      { onclick, title: capital(lane.account) },
      h(
        "span.row",
        h("b", lane.title),
        lane.suspect && h("span.badge.failed.wide-only", t("phrase.suspect")),
      ),
      h("span.row", h("small", lane.note), corrected),
    );
    const track = h(".track", { onclick });
    const milestones = lane.timeline
      .filter((entry) => entry.time)
      .map((entry) => ({
        ...entry,
        at: instant(entry.time),
        href: entry.evidence && this.addressOf(entry.evidence),
      }));
    const isPinned = lane.suspect && this.pinned.children.length <= this.mostPinned;
    (isPinned ? this.pinned : this.element).append(h(lane.suspect ? ".lane.suspect" : ".lane", label, track));
    this.rows.push({ label, track, milestones, hasRanks: Boolean(lane.ranks) || lane.rank != null });
  }

  show(start, end) {
    const [first, last] = this.whole;
    const width = Math.min(Math.max(end - start, NARROWEST_S), last - first);
    const from = Math.min(Math.max(start, first), last - width);
    this.span = [from, from + width];
    this.draw();
  }

  /** About the given time, else about the fault while it is in sight. */
  zoom(factor, about) {
    const [start, end] = this.span;
    const fixed = about ?? (this.fault != null && start <= 0 && end >= 0 ? 0 : (start + end) / 2);
    this.show(fixed - (fixed - start) * factor, fixed + (end - fixed) * factor);
  }

  pan(share) {
    const [start, end] = this.span;
    this.show(start + (end - start) * share, end + (end - start) * share);
  }

  listen() {
    const on = (type, listener) =>
      this.element.addEventListener(type, (event) => this.hasTimes && listener(event), { passive: false });
    on("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const [{ left, width }, [start, end]] = [this.axis.getBoundingClientRect(), this.span];
      this.zoom(event.deltaY > 0 ? 1.25 : 0.8, start + ((end - start) * (event.clientX - left)) / width);
    });
    on("pointermove", (event) => event.buttons === 1 && this.pan(-event.movementX / this.axis.clientWidth));
    on("keydown", (event) => {
      const share = { ArrowLeft: -0.2, ArrowRight: 0.2 }[event.key];
      if (share) this.pan(share);
    });
  }

  draw() {
    const [[start, end], pixels] = [this.span, this.axis.clientWidth];
    if (!pixels || !this.hasTimes) return;
    const x = (seconds) => ((seconds - start) / (end - start)) * pixels;
    const at = (seconds) => ({ left: `${x(seconds)}px` });
    const least = ((end - start) * TICK_PX) / pixels;
    const step = STEPS.find((one) => one >= least) ?? Math.ceil(least / 86400) * 86400;
    const ticks = [];
    for (let number = Math.ceil(start / step); number * step <= end; number++) ticks.push(number * step);
    const kind = (tick) => (tick === 0 && this.fault != null ? "fault" : "");
    const wall = (tick) => clock(new Date((this.origin + tick) * 1000).toISOString());
    const hasRoom = (tick) => x(tick) > LABEL_PX / 2 && x(tick) < pixels - LABEL_PX / 2;
    fill(
      this.axis,
      ticks
        .filter(hasRoom)
        .map((tick) => h(`span.tick.${kind(tick)}`, { style: at(tick) }, h("b", signed(tick)), wall(tick))),
    );
    for (const { track, milestones } of this.rows) {
      const places = milestones.map((milestone) => x(milestone.at - this.origin));
      const [left, right] = [Math.max(0, Math.min(...places)), Math.min(pixels, Math.max(...places))];
      fill(
        track,
        ticks.map((tick) => h(`i.rule.${kind(tick)}`, { style: at(tick) })),
        right > left && h("i.extent", { style: { left: `${left}px`, width: `${right - left}px` } }),
        clusters(milestones, (milestone) => x(milestone.at - this.origin), pixels).map(marker),
      );
    }
  }
}

/** Entries that would cover each other share one marker, which stands where the most significant one is. */
function clusters(milestones, xOf, pixels) {
  const inSight = milestones.filter((milestone) => xOf(milestone) >= 0 && xOf(milestone) <= pixels);
  const anchors = [];
  const anchorOf = (milestone) => {
    const near = anchors.find((anchor) => Math.abs(anchor - xOf(milestone)) < MARK_PX);
    if (near === undefined) anchors.push(xOf(milestone));
    return near ?? xOf(milestone);
  };
  return [
    ...Map.groupBy(
      inSight.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind)),
      anchorOf,
    ),
  ];
}

function marker([x, milestones]) {
  const [{ kind, href, dated }] = milestones;
  const title = milestones
    .sort((a, b) => a.at - b.at)
    .map((one) => `${when(one)}  ${one.summary}`)
    .join("\n");
  return h(
    `a.milestone.${kind}.${dated === false ? "undated" : ""}`,
    { title, href, tabindex: -1, draggable: "false", style: { left: `${x}px` } },
    MILESTONE_MARKS[kind],
    milestones.length > 1 && h("sup", milestones.length),
  );
}
