// The logs: files and their lines, search, and templates.

import { searchBox } from "viewer/core/controls.js";
import { h } from "viewer/core/dom.js";
import { dotted, size } from "viewer/core/format.js";
import { updateQuery } from "viewer/core/router.js";
import { empty, load } from "viewer/core/states.js";
import { paged } from "viewer/core/tables.js";
import { t } from "viewer/core/messages.js";
import { fileName, inLog, proofOf } from "viewer/report/evidence.js";
import { lineReader } from "viewer/report/lines.js";
import { searchForm, searchResults } from "viewer/report/search.js";
import { templateTable } from "viewer/report/templates.js";

export function logsView(context) {
  const { query, source, link } = context;
  const mode = query.q ? "search" : query.templates && source.templates ? "templates" : "files";
  const tab = (name, href) =>
    h("a", { href, "aria-current": name === mode ? "page" : null }, t(`logs.${name}`));
  const modes = [
    tab("files", link("logs")),
    source.templates && tab("templates", link("logs", { templates: 1 })),
  ];
  const body = h("div");
  load(body, () => ({ search: searchResults, templates: templateTable, files: browser })[mode](context));
  return [h(".toolbar", h("nav.segments", modes), searchForm(context)), body];
}

async function browser(context) {
  const { query, report, source } = context;
  const cited = report.root_cause?.evidence.map(inLog)[0];
  const file = query.file ?? cited?.file ?? (await source.files({ limit: 1 })).items[0]?.name;
  if (!file) return empty(t("logs.no_files"));
  const line = Number.parseInt(query.file ? query.line : cited && (cited.line ?? 0), 10);
  const list = h(".choices");
  const showFiles = (q) => load(list, () => fileList(context, q, file));
  const filter = searchBox(t("logs.filter"), query.filter, (q) => {
    updateQuery({ filter: q });
    showFiles(q);
  });
  showFiles(query.filter ?? "");
  return h(".split.reading", h(".side", filter, list), lineReader(context, file, line >= 0 ? line : null));
}

async function fileList({ source, link, report }, q, open) {
  const item = ({ name, bytes, lines }, line) => {
    const cut = name.lastIndexOf("/") + 1;
    return h(
      "a.choice",
      {
        href: link("logs", { file: name, line, filter: q }),
        title: name,
        "aria-current": name === open ? "page" : null,
      },
      h("strong", fileName(name.slice(cut))),
      h(
        "small",
        h(
          "bdi",
          dotted(
            name.slice(0, cut),
            lines != null && t("phrase.lines", { n: lines }),
            bytes != null && size(bytes),
          ),
        ),
      ),
    );
  };
  const proof = proofOf(report);
  const cited = q ? [] : proof.filter((one, at) => at === proof.findIndex(({ file }) => file === one.file));
  const page = (offset) => source.files({ q, offset, limit: 100 });
  const first = await page(0);
  const all = h("div");
  const more = paged(all, first, page, item);
  return [
    cited.length &&
      first.total > 1 && [
        h("h3", t("logs.cited")),
        cited.map(({ file, line }) => item({ name: file }, line ?? 0)),
      ],
    h("h3", t("phrase.files", { n: first.total })),
    all,
    more,
  ];
}
