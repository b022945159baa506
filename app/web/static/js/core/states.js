// Placeholders for content that is loading, empty or failed.

import { fill, h } from "viewer/core/dom.js";
import { t } from "viewer/core/messages.js";

const REFRESH_MS = 3000;

export const loading = () => h(".state", { role: "status" }, h("span.spinner"), t("page.loading"));
export const empty = (title, ...more) => h(".state", h("h2", title), more);
export const notice = (...content) => h("p.notice", content);
export const problem = (error) => h("p.notice.bad", { role: "alert" }, error.message);

export function failure(error, retry) {
  const title = t(error.status === 404 ? "page.not_found" : "page.failed");
  const isLasting = [404, 410, 422].includes(error.status);
  return h(
    ".state",
    { role: "alert" },
    h("h2", title),
    h("p", error.message),
    !isLasting && h("button", { onclick: () => retry() }, t("page.retry")),
  );
}

const latest = new WeakMap();

/** Fills the element with what `draw` gives, unless a later call has overtaken it. */
export async function load(element, draw) {
  latest.set(element, draw);
  if (!element.firstChild) fill(element, loading());
  element.setAttribute("aria-busy", true);
  const content = await draw().catch((error) => failure(error, () => load(element, draw)));
  if (latest.get(element) !== draw) return;
  element.removeAttribute("aria-busy");
  fill(element, content);
}

/** Runs an action with its button off, and shows in `outlet` why it failed. */
export async function runAction(button, outlet, action) {
  button.disabled = true;
  fill(outlet);
  try {
    await action();
  } catch (error) {
    fill(outlet, problem(error));
  } finally {
    button.disabled = false;
  }
}

/** Calls `refresh` every few seconds while the page is in sight. A failure waits for the next call. */
export function pollWhileVisible(signal, refresh) {
  const timer = setInterval(() => {
    if (signal.aborted) clearInterval(timer);
    else if (!document.hidden) refresh().catch(() => {});
  }, REFRESH_MS);
}
