/**
 * A site that never reloads. `show(view)` or a button's `data-show` draws one of the views, and a form's `data-save`
 * button records the state, which its fields only mirror. As in React, a field remembers each value that the page's
 * scripts set, takes an input event for a change only if the value differs from that, and is redrawn from the state.
 */
const appScript = `
  window.saved = [];
  window.cancelled = 0;
  const native = (field) => Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), "value");
  const fields = () => [...document.querySelectorAll("[data-state]")];
  const redraw = () => fields().forEach((field) => field.value !== field.state && (field.value = field.state));
  window.show = (view, path = location.pathname) => {
    history.pushState(null, "", path + location.search);
    const body = document.createElement("body");
    body.innerHTML = views[view];
    document.body = body;
    for (const field of fields()) {
      const { get, set } = native(field);
      field.state = field.known = field.value;
      Object.defineProperty(field, "value", { get, set: (text) => set.call(field, (field.known = text)) });
    }
  };
  document.addEventListener("input", ({ target }) => {
    if ("known" in target && target.value !== target.known) target.state = target.known = target.value;
    redraw();
  });
  document.addEventListener("click", ({ target }) => {
    if (target.dataset.show) show(target.dataset.show);
    if (!("save" in target.dataset)) return;
    saved.push(Object.fromEntries(fields().map((field) => [field.dataset.state, field.state])));
    for (const field of fields()) field.state = "";
    redraw();
    target.after(" Saved.");
  });
  document.addEventListener("keydown", ({ key }) => (cancelled += key === "Escape"));
  addEventListener("DOMContentLoaded", () => show(new URLSearchParams(location.search).get("form") ?? "empty"));`;

export function appPage({ searchParams }, { views, styles }) {
  const body = `<!doctype html><html lang="en" class="${searchParams.has("dark") ? "dark" : ""}"><meta charset="utf-8">
    <meta name="viewport" content="width=device-width"><title>A post</title><link rel="icon" href="data:,">
    <style>${styles}</style><script>window.views = ${JSON.stringify({ empty: "", ...views })};${appScript}</script><body>`;
  return { contentType: "text/html", body };
}
