// The site's own knowledge: importing documents, and the precedents learned from feedback.

import { field, form } from "viewer/core/controls.js";
import { fill, h } from "viewer/core/dom.js";
import { dotted, localTime } from "viewer/core/format.js";
import { deleteButton } from "viewer/core/popups.js";
import { load, notice, problem } from "viewer/core/states.js";
import { paged } from "viewer/core/tables.js";
import { prose, section } from "viewer/core/widgets.js";
import { t } from "viewer/core/messages.js";
import { apiUrl, get, put, remove } from "viewer/service/api.js";
import { teamBadge } from "viewer/service/team_choice.js";

/** `onchange` is called when the documents have changed. */
export function library(canWrite, onchange) {
  const [documents, precedents] = [h("div"), h("div")];
  const showDocuments = () => list(documents, "/documents", (one) => documentItem(one, canWrite && changed));
  const showPrecedents = () =>
    list(precedents, "/precedents", (one) => precedentItem(one, canWrite && showPrecedents));
  const changed = () => Promise.all([showDocuments(), onchange()]);
  showDocuments();
  showPrecedents();
  return h(
    "details.card.fold.library",
    h("summary", t("library.title")),
    h(
      ".halves",
      section(t("library.documents"), canWrite && importer(changed), documents),
      section(t("library.precedents"), precedents),
    ),
  );
}

function list(element, path, item) {
  return load(element, async () => {
    const first = await get(path);
    const items = h("ul.plain");
    const more = paged(items, first, (offset) => get(path, { offset }), item);
    return first.total ? [items, more] : h("p.muted", t("library.none"));
  });
}

function importer(onimported) {
  const results = h("div", { "aria-live": "polite" });
  const input = h("input", {
    type: "file",
    multiple: true,
    required: true,
    accept: ".md,.markdown,.txt,.html,.htm,.docx,.pdf",
  });
  const send = async (file) => {
    const { result, document: stored, note } = await put(`/documents/${encodeURIComponent(file.name)}`, file);
    return notice(dotted(file.name, t(`library.${result}`, { source: stored?.source }), note));
  };
  const submit = async (_, element) => {
    fill(results);
    for (const file of input.files) results.append(await send(file).catch(problem));
    element.reset();
    await onimported();
  };
  return [
    form(submit, field(t("library.choose"), input), h("button", { type: "submit" }, t("library.import"))),
    results,
  ];
}

function documentItem({ id, team, source, imported_at, cards }, onremoved) {
  const about = h(
    "small",
    teamBadge(team),
    dotted(t("library.cards", { n: cards.length }), localTime(imported_at)),
  );
  return h(
    "li",
    h(
      ".row",
      h("strong", source),
      about,
      onremoved && removeButton(`/documents/${id}`, team, source, onremoved),
    ),
  );
}

function precedentSummary({ title, category, place, confirmed_at, fix, diagnosis }) {
  return [
    h(
      ".row",
      h("span.badge", t(`term.category.${category}`)),
      diagnosis ? h("a", { href: `/diagnoses/${encodeURIComponent(diagnosis)}` }, title) : h("strong", title),
    ),
    h("small", dotted(place, localTime(confirmed_at))),
    fix && h("p", prose(fix)),
  ];
}

function precedentItem(one, onremoved) {
  const draft =
    one.category !== "unknown" &&
    h(
      "a",
      { href: apiUrl(`/precedents/${one.id}/signature`, { team: one.team }), target: "_blank" },
      t("library.draft"),
    );
  return h(
    "li",
    precedentSummary(one),
    h(
      ".row",
      teamBadge(one.team),
      draft,
      onremoved && removeButton(`/precedents/${one.id}`, one.team, one.title, onremoved),
    ),
  );
}

const removeButton = (path, team, name, onremoved) =>
  deleteButton(t("library.delete_why", { name }), () => remove(path, { team }).then(onremoved), "small");
