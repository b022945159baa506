// One diagnosis: its progress while it runs, and then its report.

import { actionButton } from "viewer/core/controls.js";
import { h } from "viewer/core/dom.js";
import { dotted, localTime } from "viewer/core/format.js";
import { deleteButton, menu } from "viewer/core/popups.js";
import { address, go, redraw, setTitle } from "viewer/core/router.js";
import { language, t } from "viewer/core/messages.js";
import { reportFrame } from "viewer/report/frame.js";
import { apiUrl, get, post, remove } from "viewer/service/api.js";
import { bundleButton, editMarks, markBadges } from "viewer/service/handover.js";
import { approvalBox } from "viewer/service/isolation.js";
import { progressCard } from "viewer/service/progress.js";
import { incidentNote } from "viewer/service/recurrence.js";

// Moving between a report's tabs asks for nothing again. The verdict may change, so its tab always does.
let opened = null;
let feedbackNotice = null;

export async function diagnosisPage({ parts: [id, view], query, signal, canWrite }) {
  const [path, lang] = [`/diagnoses/${id}`, language()];
  const source = apiSource(path, canWrite);
  if (opened?.id !== id || opened.lang !== lang || !view) {
    const diagnosis = await get(path, { lang });
    if (diagnosis.state !== "done") {
      return [
        h(".masthead", h(".page", heading(diagnosis, path, source))),
        progressCard(diagnosis, path, source, signal),
      ];
    }
    const [report, outline] = await Promise.all(
      ["json", "outline"].map((format) => get(`${path}/report`, { lang, format })),
    );
    opened = { id, lang, diagnosis, report, outline };
  }
  const { diagnosis, report, outline } = opened;
  setTitle(diagnosis.verdict.title);
  const link = (name, values) => address(name === "verdict" ? path : `${path}/${name}`, values);
  return reportFrame(
    { report, outline, source, link, query, signal },
    view,
    heading(diagnosis, path, source),
  );
}

function apiSource(path, canWrite) {
  const reading = {
    files: (query) => get(`${path}/files`, query),
    lines: (query) => get(`${path}/lines`, query),
    search: (query) => get(`${path}/search`, query),
    templates: (query) => get(`${path}/templates`, query),
    processes: (query) => get(`${path}/timelines`, { ...query, lang: language() }),
    feedback: () => get(`${path}/feedback`).then(({ items }) => items),
    conversation: () => get(`${path}/questions`).then(({ items }) => items),
    questionMenu: () => get(`${path}/questions/menu`, { lang: language() }).then(({ items }) => items),
    incidentNote: (title) => incidentNote(path, title),
    approvalBox: (decision, onunavailable) => approvalBox(path, decision, onunavailable),
    diagnosisAddress: (id) => `/diagnoses/${encodeURIComponent(id)}`,
    articleAddress: (id) => `/knowledge/${encodeURIComponent(id)}`,
  };
  const writing = {
    feedbackNotice: feedbackNotice?.path === path && feedbackNotice.text,
    giveFeedback: async (feedback) => {
      const { notice } = await post(`${path}/feedback?lang=${language()}`, feedback);
      feedbackNotice = { path, text: notice };
      opened = null;
      redraw();
    },
    ask: (question) => post(`${path}/questions`, { question, lang: language() }),
    rerun: async (options) =>
      go(`/diagnoses/${(await post(`${path}/rerun`, { ...options, notify: false })).id}`),
  };
  return canWrite ? { ...reading, ...writing } : reading;
}

function heading(diagnosis, path, source) {
  const download = (format) =>
    h(
      "a",
      { href: apiUrl(`${path}/report`, { format, lang: language(), download: true }), download: true },
      t(`export.${format}`),
    );

  const reopen = () => {
    opened = null;
    redraw();
  };
  const erase = async () => {
    await remove(path);
    opened = null;
    go("/");
  };
  const changes = source.rerun && [
    h("button", { onclick: () => editMarks(diagnosis, path, reopen) }, t("marks.title")),
    !diagnosis.progress && actionButton(t("run.again"), source.rerun),
    deleteButton(t("run.delete_why", { name: diagnosis.name }), erase),
  ];
  const about = dotted(
    diagnosis.job_id !== diagnosis.name && diagnosis.job_id,
    localTime(diagnosis.created_at),
  );
  return h(
    ".heading",
    h(".grow", h("strong", diagnosis.name), h("small", about), markBadges(diagnosis)),
    diagnosis.state === "done" &&
      menu(t("export.title"), ["html", "markdown", "json"].map(download), bundleButton(diagnosis, path)),
    changes && menu(t("run.more"), changes),
  );
}
