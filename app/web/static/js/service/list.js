// The diagnoses, the newest first.

import { actionButton, checkbox, searchBox, select } from "viewer/core/controls.js";
import { h } from "viewer/core/dom.js";
import { capital, causeName, confidencePhrase, localTime } from "viewer/core/format.js";
import { go, updateQuery } from "viewer/core/router.js";
import { empty, pollWhileVisible, load } from "viewer/core/states.js";
import { culpritCell, table } from "viewer/core/tables.js";
import { statusBadge } from "viewer/core/widgets.js";
import { language, t, vocabulary } from "viewer/core/messages.js";
import { get, post } from "viewer/service/api.js";
import { markBadges } from "viewer/service/handover.js";
import { teamBadge } from "viewer/service/team_choice.js";
import { uploadZone } from "viewer/service/upload.js";

const PAGE = 50;
const COLUMNS = ["list.status", "list.verdict", "list.category", "communicators.culprit", "label.time"];

export function listPage({ query, signal, canWrite }) {
  const wanted = {
    q: query.q,
    status: query.status,
    category: query.category,
    pinned: query.pinned ? true : null,
    offset: Number(query.offset) || null,
  };
  const body = h("div");
  const fetchPage = () => get("/diagnoses", { ...wanted, limit: PAGE, lang: language() });
  let shown;
  const draw = (page) => {
    shown = JSON.stringify(page);
    if (page.total)
      return [
        table("diagnoses", COLUMNS, page.items.map(row)),
        pager(wanted.offset ?? 0, page.total, change),
      ];
    const isFiltered = wanted.q || wanted.status || wanted.category || wanted.pinned;
    return isFiltered ? empty(t("page.no_match")) : welcome(canWrite);
  };
  const show = () => load(body, () => fetchPage().then(draw));
  function change(changes) {
    updateQuery(Object.assign(wanted, { offset: null }, changes));
    show();
  }
  // Only a change is drawn, so that the reader's focus and selection last.
  pollWhileVisible(signal, async () => JSON.stringify(await fetchPage()) !== shown && show());
  show();
  const filter = (kind) => {
    const options = [
      ["", t(`list.any_${kind}`)],
      ...vocabulary(`term.${kind}`).map((name) => [name, capital(t(`term.${kind}.${name}`))]),
    ];
    return select(
      { "aria-label": t(`list.${kind}`), onchange: ({ target }) => change({ [kind]: target.value }) },
      options,
      wanted[kind],
    );
  };
  return h(
    ".page",
    canWrite && uploadZone(signal),
    h(
      ".toolbar",
      h("h1.grow", t("list.title")),
      searchBox(t("list.search"), wanted.q, (q) => change({ q })),
      filter("status"),
      filter("category"),
      checkbox(t("marks.pinned"), {
        checked: wanted.pinned,
        onchange: ({ target }) => change({ pinned: target.checked || null }),
      }),
    ),
    body,
  );
}

function welcome(canWrite) {
  const demo = async () => go(`/diagnoses/${(await post("/demo")).id}`);
  const offer = [h("p", t("list.demo_why")), actionButton(t("list.demo"), demo, "primary")];
  return h(".card", empty(t("list.none"), canWrite && offer));
}

function row({ id, team, name, state, verdict, progress, error, created_at: created, ...marks }) {
  const title = verdict?.title ?? error ?? (progress ? t(`stage.${progress.stage}`) : t(`run.${state}`));
  const cause = verdict?.category && [
    causeName(verdict.status, verdict),
    h("small", confidencePhrase(verdict)),
  ];
  return h(
    "tr",
    h("td", verdict ? statusBadge(verdict.status) : h(`span.badge.${state}`, t(`run.${state}`))),
    h(
      "td",
      h("a", { href: `/diagnoses/${id}` }, title),
      h("small", teamBadge(team), name, markBadges(marks)),
    ),
    h("td", cause),
    culpritCell(verdict?.culprits ?? [], verdict?.culprit_count),
    h("td", h("time", localTime(created))),
  );
}

function pager(offset, total, change) {
  const turn = (label, to) =>
    h("button", { disabled: to < 0 || to >= total, onclick: () => change({ offset: to || null }) }, t(label));
  const position = h("small", `${offset + 1}–${Math.min(offset + PAGE, total)} / ${total}`);
  return (
    total > PAGE &&
    h(".more.row", turn("list.newer", offset - PAGE), position, turn("list.older", offset + PAGE))
  );
}
