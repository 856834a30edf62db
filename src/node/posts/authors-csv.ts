import { readBody } from "../../core/text/body.js";
import type { Pair } from "./questions.js";

export const authorsHeader = "originalTitle,body,reformulatedTitle\n";

/** A row of the QETRA data set's form, whose body is flattened to `prose <code> code`. */
export function authorsRow(pair: Pair): string {
  const { prose, code } = readBody(pair);
  const body = ` ${prose.replaceAll("\n", " ")} <code> ${code}`;
  return `${[pair.title, body, pair.edited].map(cell).join(",")}\n`;
}

/** A space in front keeps a spreadsheet from running a title such as `@Override` or `=SUM(...)` as a formula. */
function cell(text: string): string {
  return `"${text.replace(/^[=+@-]/, " $&").replaceAll('"', '""')}"`;
}

export function withoutFormulaGuard(text: string): string {
  return text.replace(/^ (?=[=+@-])/, "");
}
