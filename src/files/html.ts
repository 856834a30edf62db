import { createHash } from "node:crypto";

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

interface Page {
  title: string;
  style: string;
  /** Markup in which every user's text is already escaped. */
  body?: string;
  /** Read by the script from the element with the id `data`. */
  data?: unknown;
  script?: string;
}

/** One file that needs no other. Its policy lets nothing run but its own script, and lets nothing be fetched. */
export function selfContainedPage({ title, style, body = "", data, script }: Page): string {
  const scripts = script ? `'sha256-${createHash("sha256").update(script).digest("base64")}'` : "'none'";
  return [
    '<!doctype html><html lang="en"><head><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src ${scripts}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${escapeHtml(title)}</title><style>${style}</style></head><body>`,
    body,
    data === undefined
      ? ""
      : `<script type="application/json" id="data">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`,
    script ? `<script>${script}</script>` : "",
    "</body></html>\n",
  ].join("\n");
}
