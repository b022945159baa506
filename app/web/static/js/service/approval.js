// One approval: its state, its audit, and the dialogs that give, repeat and undo it.

import { checkbox, field } from "viewer/core/controls.js";
import { fill, h } from "viewer/core/dom.js";
import { dotted, localTime } from "viewer/core/format.js";
import { formDialog } from "viewer/core/popups.js";
import { notice, problem } from "viewer/core/states.js";
import { language, t } from "viewer/core/messages.js";
import { get, postAs } from "viewer/service/api.js";

const TONES = {
  sending: "running",
  undoing: "running",
  done: "healthy",
  failed: "failed",
  undo_failed: "failed",
};
const POLL_MS = 700;
const LAST_ENTRIES = 4;

export const nodeNames = (nodes) => nodes.map((node) => node.name).join(t("phrase.comma"));
export const approvalBadge = (state) => h(`span.badge.${TONES[state] ?? ""}`, t(`approval_state.${state}`));

const aliases = ({ name, addresses }) => addresses.length && h("small", `${name}: ${addresses.join(", ")}`);

function consequence({ action, nodes, job }) {
  return [
    h("p", t(`approval.will_${action}`, { nodes: nodeNames(nodes), job })),
    nodes.length && h("small", t("approval.check_names")),
    nodes.map(aliases),
  ];
}

/** The token is asked for each time and never kept, so an open browser approves nothing. */
function askApprover({ title, content, path, body, ondone }) {
  const submit = ({ token, ...values }) =>
    postAs(token.trim(), path, { ...body, ...values }, { lang: language() }).then(ondone);
  const token = h("input", {
    name: "token",
    type: "password",
    required: true,
    pattern: " *[!-~]+ *",
    autofocus: true,
    autocomplete: "off",
  });
  formDialog(
    { title },
    submit,
    content,
    field(t("approval.token"), token),
    field(t("approval.comment"), h("input", { name: "comment", maxlength: 4000 })),
  );
}

/** Fetches the current objections to the plan. The approver must overrule each one. */
export async function askToApprove({ diagnosis, order, body, ...ask }) {
  // If this fails, the service still refuses the order and says why.
  const offer = await get(`/diagnoses/${diagnosis}/approval`).catch(() => ({ objections: [] }));
  // All other objections are to a restart.
  const objections = offer.objections.filter((name) => order.action !== "isolate" || name === "disputed");
  const overrule = (name) =>
    notice(checkbox(t("approval.despite", { objection: t(`objection.${name}`) }), { required: true }));
  const consent = { ...body, despite: objections };
  askApprover({ ...ask, content: [consequence(order), objections.map(overrule)], body: consent });
}

/**
 * Follows the approval while the executor is at work, and calls `onsettled` when that ends.
 * `onreplaced` is called if the view has left the page by then, as its successor may show an older state.
 */
export function approvalView(first, onsettled, onreplaced) {
  const element = h(".approval", { "aria-live": "polite" });
  let shown = null;
  const isUnderWay = ({ state }) => state === "sending" || state === "undoing";
  const poll = () =>
    element.isConnected
      ? get(`/approvals/${first.id}`, { lang: language() }).then(update, () => update(shown))
      : onreplaced?.();
  function show(approval) {
    if (JSON.stringify(approval) !== JSON.stringify(shown)) fill(element, approvalDetails(approval, update));
    shown = approval;
    if (isUnderWay(approval)) setTimeout(poll, POLL_MS);
  }
  function update(approval) {
    show(approval);
    if (!isUnderWay(approval)) onsettled?.();
  }
  show(first);
  return element;
}

/** A node that several approvals hold is released with the last. */
async function whatUndoDoes({ id, nodes }) {
  const { approvals } = await get("/isolated");
  const others = approvals.filter((one) => one.id !== id && one.state !== "undoing");
  const held = new Set(others.flatMap((one) => one.nodes.map(({ name }) => name)));
  const kept = nodes.filter(({ name }) => held.has(name));
  const released = nodes.filter(({ name }) => !held.has(name));
  return [
    released.length && h("p", t("approval.will_release", { nodes: nodeNames(released) })),
    kept.length && notice(t("approval.will_stay", { nodes: nodeNames(kept) })),
  ];
}

function approvalDetails(approval, ondone) {
  const { id, state, action, nodes, audit, job_id, name, diagnosis } = approval;
  const request = (step) => ({
    title: t(`approval.confirm_${step}`),
    path: `/approvals/${id}/${step}`,
    ondone,
  });
  const retry = () =>
    askToApprove({ ...request("retry"), diagnosis, order: { action, nodes, job: job_id ?? name } });
  const undo = async () => {
    const byHand = checkbox(t("approval.by_hand"), { name: "by_hand", value: "true" });
    askApprover({ ...request("undo"), content: [await whatUndoDoes(approval).catch(problem), byHand] });
  };
  const hasFailed = state === "failed" || state === "undo_failed";
  const earlier = audit.slice(0, -LAST_ENTRIES);
  return [
    h(
      ".row",
      h(".grow", approvalBadge(state)),
      state === "failed" && h("button", { onclick: retry }, t("approval.retry")),
      nodes.length && (state === "done" || hasFailed) && h("button", { onclick: undo }, t("approval.undo")),
    ),
    nodes.length && hasFailed && notice(t("approval.maybe")),
    earlier.length &&
      h("details", h("summary", t("approval.earlier", { n: earlier.length })), auditList(earlier)),
    auditList(audit.slice(-LAST_ENTRIES)),
  ];
}

const objectionsIn = (detail) => detail.split(", ").map((name) => `${t(`objection.${name}`)} `);

export function auditList(entries) {
  const entry = ({ time, event, approver, http_status: status, detail }) =>
    h(
      "li",
      h("time", localTime(time)),
      h(
        "div",
        dotted(t(`audit.${event}`, { who: approver }), status && `HTTP ${status}`),
        detail && h(approver ? "p.muted" : "pre", event === "overruled" ? objectionsIn(detail) : detail),
      ),
    );
  return h("ol.audit", entries.map(entry));
}
