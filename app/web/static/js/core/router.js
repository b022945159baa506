// Keeps the page and its address in step. The service uses paths; a file can only use its fragment.

import { fill, visible } from "viewer/core/dom.js";
import { dotted } from "viewer/core/format.js";
import { failure, loading } from "viewer/core/states.js";

const main = document.getElementById("main");
let site, visit;
/** The query that each path last had. */
const queries = new Map();

/** `draw({parts, query, signal})` gives the page's content. The signal fires when the page is left. */
export function startRouter({ inFragment, draw }) {
  site = { inFragment, draw };
  history.scrollRestoration = "manual";
  let timer;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(keepScroll, 150);
  });
  addEventListener("popstate", () => redraw());
  document.addEventListener("click", followLink);
  redraw();
}

export function withQuery(path, query = {}) {
  const given = Object.entries(query)
    .flatMap(([name, values]) => [values].flat().map((value) => [name, value]))
    .filter(([, value]) => value != null && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const address = (path, query) => (site.inFragment ? "#" : "") + withQuery(path, query);

export function setTitle(subject) {
  document.title = visible(dotted(subject, "LogAnalyzer"));
}

export function go(href) {
  keepScroll();
  history.pushState(null, "", href);
  redraw().then(() => main.contains(document.activeElement) || main.focus({ preventScroll: true }));
}

/** Writes a choice into the address without drawing again, so that the link can be shared. */
export function updateQuery(changes) {
  const { path, query } = here();
  history.replaceState(history.state, "", address(path, { ...query, ...changes }));
  queries.set(path, here().query);
}

export async function redraw() {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const { path, query } = here();
  const scrolled = history.state?.scrolled ?? 0;
  queries.set(path, query);
  const slow = setTimeout(() => signal.aborted || fill(main, loading()), 250);
  let content;
  try {
    content = await site.draw({ parts: path.split("/").filter(Boolean), query, signal });
  } catch (error) {
    content = failure(error, redraw);
  }
  clearTimeout(slow);
  if (signal.aborted) return;
  fill(main, content);
  restoreScroll(scrolled, signal);
}

const keepScroll = () => history.replaceState({ scrolled: scrollY }, "");

/** Parts of a page arrive later, so this goes on until the page is tall enough or the reader acts. */
function restoreScroll(top, signal) {
  const observer = new ResizeObserver(() => {
    scrollTo(0, top);
    if (scrollY >= top - 1) observer.disconnect();
  });
  scrollTo(0, top);
  if (!top) return;
  observer.observe(main);
  signal.addEventListener("abort", () => observer.disconnect());
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => observer.disconnect(), { signal, passive: true });
}

const here = () => parse(site.inFragment ? location.hash : location.pathname + location.search);

function parse(href) {
  const written = href.replace(/^#/, "");
  const [, path, search] = written.match(/^([^?]*)(.*)$/s);
  return { path: path || "/", query: Object.fromEntries(new URLSearchParams(search)) };
}

function followLink(event) {
  const link = event.target.closest("a[href]:not([download], [target])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const href = link.getAttribute("href");
  // A tab or a link of the bar leads back to a page as it was left, with its filters.
  const { path } = parse(href);
  const resumes = link.matches(".tabs a, #bar nav a") && path !== here().path;
  go(resumes ? address(path, { ...queries.get(path), lang: null }) : href);
}
