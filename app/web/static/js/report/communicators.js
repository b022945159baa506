// The communicators view: a list of communicators, and the chosen one as hosts by cards.

import { searchBox, select } from "viewer/core/controls.js";
import { choose, fill, h } from "viewer/core/dom.js";
import { count } from "viewer/core/format.js";
import { updateQuery } from "viewer/core/router.js";
import { empty } from "viewer/core/states.js";
import { moreButton } from "viewer/core/tables.js";
import { t } from "viewer/core/messages.js";
import { communicatorPanel, describe } from "viewer/report/communicator.js";
import { MARKS, culpritTest, foldAlike, tally } from "viewer/report/members.js";
import { wantedBy } from "viewer/report/wanted.js";

const PAGE = 40;

export function communicatorsView(context) {
  const { communicators } = context.report;
  if (!communicators.length) return empty(t("communicators.none"), h("p", t("communicators.none_why")));
  const isCulprit = culpritTest(context.report);
  const folds = foldAlike(communicators, isCulprit);
  const [list, panel] = [h(".choices"), h(".panel")];
  let isWanted = () => false;
  let chosen = context.query.job
    ? null
    : (communicators.find((one) => one.name === context.query.name) ?? folds[0][0]);

  function show() {
    const alike = folds.find((fold) => fold.includes(chosen)) ?? [];
    fill(
      panel,
      communicatorPanel(
        { ...context, isWanted },
        chosen,
        isCulprit,
        alike.length > 1 && picker(alike, chosen, pick),
      ),
    );
  }
  function pick(communicator) {
    chosen = communicator;
    updateQuery({ name: chosen?.name, job: chosen ? null : 1 });
    show();
  }
  const choice = (fold, ...content) => {
    const onclick = ({ currentTarget }) => {
      choose(list.querySelectorAll(".choice"), currentTarget);
      pick(fold[0]);
    };
    return h("button.choice", { "aria-pressed": fold.includes(chosen), onclick }, content);
  };
  const drawList = (words) => {
    isWanted = wantedBy(words, context.report.job).test;
    const found = words ? matching(folds.flat(), words, isWanted).map((one) => [one]) : folds;
    if (chosen && found.length && !found.flat().includes(chosen)) [[chosen]] = found;
    const page = (offset) => ({ items: found.slice(offset, offset + PAGE), total: found.length });
    const items = (some) => some.map((fold) => choice(fold, foldSummary(fold)));
    const more = moreButton(page(0), page, (next) => more.before(...items(next)));
    const job = choice(
      [null],
      h("strong", t("communicators.job")),
      h("small", t("communicators.count", { n: communicators.length })),
    );
    fill(list, job, items(page(0).items), more, !found.length && h("p.muted", t("page.no_match")));
    show();
  };
  const filter = searchBox(t("communicators.filter"), context.query.q, (q) => {
    updateQuery({ q });
    drawList(q);
  });
  drawList(context.query.q ?? "");
  return h(".split", h(".side", filter, list), panel);
}

/** Names are searched only if the words mean no member, since most names hold digits and an address. */
function matching(communicators, words, isWanted) {
  const joined = communicators.filter(({ members }) => members.some(isWanted));
  const isNamed = ({ name }) => name.toLowerCase().includes(words.toLowerCase());
  return joined.length ? joined : communicators.filter(isNamed);
}

function foldSummary([first, ...alike]) {
  const states = tally(first.members);
  return [
    h(
      "span.row",
      h("strong", { title: first.name }, first.name),
      alike.length && h("span.badge", t("communicators.alike", { n: alike.length })),
    ),
    h("small", describe(first)),
    h(
      "span.tally",
      states.map(([state, n]) =>
        h(`span.mark.is-${state}`, { title: t(`state.${state}`) }, `${MARKS[state]} ${count(n)}`),
      ),
    ),
  ];
}

function picker(alike, chosen, pick) {
  const onchange = ({ target }) => {
    pick(alike[target.value]);
    document.querySelector(".panel select").focus();
  };
  const names = alike.map((one, at) => [at, one.name]);
  return select({ "aria-label": t("communicators.pick"), onchange }, names, alike.indexOf(chosen));
}
