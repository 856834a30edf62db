import type { Rule } from "./rule.js";

export const spacing: Rule = {
  name: "spacing",
  reason: "Fixed spacing",
  apply: (text) =>
    text
      .replace(/\s+/g, " ")
      .replace(/(?<=[\p{L}\p{N})"'`]) (?=[,:](?: |$))/gu, "")
      .replace(/(?<=[\p{L}\p{N})"'`\u{E000}]) (?=\?+ \p{Lu}|[?!.]+$)/gu, "")
      .replace(/(?<=\p{L}) ,(?=\p{L})/gu, ", ")
      .replace(/(?<=\p{L} )\( (?=\p{L})([^()]*\p{L}) \)/gu, "($1)")
      .trim(),
};
