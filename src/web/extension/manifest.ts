import { builtInSites, contentFiles } from "./site-patterns.js";

// None of these, nor "offscreen", makes a browser ask its user, which would turn the extension off at an update.
const permissions = ["storage", "scripting"];

export function extensionManifest(browser: "chrome" | "firefox", version: string): object {
  const specifics = {
    chrome: {
      background: { service_worker: "background.js", type: "module" },
      minimum_chrome_version: "123",
      permissions: [...permissions, "offscreen"],
      // WebAssembly has threads only in a page that is isolated from other origins.
      cross_origin_embedder_policy: { value: "require-corp" },
      cross_origin_opener_policy: { value: "same-origin" },
    },
    firefox: {
      background: { scripts: ["background.js"], type: "module" },
      browser_specific_settings: {
        gecko: {
          id: "retitle@retitle.invalid",
          strict_min_version: "140.0",
          data_collection_permissions: { required: ["none"] },
        },
      },
    },
  };
  return {
    manifest_version: 3,
    name: "retitle",
    version,
    description:
      "Suggests better titles on Stack Exchange, GitHub issues and Discourse forums, without leaving your browser.",
    icons: { 128: "icon.png" },
    action: { default_title: "retitle options" },
    permissions,
    optional_host_permissions: ["https://*/*", "http://*/*"],
    content_scripts: [{ matches: builtInSites, ...contentFiles }],
    commands: { suggest: { description: "Suggest titles", suggested_key: { default: "Alt+Shift+S" } } },
    options_ui: { page: "options.html", open_in_tab: true },
    // With this policy the browser itself keeps the extension off the network.
    content_security_policy: {
      extension_pages: "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'",
    },
    ...specifics[browser],
  };
}
