import type { Rule } from "./rule.js";

const status = "solved|resolved|closed|duplicate|answered|fixed|on hold";
const please = "please|pls|plz|plzz+|pleas";
const plea = [
  `(?:(?:${please}),? )?(?:(?:i )?need (?:some |urgent )?)?help(?: me| needed| required)?(?: out)?(?:,? (?:${please}))?`,
  `urgent(?:ly)?|asap|${please}|thanks(?: in advance)?|thank you|any (?:ideas?|help|suggestions?)`,
  "(?:very )?(?:noob|newbie|newb|beginner|quick|simple|basic|stupid|silly|dumb) question|noob|newbie",
].join("|");
const pleas = `(?:${plea})(?:[ ,.!]+(?:${plea})){0,4}`;

// "help" is a word of programming too, so a plea counts only where punctuation or "please" sets it apart.
const patterns = [
  `^${pleas}[.!?]*$`,
  `^[[(](?:${status}|${plea})[\\])][ :-]*|^solved ?[:-]+ `,
  ` ?[[(](?:${status}|${plea})[\\])](?=[.!?]*$)| [-:] solved[.!]*$`,
  `^(?!help:)${pleas} ?(?:[:,!.]+|-+) `,
  `^(?:(?:${please}),? |(?:i )?need (?:some )?)help (?:me )?(?:with |on |in )(?=\\S+ \\S+ \\S)`,
  `(?:,|\\.+|!+| -+|(?<=\\?)) ${pleas} ?[.!?]*$`,
  ` (?:(?:${please}) help(?: me)?|(?<!for |to |of )help (?:me )?(?:${please})|plzz*)(?= ?[.!?]*$)`,
  "^plzz* ",
].map((pattern) => new RegExp(pattern, "i"));

export const noise: Rule = {
  name: "noise",
  reason: "Removed words that say nothing about the problem",
  apply: (text) => patterns.reduce((rest, pattern) => rest.replace(pattern, ""), text),
};
