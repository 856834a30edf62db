import { networkDomains } from "../../core/policy.js";

export function extensionManifest(browser: "chrome" | "firefox", version: string): object {
  const specifics = {
    chrome: { background: { service_worker: "background.js", type: "module" }, minimum_chrome_version: "123" },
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
    description: "Suggests better question titles on Stack Overflow and Stack Exchange, without leaving your browser.",
    icons: { 128: "icon.png" },
    permissions: ["storage"],
    content_scripts: [
      { matches: networkDomains.map((domain) => `https://*.${domain}/*`), js: ["content.js"], css: ["content.css"] },
    ],
    commands: { suggest: { description: "Suggest titles", suggested_key: { default: "Alt+Shift+S" } } },
    options_ui: { page: "options.html", open_in_tab: true },
    // With this policy the browser itself keeps the extension off the network.
    content_security_policy: {
      extension_pages: "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'",
    },
    ...specifics[browser],
  };
}
