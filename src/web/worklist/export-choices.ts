import { type WorklistItem, worklistFormatVersion } from "../../core/worklist.js";
import { saveFile } from "../save-file.js";
import type { Choices } from "./choices.js";

/** An accepted line is a pair, as `retitle train` reads it. */
export function exportChoices(items: readonly WorklistItem[], choices: Choices, which: "accepted" | "all"): void {
  const lines = items.flatMap((item) => {
    const made = choices.of(item);
    if (!made || (which === "accepted" && made.choice !== "accepted")) return [];
    const { id, site, link, title, body, bodyFormat, tags } = item;
    const line = { id, site, title, ...made, tags, link, body, bodyFormat, formatVersion: worklistFormatVersion };
    return `${JSON.stringify(line)}\n`;
  });
  saveFile(which === "accepted" ? "accepted-pairs.jsonl" : "choices.jsonl", lines.join(""), "application/jsonl");
}
