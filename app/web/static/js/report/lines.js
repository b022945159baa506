// A file's lines around one of them, with keys for the next and the previous error.

import { checkbox, copyButton } from "viewer/core/controls.js";
import { fill, h } from "viewer/core/dom.js";
import { count } from "viewer/core/format.js";
import { savePreference, savedPreference } from "viewer/core/preferences.js";
import { updateQuery } from "viewer/core/router.js";
import { runAction, load, notice } from "viewer/core/states.js";
import { t } from "viewer/core/messages.js";
import { fileName, proofOf, whyNotRaw } from "viewer/report/evidence.js";

const NEIGHBOURS = 100;
const MORE = 300;

/** `line` is null to open the file at its top, with no line marked. */
export function lineReader(context, file, line) {
  const reader = new Reader(context, file);
  reader.open(line);
  return reader.element;
}

class Reader {
  lines = [];

  constructor(context, file) {
    Object.assign(this, { context, file });
    this.quoted = proofOf(context.report).flatMap((one) => (one.file === file && one.line) || []);
    this.body = h(savedPreference("wrap") === "off" ? ".lines" : ".lines.wrapped", {
      tabindex: 0,
      role: "region",
      "aria-label": fileName(file),
    });
    this.status = h("small", { role: "status" });
    this.note = h("div");
    const name = h("strong.mono.grow", fileName(file));
    this.element = h(
      ".card.reader",
      h("header", h(".row", name, this.status), this.controls()),
      this.note,
      this.body,
    );
  }

  controls() {
    const wrap = ({ target }) =>
      savePreference("wrap", this.body.classList.toggle("wrapped", target.checked) ? "on" : "off");
    const onchange = ({ target }) =>
      target.value && target.reportValidity() && this.jump(target.valueAsNumber);
    this.number = h("input", {
      type: "number",
      min: 1,
      placeholder: t("logs.go"),
      "aria-label": t("logs.go"),
      onchange,
    });
    const seek = (key, label, direction) =>
      h(
        "button.small",
        { "data-key": key, onclick: () => this.seekError(direction) },
        t(label),
        h("kbd", key),
      );
    return h(
      ".row",
      seek("E", "logs.previous_error", -1),
      seek("e", "logs.next_error", 1),
      this.number,
      h(".grow", checkbox(t("logs.wrap"), { checked: this.body.matches(".wrapped"), onchange: wrap })),
      copyButton(() => location.href, t("logs.copy_link")),
    );
  }

  fetch(line, before, after) {
    return this.context.source.lines({ file: this.file, line, before, after });
  }

  async open(line) {
    await load(this.body, async () => {
      const passage = await this.fetch(line ?? 1, NEIGHBOURS, NEIGHBOURS);
      Object.assign(this, { passage, line, lines: passage.lines });
      this.number.max = passage.line_count ?? "";
      fill(this.note, passage.origin !== "raw" && notice(whyNotRaw(this.context)));
      return this.rows();
    });
    // The reader may not be on the page yet.
    requestAnimationFrame(() => this.mark(line, true));
  }

  rows() {
    const [first, last] = [this.lines[0]?.number, this.lines.at(-1)?.number];
    const isRaw = this.passage.origin === "raw";
    const more = (label, direction) =>
      h(
        "button.further",
        { onclick: ({ target }) => runAction(target, this.note, () => this.extend(direction)) },
        t(label),
      );
    const row = ({ number, text, level }, at) => {
      const skipped = at && number - this.lines[at - 1].number - 1;
      const onclick = (event) => {
        if (event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        event.stopPropagation();
        this.jump(number, false);
      };
      const href = this.context.link("logs", { file: this.file, line: number });
      return [
        skipped && h(".skipped", t("logs.skipped", { n: skipped })),
        h(
          `.line.${level}.${this.quoted.includes(number) ? "quoted" : ""}`,
          { "data-number": number },
          h("a", { href, tabindex: -1, onclick }, `${number}`),
          h("span", text),
        ),
      ];
    };
    return [
      isRaw && first > 1 && more("logs.earlier", -1),
      this.lines.map(row),
      isRaw && last < this.passage.line_count && more("logs.later", 1),
    ];
  }

  async extend(direction) {
    const edge = this.lines.at(direction < 0 ? 0 : -1).number;
    const { lines } = await this.fetch(edge, direction < 0 ? MORE : 0, direction < 0 ? 0 : MORE);
    this.lines = direction < 0 ? [...lines.slice(0, -1), ...this.lines] : [...this.lines, ...lines.slice(1)];
    const offset = this.rowOf(edge).offsetTop - this.body.scrollTop;
    fill(this.body, this.rows());
    this.body.scrollTop = this.rowOf(edge).offsetTop - offset;
    this.body.focus({ preventScroll: true });
    this.mark(this.line, false);
  }

  rowOf(number) {
    return this.body.querySelector(`[data-number="${number}"]`);
  }

  mark(line, scroll) {
    this.line = line;
    this.body.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = this.rowOf(line);
    row?.setAttribute("aria-current", "location");
    if (row && scroll) this.body.scrollTop = row.offsetTop - this.body.clientHeight / 3;
    const total = this.passage?.line_count;
    fill(this.status, total && (line ? `${count(line)} / ${count(total)}` : t("phrase.lines", { n: total })));
  }

  jump(line, scroll = true) {
    updateQuery({ file: this.file, line });
    return this.rowOf(line) ? this.mark(line, scroll) : this.open(line);
  }

  /** Stops at errors and quoted lines. Beyond the loaded lines, the service knows only those that the scan kept. */
  async seekError(direction) {
    const distance = (number) => (number - (this.line ?? 0)) * direction;
    const nearest = (numbers) =>
      numbers.filter((one) => one && distance(one) > 0).sort((a, b) => distance(a) - distance(b))[0];
    const isStop = ({ number, level }) => level === "error" || this.quoted.includes(number);
    const near = nearest(this.lines.filter(isStop).map(({ number }) => number));
    if (near) return this.jump(near);
    try {
      const beyond = await this.fetch(this.line ?? 1, 0, 0);
      const far = nearest([beyond.next_error, beyond.previous_error, ...this.quoted]);
      if (far) this.jump(far);
      else fill(this.status, t("logs.no_error"));
    } catch (error) {
      fill(this.status, error.message);
    }
  }
}
