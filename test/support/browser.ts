import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function programOnPath(variable, names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? paths.find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`no ${names[0]} on PATH; install it, or set ${variable} to its path`);
  return path;
}

export const chromiumOptions = (args = []) => ({
  executablePath: programOnPath("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
  // No name resolves, so a test can reach only what it serves itself.
  args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", ...args],
});

export const launchChromium = () => chromium.launch(chromiumOptions());
