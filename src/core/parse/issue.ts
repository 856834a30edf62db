import type { Question } from "../question.js";
import { goesOnInLowerCase, isCommitSubject, splitIssueTitle } from "../text/issue-title.js";
import { lex } from "./lex.js";
import { asksSomething } from "./sentence.js";

/** What an issue's title and labels settle for every suggestion. */
export interface IssueForm {
  /** It is set aside, and comes back to the letter. */
  prefix: string;
  /** The reporter asks a question, so a suggestion may too. */
  asks: boolean;
  /** Which lower-case letters are the project's convention, and no fault. */
  lowerCase: "none" | "first" | "all";
}

/** A question's title is judged whole, and has no form. */
export function judgedPartOf({ kind, title, tags = [] }: Question): { text: string; issue: IssueForm | undefined } {
  if (kind !== "issue") return { text: title, issue: undefined };
  const { prefix, rest } = splitIssueTitle(title);
  const asks = asksSomething(lex(rest)) || /\bquestion\b|\bq&a\b/i.test([prefix, rest, ...tags].join(" "));
  const lowerCase = isCommitSubject(prefix) ? "all" : goesOnInLowerCase(prefix) ? "first" : "none";
  const gap = rest === "" && /\S$/.test(prefix) ? " " : "";
  return { text: rest, issue: { prefix: prefix + gap, asks, lowerCase } };
}
