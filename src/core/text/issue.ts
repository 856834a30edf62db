/** It stands where a question's language would, in the model's input. */
export const issueMarker = "issue";

const prefixes =
  /^(?:\[[^\]]{1,30}\]:?\s*|(?!\S*(?:error|exception|warning|panic|fatal)|E\d)(?:feature request|[\w./-]+(?:\([^)]*\))?!?):\s+)+/i;

/** A tracker's prefix, such as `[Bug]:`, `fix(parser):` or `net/http:`, is never shown to the model. */
export function withoutPrefix(title: string): string {
  return title.trim().replace(prefixes, "");
}

const setUpHeading =
  /version|environment|system|platform|\bos\b|uname|build tool|check ?list|terms|conduct|existing issue|duplicate|prerequisite|contribut|issue type|screenshot|\$TERM|installation|terminal/i;

/** An issue's body without its template: comments, headings, checklists, and the sections on versions and the like. */
export function withoutTemplate(markdown: string): string {
  let [isSetUp, isCode] = [false, false];
  const lines = markdown.replace(/<!--[\s\S]*?(?:-->|$)/g, "").split(/\r?\n/);
  return lines
    .filter((line) => {
      if (/^\s*```(?!.*```)/.test(line)) isCode = !isCode;
      else if (!isCode && /^#{1,6} |^\*\*[^*]+\*\*:?\s*$/.test(line)) {
        isSetUp = setUpHeading.test(line);
        return false;
      }
      return !isSetUp && (isCode || !/^\s*[-*] \[[ xX]\]|^_No response_|^\s*<\/?(?:details|summary)/.test(line));
    })
    .join("\n");
}
