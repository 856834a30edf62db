import { stringify } from "csv-stringify/sync";
import { readBody } from "../../core/text/body.js";
import type { Pair } from "./questions.js";

export const authorsHeader = "originalTitle,body,reformulatedTitle\n";

/** A row of the QETRA data set's form, whose body is flattened to `prose <code> code`. */
export function authorsRow(pair: Pair): string {
  const { prose, code } = readBody(pair);
  const body = ` ${prose.replaceAll("\n", " ")} <code> ${code}`;
  return stringify([[pair.title, body, pair.edited].map(withFormulaGuard)], { quoted: true, quoted_empty: true });
}

/** A space in front keeps a spreadsheet from running a title such as `@Override` or `=SUM(...)` as a formula. */
function withFormulaGuard(text: string): string {
  return text.replace(/^[=+@-]/, " $&");
}

export function withoutFormulaGuard(text: string): string {
  return text.replace(/^ (?=[=+@-])/, "");
}
