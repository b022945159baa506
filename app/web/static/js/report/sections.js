// Lays out any section of the report's outline, which app/render/outline builds and words.

import { actionButton, commandLine } from "viewer/core/controls.js";
import { h } from "viewer/core/dom.js";
import { textTable } from "viewer/core/tables.js";
import { pairList, plainList, prose, section } from "viewer/core/widgets.js";
import { t } from "viewer/core/messages.js";
import { articleLink, quotes } from "viewer/report/evidence.js";
import { plotFigure } from "viewer/report/plot.js";

const FIRST_QUOTES = 2;

export const findSection = (context, id) => context.outline.sections.find((one) => one.id === id);

/** `drawItems` lays the items out, if a plain list will not do. */
export function drawSection(context, described, drawItems = itemList) {
  const element = section(described.title, sectionBody(context, described, drawItems));
  element.classList.add(`section-${described.id}`);
  return element;
}

export function sectionBody(context, described, drawItems = itemList) {
  const { facts, items, table, figures, code, omitted, notes, brief } = described;
  const content = [
    facts.length && pairList(facts.map(({ label, value }) => [label, value])),
    table?.rows.length ? textTable(table) : items.length && drawItems(context, items),
    described.quotes.length && foldedQuotes(context, described.quotes),
    figures.length && h(".plots", figures.map(plotFigure)),
    code.length && plainList(code, (line) => h("code", line)),
    omitted && h("p.muted", t("phrase.more", { n: omitted })),
    ...notes.map((note) => h("p.muted.note", note)),
  ];
  return content.some(Boolean) ? content : brief.map((line) => h("p", line));
}

/** Only the first lines are open, so that the chain stays in sight. */
function foldedQuotes(context, evidence) {
  const rest = evidence.slice(FIRST_QUOTES);
  const summary = h("summary", t("verdict.more_lines", { n: rest.length }));
  return [
    quotes(context, evidence.slice(0, FIRST_QUOTES)),
    rest.length && h("details.further-proof", summary, quotes(context, rest)),
  ];
}

function itemHeading(context, { label, note, article, diagnosis }) {
  const href = diagnosis && context.source.diagnosisAddress?.(diagnosis);
  const name = article
    ? articleLink(context, { id: article, title: label })
    : h(href ? "a" : "strong", { href }, prose(label));
  return label && [name, note && h("small", note)];
}

export function itemBody(context, item) {
  const rerun = () => context.source.rerun({ report_attempt: item.attempt });
  return [
    item.text && h("p", prose(item.text)),
    item.children.length && foldedItems(context, item.children, "details.child"),
    item.warnings.map((warning) => h("p.problem", warning)),
    item.points.map((point) => h("small", prose(point))),
    item.commands.map(({ line }) => commandLine(line)),
    item.quotes.length && quotes(context, item.quotes),
    item.figure && plotFigure(item.figure),
    item.attempt != null && context.source.rerun && actionButton(t("verdict.pick_attempt"), rerun, "small"),
  ];
}

function itemList(context, items) {
  return h(
    "ul.plain.items",
    items.map((item) => h("li", itemHeading(context, item), itemBody(context, item))),
  );
}

export function numberedItems(context, items) {
  return h(
    "ol.card.actions",
    items.map((item) => h("li", itemBody(context, item))),
  );
}

/** Each item shows its label and note, and opens to the rest. */
export function foldedItems(context, items, selector = "details.card.fold") {
  return items.map((item) =>
    h(
      `${selector}.${item.tone}`,
      h("summary", h("span", item.label), h("small", item.note)),
      h(".stack", itemBody(context, item)),
    ),
  );
}
