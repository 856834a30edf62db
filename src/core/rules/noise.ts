import { endOf } from "../parse/token.js";
import type { Rule } from "./rule.js";

const please = "please|pls|plz+|pleas";
/** These could be nothing but a plea. */
const plainPlea = [
  `(?:${please}),? (?:(?:i )?need (?:some |urgent )?)?help(?: me)?(?: out)?|help(?: me)?,? (?:${please})`,
  "(?:i )?need (?:some |urgent )?help|help (?:me|needed|required)|urgent help|asap|plz+|pls|thanks in advance",
  "any (?:ideas?|help|suggestions?)|(?:very )?(?:noob|newbie|newb|beginner|quick|stupid|silly|dumb) question",
].join("|");
/** These are also names of menus, priorities and pages, so they count only when shouted or beside a plain one. */
const word = "help|urgent(?:ly)?|please|thanks|thank you|noob|newbie";
const any = `(?:${plainPlea}|${word})`;
const more = `(?:[ ,.!]+${any}){0,4}`;
const plea = `(?:(?:${any}[ ,.!]+){0,3}(?:${plainPlea})${more}|${any}${more}(?= ?!))`;

const patterns = [
  `^${any}${more}[.!?]*$`,
  `^(?:\\[(?:solved|resolved|answered|help|urgent|${plainPlea})\\]|\\((?:solved|${plainPlea})\\))[ :-]*|^solved ?[:-]+ `,
  ` ?(?:\\[(?:solved|resolved|closed|duplicate|answered|on hold|urgent|${plainPlea})\\]|\\((?:solved|${plainPlea})\\))(?=[.!?]*$)| - solved[.!]*$`,
  `^${plea} ?(?:[:,!.]+|-+) |^urgent ?[:-] |^help, (?=(?:i|my|how|why|what) )`,
  `^(?:(?:${please}),? |(?:i )?need (?:some )?)help (?:me )?(?:with |on |in )(?=\\S+ \\S+ \\S)`,
  `(?:,|\\.+|!+| -+) ${plea} ?[.!?]*$|(?<=\\?) ${any}${more} ?[.!?]*$`,
  `(?<!\\b(?:for|to|of|says?|prints?|shows?|text|word)) (?:(?:${please}) help(?: me)?|help (?:me )?(?:${please})|plz+)(?= ?[.!?]*$)`,
  "^plz+ (?=help|tell|explain|how|why|what)",
].map((pattern) => new RegExp(pattern, "i"));

/** Each pattern has one of these. Most titles have none, and the patterns are slow to compile. */
const cue = /help|pl[esz]|urgent|asap|thank|any|noob|newb|question|solved|answered|closed|duplicate|on hold/i;

export const noise: Rule = {
  name: "noise",
  apply({ text, tokens }) {
    for (const pattern of cue.test(text) ? patterns : []) {
      const { index = 0, 0: found = "" } = pattern.exec(text) ?? {};
      const covered = tokens.filter((token) => token.start < index + found.length && index < endOf(token));
      if (found && !covered.some(({ literal }) => literal))
        return (text.slice(0, index) + text.slice(index + found.length)).trim();
    }
    return text;
  },
};
