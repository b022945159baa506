// Hosts by cards, with arrows for who waits for whom. Alike hosts fold into one row.

import { fill, h } from "viewer/core/dom.js";
import { count, distinct, dotted } from "viewer/core/format.js";
import { drawArrows } from "viewer/core/arrows.js";
import { t } from "viewer/core/messages.js";
import { MARKS, memberName } from "viewer/report/members.js";

const FOLD_ABOVE_ROWS = 10;
const UNFOLD_ROWS = 32;
const MOST_ARROWS = 400;
const CROWDED_ARROWS = 48;
const USUAL_CARDS = 8;
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const byName = new Intl.Collator("en", { numeric: true }).compare;

export function cardGrid({ report, isWanted }, members, waits, isCulprit, onopen) {
  const cards = distinct(report.communicators.flatMap((one) => one.members.map((member) => member.device)));
  const columns = cards.length
    ? cards.sort((a, b) => a - b)
    : Array(Math.min(USUAL_CARDS, members.length)).fill(null);
  const folds = foldRows(layOut(members, columns, report.root_cause?.domain), waits, isCulprit, isWanted);
  const holder = h(".grid-holder");
  const draw = () => {
    const cells = new Map();
    const row = (fold, rows) =>
      gridRow(rows, { cells, isCulprit, isWanted, onopen, unfold: () => unfold(fold) });
    const rows = folds.flatMap((fold) => [
      ...fold.rows.slice(0, fold.open).map((one) => row(fold, [one])),
      ...(fold.open < fold.rows.length ? [row(fold, fold.rows.slice(fold.open))] : []),
    ]);
    const head = h(
      ".grid-row.head",
      h("span"),
      columns.map((card) => h("span", card != null && t("phrase.cards", { n: 1, ids: card }))),
    );
    const grid = h(
      columns.length > USUAL_CARDS ? ".grid.narrow" : ".grid",
      { onkeydown: (event) => move(event, rows) },
      head,
      rows,
    );
    grid.querySelector(".cell")?.setAttribute("tabindex", 0);
    const arrows = arrowsBetween(cells, waits, isCulprit);
    const route = (from, to) => alongGutters(from, to, parseFloat(getComputedStyle(head).columnGap));
    const isCrowded = arrows.filter(({ kind }) => !kind).length > CROWDED_ARROWS;
    grid.classList.toggle("crowded", isCrowded);
    const hints = dotted(
      isCrowded && t("communicators.crowded"),
      arrows.length > MOST_ARROWS && t("communicators.cut", { n: MOST_ARROWS }),
    );
    fill(holder, hints && h("small", hints), drawArrows(grid, arrows.slice(0, MOST_ARROWS).reverse(), route));
  };
  function unfold(fold) {
    fold.open += UNFOLD_ROWS;
    draw();
    holder.querySelector(".grid-row button")?.focus({ preventScroll: true });
  }
  draw();
  requestAnimationFrame(() => revealCulprit(holder));
  return holder;
}

function revealCulprit(holder) {
  const cell = holder.querySelector(".cell.culprit");
  if (cell) holder.scrollLeft = cell.offsetLeft + 2 * cell.offsetWidth - holder.clientWidth;
}

/**
 * Rows of {host, slots, domainName}, where `domainName` names the host's switch or the like, if that is to blame.
 * Members whose card is unknown get rows of their own, so none seems to be on one.
 */
function layOut(members, columns, domain) {
  const hosts = [...Map.groupBy(members, (member) => member.host)];
  hosts.sort(([a], [b]) => (a == null) - (b == null) || byName(a, b));
  return hosts.flatMap(([host, own]) => {
    const [placed, loose] = [[], []];
    const slotsAt = (rows, at) => (rows[at] ??= columns.map(() => null));
    for (const [device, sharers] of Map.groupBy(own, (member) => member.device)) {
      sharers.forEach((member, at) => {
        if (device == null) slotsAt(loose, Math.floor(at / columns.length))[at % columns.length] = member;
        else slotsAt(placed, at)[columns.indexOf(device)] = member;
      });
    }
    const domainName = domain?.hosts.includes(host) && domain.name;
    const row = (slots, at) => ({ host, slots, domainName, isLoose: at >= placed.length });
    return [...placed, ...loose].map(row);
  });
}

function foldRows(rows, waits, isCulprit, isWanted) {
  if (rows.length <= FOLD_ABOVE_ROWS) return rows.map((row) => ({ rows: [row], open: 1 }));
  const awaited = new Set(waits.map(([, member]) => member));
  // Rows with a culprit, an awaited or a wanted member are not folded, unless there are too many of them.
  const hasCulprit = (row) => row.slots.some((member) => member && isCulprit(member));
  const hasAwaited = (row) => row.slots.some((member) => awaited.has(member));
  const hasWanted = (row) => row.slots.some((member) => member && isWanted(member));
  const few = (test) => (rows.filter(test).length <= FOLD_ABOVE_ROWS ? rows.filter(test) : []);
  const apart = new Set([...few(hasCulprit), ...few(hasAwaited), ...few(hasWanted)]);
  const groupKey = (row) =>
    apart.has(row)
      ? row
      : [
          row.isLoose,
          row.domainName,
          row.host == null,
          hasCulprit(row),
          hasWanted(row),
          row.slots.map((one) => one?.state),
        ].join();
  const folds = [...Map.groupBy(rows, groupKey).values()].map((alike) => ({ rows: alike, open: 0 }));
  return folds.sort((a, b) => hasCulprit(b.rows[0]) - hasCulprit(a.rows[0]) || a.rows.length - b.rows.length);
}

function hostLabel(rows, unfold) {
  const [{ host, domainName, isLoose }] = rows;
  const hosts = distinct(rows.map((row) => row.host));
  const name = host ?? t("phrase.unnamed_host");
  const blamed = domainName && h("small.domain", domainName);
  if (rows.length === 1)
    return h(
      "span.host",
      { title: name },
      h("b", name),
      isLoose && h("small", t("communicators.no_card")),
      blamed,
    );
  return h(
    "button.host",
    { onclick: unfold, title: t("communicators.unfold") },
    h("b", `▸ ${hosts.length > 1 ? t("phrase.hosts", { n: hosts.length }) : name}`),
    hosts.length > 1 && h("small", `${hosts[0]} … ${hosts.at(-1)}`),
    blamed,
  );
}

function gridRow(rows, { cells, isCulprit, isWanted, onopen, unfold }) {
  const isFolded = rows.length > 1;
  const cell = (member, column) => {
    if (!member) return h("span.vacant");
    const who = isFolded ? t("phrase.processes", { n: rows.length }) : memberName(member);
    const title = dotted(who, t(`state.${member.state}`), isCulprit(member) && t("communicators.culprit"));
    const kinds = [
      `is-${member.state}`,
      isCulprit(member) && "culprit",
      isWanted(member) && "wanted",
      isFolded ? "folded" : member.inferred && "inferred",
    ];
    const element = h(
      `button.cell.${kinds.filter(Boolean).join(".")}`,
      { title, "aria-label": title, tabindex: -1, onclick: isFolded ? unfold : () => onopen(member) },
      h("i", MARKS[member.state]),
      isFolded ? `×${count(rows.length)}` : `${member.rank ?? `#${member.local_rank}`}`,
    );
    for (const row of rows) cells.set(row.slots[column], element);
    return element;
  };
  return h(".grid-row", hostLabel(rows, unfold), rows[0].slots.map(cell));
}

/** Those that end at the culprit come first, so that they are never cut. */
function arrowsBetween(cells, waits, isCulprit) {
  const arrows = [...Map.groupBy(waits, ([, awaited]) => cells.get(awaited))].flatMap(([to, pairs]) => {
    const kind = isCulprit(pairs[0][1]) ? "blame" : "";
    const waiters = distinct(pairs.map(([waiter]) => cells.get(waiter)));
    return waiters.filter((from) => from !== to).map((from) => ({ from, to, kind }));
  });
  return arrows.sort((a, b) => b.kind.length - a.kind.length);
}

/** Arrows to one member share their gutters, so a hundred of them read as one tree. */
function alongGutters(from, to, gap) {
  const [edge, lane] = to.y < from.y - 1 ? [from.top, from.top - 9] : [from.bottom, from.bottom + 9];
  const gutter = to.left - 0.7 * gap;
  return { path: `M${from.x} ${edge}V${lane}H${gutter}V${to.y}H${to.left - 8}`, tip: [to.left - 3, to.y, 0] };
}

function move(event, rows) {
  const [down, right] = MOVES[event.key] ?? [];
  if (down === undefined || !event.target.matches(".cell")) return;
  event.preventDefault();
  let [row, column] = [
    rows.indexOf(event.target.parentNode),
    [...event.target.parentNode.children].indexOf(event.target),
  ];
  let next;
  do next = rows[(row += down)]?.children[(column += right)];
  while (next && !next.matches(".cell"));
  // Rows need not share a column, so going up or down falls back to the neighbour's first member.
  next ??= down ? rows[rows.indexOf(event.target.parentNode) + down]?.querySelector(".cell") : null;
  next?.focus();
}
