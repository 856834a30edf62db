import { interpreters, subcommands, tools } from "../lexicon/code-words.js";
import { isFiniteVerb, isProseWord } from "../lexicon/english.js";
import { wordSet } from "../text/words.js";
import { hasSubstance, isAmong, isSmallWord, type Span, type Token } from "./token.js";

/** After these comes the name of a package, an image or a program. */
const takesName = wordSet("install uninstall add pull run require import create new generate exec use remove artisan");
const longestBeforeOption = 3;

const isOption = (token: Token | undefined): boolean => /^(?:--?[A-Za-z]|--$|-\d$|\|$|&&$)/.test(token?.text ?? "");

const isSubcommand = (token: Token | undefined): boolean =>
  token !== undefined && (subcommands.has(token.text) || /^[a-z]+:[a-z]/.test(token.text));

/** Commands that nobody marked as code: `git rebase`, `mysql -u root`, `python setup.py`, `sudo mysql`. */
export function* commandsIn(tokens: readonly Token[]): Generator<Span> {
  const isArgument = (token: Token | undefined): boolean =>
    token !== undefined &&
    (/^\.\.?$/.test(token.text) ? token.gap !== "" : hasSubstance(token)) &&
    token.kind !== "negator" &&
    !isFiniteVerb(token.lower);
  const through = (last: number): number => last + (isArgument(tokens[last + 1]) ? 2 : 1);

  for (const [at, token] of tokens.entries()) {
    const next = tokens[at + 1];
    if (isOption(token)) {
      let from = Math.max(0, at - Number(isSmallWord(tokens[at - 1])));
      while (from > at - longestBeforeOption && isArgument(tokens[from - 1])) from -= 1;
      yield [from, through(at)];
    }
    if (token.text !== token.lower || !next?.gap) continue;
    // `aws s3 sync` has a word between the program and the subcommand.
    const isProse = tokens.slice(at + 1, at + 3).every(({ lower }) => isProseWord(lower));
    const last = at + (isSubcommand(next) || !hasSubstance(next) || isProse ? 1 : 2);
    if (tools.has(token.text) && isSubcommand(tokens[last]))
      yield [at, isAmong(tokens[last], takesName) || tokens[last + 1]?.technology ? through(last) : last + 1];
    else if (isAmong(token, interpreters) && /^[\w./-]+\.[a-z]{1,5}$/.test(next.text)) yield [at, at + 2];
    else if (token.text === "sudo") yield [at, through(at)];
  }
}
