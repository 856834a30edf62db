import type { Draft } from "./drafts.js";

const questions = [
  {
    name: "Says too little",
    title: "useEffect not working",
    body: "I fetch a list and store it with `setItems`, and the page keeps sending requests. Why does useEffect run in an infinite loop?",
    tags: "reactjs",
  },
  {
    name: "A tag in front",
    title: "python how to merge dicts",
    body: "I have two dicts and want one with the keys of both. How do I merge them?",
    tags: "python",
  },
  {
    name: "Typos around code",
    title: "why parseInt doesnt work with leading zeros in javascript??",
    body: 'In an old browser `parseInt("08")` gives 0. Why does that happen?',
    tags: "javascript",
  },
  {
    name: "Says nothing",
    title: "HELP!!! urgent plz",
    body: "I get a `KeyError` when I merge two pandas dataframes on a column. How can I merge on columns with different names?",
    tags: "python pandas",
  },
  { name: "Already fine", title: "What is the difference between a mutex and a semaphore?", body: "", tags: "" },
];

export const examples: (Draft & { name: string })[] = [
  ...questions.map((question) => ({ ...question, kind: "question" as const })),
  {
    name: "An issue",
    kind: "issue",
    title: "[Windows] exporter crashs when csv header is emtpy",
    body: "### What happened?\n\nThe exporter crashes when the first row of the file is empty.",
    tags: "bug",
  },
];
