// How the fault spread, as a graph. Choosing a link shows its evidence.

import { choose, fill, h } from "viewer/core/dom.js";
import { updateQuery } from "viewer/core/router.js";
import { meter } from "viewer/core/widgets.js";
import { downwards, flow, drawArrows } from "viewer/core/arrows.js";
import { t } from "viewer/core/messages.js";
import { quotes } from "viewer/report/evidence.js";

export function chainGraph(context, links) {
  const proof = h(".proof", { "aria-live": "polite" });
  const nodes = links.map(linkNode);
  const show = (at) => {
    choose(nodes, nodes[at]);
    fill(
      proof,
      links[at].quotes.length ? quotes(context, links[at].quotes) : h("p.muted", t("verdict.no_line")),
    );
  };
  nodes.forEach((node, at) =>
    node.addEventListener("click", () => {
      show(at);
      updateQuery({ link: at + 1 });
    }),
  );
  // The cause's own lines are shown just above, so the first effect is chosen at the start.
  show(links[context.query.link - 1] ? context.query.link - 1 : Math.min(1, links.length - 1));
  const arrows = nodes.slice(1).map((to, at) => ({ from: nodes[at], to, kind: links[at + 1].tone }));
  const route = (from, to) => (to.top >= from.bottom ? downwards : flow)(from, to);
  return [drawArrows(h(".chain", nodes), arrows, route), proof];
}

function linkNode(link) {
  return h(
    `button.link.${link.tone}`,
    h("span.row", h("b", link.label), h("small", { title: link.full_time }, link.elapsed || link.time)),
    h("span.summary", link.text),
    link.share && meter(link.share, h("small", { title: link.note }, link.share_text)),
  );
}
