import { isVerb } from "../lexicon/english.js";
import { sentences } from "../text/excerpt.js";

export interface AskedSentence {
  title: string;
  /** A `question` as it was asked, a `goal` such as "I want to ..." put as one, or a `symptom`. */
  form: "question" | "goal" | "symptom";
  /** From 0 for the body's first sentence to 1 for its last. */
  place: number;
}

const lead =
  /^(?:(?:so|but|and|now|then|also|ok(?:ay)?|well|basically|essentially|however|therefore|hi|hello|edit|update|in short|in other words|for example|currently|unfortunately|(?:my |the )?(?:\w+ )?(?:questions?|problem|issue)(?! (?:for|with|of|in|on|about|was|can) )(?: here)?(?: is| are)?(?: that)?|i was wondering|i wonder)\b[\s,:;.-]*)+/i;
const askedOfReader =
  /^(?:(?:please )?(?:can|could|would|does|do) (?:any|some)?(?:one|body|you)(?: please)? (?:know|tell|show|explain|suggest|advise)(?: to)?(?: me)?|any (?:ideas?|clue|suggestions?)(?: on| about| as to)?|i(?:'d| would)? (?:want|like|need) to know|i (?:don't|do not|can't|cannot) (?:know|understand|figure out)|i(?:'m| am) (?:not sure|wondering)),? (?=(?:how|why|what) )/i;
const question = /^(?:how|why|what|where|when|which|is|are|can|could|does|do|should)\b/i;
const goal =
  /^(?:what )?(?:(?:i|we)(?:'m| am| are|'re|'ve been| have been| was)? (?:just |currently |now )?(?:want|need|would like|wish|trying|attempting|looking|struggling)|(?:i|we)'d like|trying|my goal is|the goal is)(?: to do is)? (?:for a way )?to (?:be able to )?(.+)/i;
/** "I get a timeout when I upload a file" is a title from "timeout" on. */
const report =
  /^(?:i|we)(?:'m| am| are| keep| always)? (?:get|getting|see|seeing|receive|receiving) (?:an? |the )?(?!this|following|error|exception)(.+ (?:when|while|after) .+)/i;
const indirectHow = /^how (?:(?:i|we) (?:can|could|would|should)|(?:would|could|should) i go about) /i;
const trouble =
  /n't |\b(?:not|never|fails?|crashe?s|hangs|freezes|throws|always|twice|keeps|empty|blank|undefined|null|ignore[sd])\b/i;
/** Where a long sentence may end and still be whole. */
const clauseBreak =
  /,? (?:but|because|so that|so i|however|and (?:i|it|then)|which|such as|like (?:this|so)|as (?:follows|shown|below)|e\.g\.|i\.e\.)[ ,:].*|,? (?:like (?:this|so)|as (?:follows|below))$|, (?:now )?i[ '].*|[;:?] .*| [-–—] .*/i;
const request =
  /^(?:please|(?:can|could) (?:we|you)(?: please)?|we (?:should|need to|could)|(?:it would|it'd|would) be (?:\w+ )?(?:nice|great|good|useful|helpful|cool|handy) (?:to|if (?:we|you) could)|i(?: would|'d) like to|(?:is it|would it be) possible to) (be able to |have |see )?(.+)/i;
const longestSentence = 400;

export function statesTrouble(text: string): boolean {
  return trouble.test(text);
}

/** The sentences in which the asker says what they want or what goes wrong, each as a title. */
export function askedSentences(prose: string, isIssue = false): AskedSentence[] {
  const all = sentences(prose);
  return all.flatMap((whole, at): AskedSentence[] => {
    if (whole.length > longestSentence) return [];
    const place = at / Math.max(1, all.length - 1);
    const sentence = whole
      .trim()
      .replaceAll("’", "'")
      .replace(lead, "")
      .replace(/ \([^()]{12,}\)/g, "");
    const asked = sentence.replace(askedOfReader, "").replace(indirectHow, "How can I ");
    const cut = (text: string): string => text.replace(clauseBreak, "").replace(/[\s.,:;?!]+$/, "");
    const requested = isIssue ? requestIn(cut(sentence)) : undefined;
    if (requested) return [{ title: requested, form: "goal", place }];
    if (question.test(asked) && (/\?$/.test(asked) || /^how (?:to|do|can) /i.test(asked)))
      return [
        {
          title: `${asked.length > 110 || /\? |, i /i.test(asked) ? cut(asked) : asked.replace(/[\s.?!:]+$/, "")}?`,
          form: "question",
          place,
        },
      ];
    const wanted = goal.exec(sentence)?.[1];
    if (wanted) return isVerb(wanted.split(" ")[0]!) ? [{ title: `How to ${cut(wanted)}?`, form: "goal", place }] : [];
    const reported = report.exec(cut(sentence))?.[1];
    if (reported) return [{ title: reported, form: "symptom", place }];
    // A report tends to open with what it reports.
    const isSymptom =
      (statesTrouble(cut(sentence)) || (isIssue && at === 0)) &&
      !/^(?:@\w+|i|we|it|this|that|if|here|there|any|please)\b/i.test(sentence);
    return isSymptom ? [{ title: cut(sentence).replace(/^(?:the|my) /i, ""), form: "symptom", place }] : [];
  });
}

/** A tracker words a request as an order: "It would be nice to have a dark mode" is "Add a dark mode". */
function requestIn(sentence: string): string | undefined {
  const [, wish, wanted = ""] = request.exec(sentence) ?? [];
  if (wish) return /^be/i.test(wish) ? `Make it possible to ${wanted}` : `Add ${wanted}`;
  return /^(?:add|support|allow|provide|remove|make|implement|expose|document|enable|show) /i.test(wanted)
    ? wanted
    : undefined;
}
