/** A heading of the template, or a numbered or bold question that serves as one. */
const heading =
  /^ {0,3}#{1,6} |^(?:[-*] )?(?:\*\*[^*]+(?:\*[^*]+\*[^*]+){0,3}\*\*|__[^_]+__):?\s*$|^\d\. What .*\?\s*$|^(?:Describe|Steps to reproduce)\b[^.]{0,80}:\s*$|^\s*(?:<details[^>]*>\s*)?<summary>/;
const setUpWords =
  "version|environment|system|platform|os|uname|build tool|check ?list|terms|conduct|existing issue|duplicate|prerequisite|contribut|issue type|screenshot|term|installation|terminal|browser|device|desktop|smartphone|arch|last known";
const setUpHeading = new RegExp(String.raw`\b(?:${setUpWords})(?:s|ing|ion|itecture)?\b`, "i");
const reportHeading = /\b(?:describe|description|summary|happen|behaviou?r|problem|steps|to reproduce|crash)/i;
const expectationHeading = /\bexpect|\balternatives/i;
/** Such as `OS: Linux` or `- **Node version:** 22`. */
const setUpField = new RegExp(
  String.raw`^[-*+ ]*(?:[\w/.()-]+ ){0,3}(?:${setUpWords})s?(?: [\w/.()-]+){0,3}[* ]*:`,
  "i",
);
/** Checklists, empty fields, and what GitHub's stock templates say until the reporter deletes it. */
const boilerplate =
  /^\s*(?:[-*+] \[[ xX]*\]|_No response_|<\/?(?:details|summary)|A (?:clear and concise|short|concise) description of|Type: <b>|\d\. (?:(?:Go to|Click on|Scroll down to) '\.+'|See error\s*$)|If applicable, add |Add any other context |Please (?:answer these questions|fill (?:in|out)|complete the following))/;
/** A form's short answers, such as `Yes` or `binary`, describe nothing. */
const longestShortAnswer = 3;
/** With no heading after it, a section on versions runs on into the report, whose sentences have this many words. */
const shortestSentence = 10;

interface Section {
  heading: string;
  lines: string[];
}

/** What the reporter wrote, from a body in Markdown. What was expected comes last, since it is not what happens. */
export function withoutTemplate(markdown: string): string {
  const written = sectionsOf(markdown.replace(/<!--[\s\S]*?(?:-->|$)/g, "")).map(writtenPart);
  const isExpectation = (section: Section): number => Number(expectationHeading.test(section.heading));
  return written
    .sort((a, b) => isExpectation(a) - isExpectation(b))
    .map(({ lines }) => lines.join("\n"))
    .join("\n\n");
}

function writtenPart({ heading, lines }: Section): Section {
  if (heading === "" || reportHeading.test(heading)) return { heading, lines };
  const isSentence = (line: string): boolean =>
    (line.match(/(?<= )[a-z']+(?=[ ,.])/g)?.length ?? 0) >= shortestSentence;
  if (setUpHeading.test(heading)) return { heading, lines: lines.filter(isSentence) };
  return { heading, lines: lines.join(" ").trim().split(/\s+/).length > longestShortAnswer ? lines : [] };
}

function sectionsOf(markdown: string): Section[] {
  const sections: Section[] = [{ heading: "", lines: [] }];
  let isCode = false;
  for (const line of markdown.split(/\r?\n/)) {
    const isFence = /^\s*(?:```(?!.*```)|~~~)/.test(line);
    if (isFence) isCode = !isCode;
    if (isCode || isFence) sections.at(-1)!.lines.push(line);
    else if (heading.test(line)) sections.push({ heading: line, lines: [] });
    else if (line.trim() === "</details>") sections.push({ heading: "", lines: [] });
    else if (!boilerplate.test(line) && !(line.length < 120 && setUpField.test(line)))
      sections.at(-1)!.lines.push(line);
  }
  return sections;
}
