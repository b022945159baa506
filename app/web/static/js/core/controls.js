// Buttons, fields and forms.

import { choose, fill, h } from "viewer/core/dom.js";
import { runAction } from "viewer/core/states.js";
import { t } from "viewer/core/messages.js";

export const field = (label, control) => h("label.field", h("span", label), control);
export const checkbox = (label, attributes) =>
  h("label.check", h("input", { type: "checkbox", ...attributes }), label);

/** Gives the button, and the place where it says why its action failed. */
export function actionButton(label, action, kind = "") {
  const outlet = h(".outlet");
  const button = h(`button.${kind}`, { onclick: () => runAction(button, outlet, action) }, label);
  return [button, outlet];
}

export function copyButton(text, label = t("page.copy")) {
  const button = h("button.small", { type: "button", "aria-live": "polite", onclick }, label);
  async function onclick() {
    const copied = await copy(typeof text === "function" ? text() : text);
    fill(button, t(copied ? "page.copied" : "page.not_copied"));
    setTimeout(() => fill(button, label), 1500);
  }
  return button;
}

export const commandLine = (shown, copied = shown) => h(".command", h("code", shown), copyButton(copied));

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Browsers give no clipboard to a page on plain HTTP, which is common inside a cluster.
    const [focused, area] = [document.activeElement, h("textarea.unseen", text)];
    document.body.append(area);
    area.select();
    const copied = document.execCommand("copy");
    area.remove();
    focused?.focus();
    return copied;
  }
}

export function segments(options, chosen, onchoose) {
  const buttons = Object.entries(options).map(([value, label]) => {
    const onclick = (event) => {
      choose(buttons, event.currentTarget);
      onchoose(value);
    };
    return h("button", { type: "button", "aria-pressed": value === chosen, onclick }, label);
  });
  return h(".segments", buttons);
}

export function select(attributes, options, chosen) {
  const items = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("select", attributes, items);
}

/** Calls back once typing pauses, unless the page has been left by then. */
export function searchBox(label, value, onsearch) {
  let timer;
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => box.isConnected && onsearch(box.value.trim()), 200);
  };
  const box = h("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    maxlength: 200,
    value,
    oninput,
  });
  return box;
}

export function form(onsubmit, ...content) {
  const outlet = h(".outlet");
  const submit = (event) => {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(element));
    runAction(element.querySelector("[type=submit]"), outlet, () => onsubmit(values, element));
  };
  const element = h("form", { onsubmit: submit }, content, outlet);
  return element;
}
