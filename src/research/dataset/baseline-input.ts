import { readBody } from "../../core/text/body.js";
import { languageOf } from "../../core/text/language.js";
import type { Pair } from "../../node/posts/questions.js";

export const inputParts = ["both", "title", "body"] as const;

export interface BaselineInput {
  /** Which of the question's parts the network sees. */
  input: (typeof inputParts)[number];
  inputTokens: number;
}

// The trainer cuts the text by tokens. This only spares it text that could never fit.
const charactersPerToken = 16;

/** The paper's input, `language: title <body> prose <code> code`, for training and predicting alike. */
export function baselineInput(pair: Pair, { input, inputTokens }: BaselineInput): string {
  const { prose, code } = readBody(pair);
  const parts = [
    `${languageOf(pair.tags) ?? "question"}:`,
    ...(input === "body" ? [] : [pair.title]),
    ...(input === "title" ? [] : ["<body>", prose, "<code>", code]),
  ];
  return asOneLine(
    parts
      .join(" ")
      .trimEnd()
      .slice(0, charactersPerToken * inputTokens),
  );
}

export function asOneLine(text: string): string {
  // Half of a surrogate pair, as a cut may leave, is no text to Python.
  return text
    .replace(/\p{Surrogate}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}
