// Browsing and searching the articles that reports cite.

import { searchBox } from "viewer/core/controls.js";
import { h } from "viewer/core/dom.js";
import { address, updateQuery, setTitle } from "viewer/core/router.js";
import { empty, load } from "viewer/core/states.js";
import { plainList, prose, section } from "viewer/core/widgets.js";
import { language, t } from "viewer/core/messages.js";
import { get } from "viewer/service/api.js";
import { library } from "viewer/service/library.js";

export async function knowledgePage({ parts: [id], query, canWrite }) {
  if (id) return article(await get(`/knowledge/${id}`, { lang: language() }));
  setTitle(t("knowledge.title"));
  const body = h("div");
  const show = (q) =>
    load(body, async () => {
      const { items } = await get("/knowledge", { q, lang: language(), limit: 500 });
      if (!q) items.sort((a, b) => a.category.localeCompare(b.category));
      return items.length ? h(".articles", items.map(articleCard)) : empty(t("page.no_match"));
    });
  show(query.q);
  const search = searchBox(t("knowledge.search"), query.q, (q) => {
    updateQuery({ q });
    show(q);
  });
  search.maxLength = 4000;
  search.classList.add("grow");
  return h(
    ".page",
    h(".toolbar", h("h1.grow", t("knowledge.title")), search),
    library(canWrite, () => show(search.value.trim())),
    body,
  );
}

const categoryBadge = (category) => h("span.badge", t(`term.category.${category}`));

function articleCard({ id, title, category, body }) {
  return h(
    "a.card",
    { href: `/knowledge/${encodeURIComponent(id)}` },
    categoryBadge(category),
    h("h2", title),
    h("p", prose(body.split("\n\n")[0])),
  );
}

const paragraph = (text) =>
  h(
    "p",
    text.split("\n").map((line, at) => [at > 0 && h("br"), prose(line)]),
  );

function article({ title, category, body, identifiers, sources }) {
  setTitle(title);
  const isWeb = (source) => /^https?:\/\/\S+$/.test(source);
  const cite = (source) =>
    isWeb(source) ? h("a", { href: source, target: "_blank", rel: "noreferrer" }, source) : source;
  return h(
    "article.page.article",
    h(".row", h("a", { href: "/knowledge" }, `← ${t("knowledge.title")}`), categoryBadge(category)),
    h("h1", title),
    body.split("\n\n").map(paragraph),
    identifiers.length &&
      section(
        t("knowledge.identifiers"),
        h(
          ".row",
          identifiers.map((q) => h("a", { href: address("/knowledge", { q }) }, h("code", q))),
        ),
      ),
    sources.length && section(t("knowledge.sources"), plainList(sources, cite)),
  );
}
