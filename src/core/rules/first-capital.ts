import { isProseWord } from "../lexicon/english.js";
import { capitalised } from "../text/words.js";
import { type Rule, respelled } from "./rule.js";

export const firstCapital: Rule = {
  name: "first-capital",
  apply: (title, { issue }) =>
    respelled(title, ({ kind, text }, at) => {
      const isWord = kind === "negator" || (kind === "word" && isProseWord(text.replace(/['’]\w+$/, "")));
      const isOperand = /^[=<>!+*]/.test(title.tokens[1]?.text ?? "") && title.tokens[1]!.gap !== "";
      const opensSentence = at === 0 && (!issue || issue.lowerCase === "none");
      return opensSentence && isWord && !isOperand && /^[a-z'’]+$/.test(text) ? capitalised(text) : undefined;
    }),
};
