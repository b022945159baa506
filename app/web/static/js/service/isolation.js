// Approving a report's plan, and the page of what is isolated now.

import { h } from "viewer/core/dom.js";
import { dotted, localTime } from "viewer/core/format.js";
import { redraw, setTitle } from "viewer/core/router.js";
import { empty, load, notice } from "viewer/core/states.js";
import { paged } from "viewer/core/tables.js";
import { section } from "viewer/core/widgets.js";
import { language, t } from "viewer/core/messages.js";
import { get } from "viewer/service/api.js";
import { approvalView, askToApprove, auditList, nodeNames, approvalBadge } from "viewer/service/approval.js";
import { teamBadge } from "viewer/service/team_choice.js";

/** `onunavailable` is called if this service carries nothing out. */
export function approvalBox(path, { plan, action, nodes }, onunavailable) {
  const box = h(".offer");
  const reload = () => box.isConnected && load(box, offer);
  async function offer() {
    const { enabled, approval, isolation, objections } = await get(`${path}/approval`, { lang: language() });
    // The two are approved and undone apart, so each says which it is.
    const view = (one) => [
      isolation && h("b", t(`term.action.${one.action}`)),
      approvalView(one, reload, reload),
    ];
    const given = [isolation, approval].filter(Boolean);
    if (!enabled) {
      if (approval) return given.map(view);
      onunavailable();
      return [given.map(view), h("small", t("approval.off"))];
    }
    const diagnosis = await get(path);
    const button = (chosen, kind = "") => {
      const onclick = () =>
        askToApprove({
          title: t("approval.confirm"),
          diagnosis: diagnosis.id,
          order: { action: chosen, nodes, job: diagnosis.job_id ?? diagnosis.name },
          path: `${path}/approval`,
          body: { plan, restart: chosen !== "isolate" },
          ondone: () => load(box, offer),
        });
      return h(`button.${kind}`, { onclick }, t(`approval.${chosen}`));
    };
    // A restart is approved once. Nodes that are back in service may be isolated again.
    const mayIsolate = nodes.length && given.every(({ state }) => state === "undone");
    if (approval) return [given.map(view), mayIsolate && h(".row", button("isolate"))];
    return [
      given.map(view),
      objections.map((name) => notice(t(`objection.${name}`))),
      h(".row", button(action, objections.length ? "" : "primary"), mayIsolate && button("isolate")),
    ];
  }
  load(box, offer);
  return box;
}

export async function isolatedPage() {
  setTitle(t("isolated.heading"));
  const lang = language();
  const [now, all] = await Promise.all([get("/isolated", { lang }), get("/approvals", { lang })]);
  const own = new Set(now.approvals.flatMap(({ nodes }) => nodes.map(({ name }) => name)));
  const others = now.nodes.filter((name) => !own.has(name));
  const history = h("div");
  const more = paged(history, all, (offset) => get("/approvals", { lang, offset }), record);
  return h(
    ".page.isolated",
    h(
      ".toolbar",
      h("h1", t("isolated.heading")),
      h("span.muted", t("isolated.count", { n: now.nodes.length, most: now.max_nodes })),
    ),
    h(
      ".section.stack",
      now.approvals.map(isolationCard),
      others.length && notice(t("teams.isolated_by_others", { nodes: others.join(t("phrase.comma")) })),
      !now.nodes.length &&
        h(".card", empty(t("isolated.none"), t(now.enabled ? "isolated.scope" : "isolated.off"))),
    ),
    all.total && section(t("isolated.history"), history, more),
  );
}

const origin = ({ diagnosis, title, team, job_id, name }) =>
  h(
    "p",
    h("a", { href: `/diagnoses/${diagnosis}` }, title),
    " ",
    h("small", teamBadge(team), job_id ?? name),
  );

function isolationCard(approval) {
  return h(
    ".card.decision.isolate_and_restart",
    h("div", h("strong", nodeNames(approval.nodes)), origin(approval)),
    approvalView(approval, redraw),
  );
}

function record(approval) {
  const { state, action, nodes, approver, approved_at, audit } = approval;
  return h(
    "details.card.fold",
    h(
      "summary",
      approvalBadge(state),
      " ",
      dotted(t(`term.action.${action}`), nodeNames(nodes)),
      h("small", dotted(approver, localTime(approved_at))),
    ),
    origin(approval),
    auditList(audit),
  );
}
