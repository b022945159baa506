// The reader's language and theme. A sandboxed or private page may have no storage.

export function savedPreference(name) {
  try {
    return localStorage.getItem(`loganalyzer.${name}`);
  } catch {
    return null;
  }
}

export function savePreference(name, value) {
  try {
    localStorage.setItem(`loganalyzer.${name}`, value);
  } catch {
    // The choice then lasts until the page is closed.
  }
}

const root = document.documentElement;

export function restoreTheme() {
  if (savedPreference("theme")) root.dataset.theme = savedPreference("theme");
}

export function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  savePreference("theme", root.dataset.theme);
}
