// The verdict view: the outline's headline and sections, with the background in a column beside them.

import { h } from "viewer/core/dom.js";
import { fact, prose, section } from "viewer/core/widgets.js";
import { t } from "viewer/core/messages.js";
import { chainGraph } from "viewer/report/chain.js";
import { decisionSection } from "viewer/report/decision.js";
import { feedbackBox } from "viewer/report/feedback.js";
import {
  drawSection,
  findSection,
  foldedItems,
  itemBody,
  numberedItems,
  sectionBody,
} from "viewer/report/sections.js";

const STRENGTHS = { low: 1, medium: 2, high: 3 };
const IN_OTHER_VIEWS = ["communicators", "cohorts", "clocks"];

const withItems = (drawItems) => (context, described) => drawSection(context, described, drawItems);

/** By the section's id. Any other section gets the plain layout. */
const LAYOUTS = {
  decision: decisionSection,
  now: withItems(numberedItems),
  cure: withItems(numberedItems),
  chain: withItems(chainGraph),
  council: withItems(analyzers),
  alternatives: withItems(foldedItems),
  skipped: foldedSection,
  partly_read: foldedSection,
  not_gathered: foldedSection,
};

export function verdictView(context) {
  const { outline, source } = context;
  const shown = outline.sections.filter(({ id }) => !IN_OTHER_VIEWS.includes(id));
  const draw = (...parts) =>
    shown
      .filter(({ part }) => parts.includes(part))
      .map((one) => (LAYOUTS[one.id] ?? drawSection)(context, one));
  const actions = draw("action");
  const needsNothing = !actions.length && !findSection(context, "cause");
  const proof = draw("proof", "context");
  // The evidence and the next step stand side by side, so that the first screen holds both.
  // An isolation is itself that step. Any other decision needs the advice that follows it.
  const steps = context.report.decision?.nodes.length ? 1 : 2;
  const evidence = proof.find((one) => one.matches(".section-evidence"));
  const opening = evidence && actions.length && h(".opening", evidence, h("div", actions.splice(0, steps)));
  const main = h(
    "div",
    needsNothing && section(t("heading.now"), h("p", t("verdict.nothing"))),
    source.incidentNote?.(outline.headline.title),
    actions,
    proof.filter((one) => !opening || one !== evidence),
  );
  const aside = h("aside", source.feedback && feedbackBox(context), draw("background"));
  return [headline(context), opening, h(".columns", main, aside)];
}

function headline(context) {
  const { status, status_name: statusName, category, title, summary, damage } = context.outline.headline;
  const [where, cause, confidence] = ["where", "cause", "confidence"].map((id) => findSection(context, id));
  return h(
    `section.headline.${status}`,
    h(".row", h(`span.badge.${status}`, statusName), category && h("span.badge", category)),
    h("h1", title),
    damage && h("p.damage", damage),
    h("p.lead", cause && [prose(cause.items[0].text), t("phrase.space")], summary),
    cause && h("dl.facts", place(where), confidenceFact(confidence)),
  );
}

function place({ title, facts, brief }) {
  if (facts.length) return facts.map(({ label, value, note }) => fact(label, value, note));
  return fact(
    title,
    brief.map((line) => h("div", line)),
  );
}

function confidenceFact({ title, items: [{ label, tone, text, points }] }) {
  const bars = [1, 2, 3].map((step) => h(step <= STRENGTHS[tone] ? "i.on" : "i"));
  const reasons = points.map((reason) => h("li", prose(reason)));
  const element = fact(title, [h(`span.strength.${tone}`, bars), label], text);
  if (reasons.length) element.lastChild.append(h("ul.reasons", reasons));
  return element;
}

function analyzers(context, items) {
  const row = (item) =>
    h(
      `.analyzer.${item.tone}`,
      h("header", h("h3", item.label), item.note && h(`span.badge.${item.tone}`, item.note)),
      h(".stack", itemBody(context, item)),
    );
  return h(".card.council", items.map(row));
}

function foldedSection(context, described) {
  const summary = h("summary", t("phrase.pair", { key: described.title, value: described.brief[0] }));
  return h("details.section.notes", summary, sectionBody(context, described));
}
