import fc from "fast-check";

export const seeded = { seed: 20_231, numRuns: 2000 };

export const codePieces = [
  ...["parseInt", "my_var", "os.path.join", "List<T>", "$HOME", "~/.bashrc", "a[i]", "foo()", "--force", "std::vector"],
  ...["`teh  jquery , plz`", '"cant  open , python"', "x^2", "C:\\temp", "@Override", "{id}", "1<<30", "jquery.min.js"],
];

const prose = [
  ...[
    "how",
    "to",
    "How do i",
    "why",
    "is",
    "the",
    "sort",
    "list",
    "in",
    "with",
    "cant",
    "seperate",
    "not",
    "a",
    "help",
  ],
  ...[
    "python",
    "Javascript",
    "c#",
    "node.js",
    "go",
    "sql server",
    ".net",
    "plz",
    "urgent",
    "[solved]",
    "thanks",
    "Müller",
  ],
  ...["python:", "[java]", "-", ",", "?", "??", "!!!", ".", "(", ")", "...", "3.11", "李雷"],
];

/** Titles thrown together from prose, noise, punctuation and code. */
export const messyTitle = fc
  .array(fc.tuple(fc.constantFrom(...prose, ...codePieces), fc.constantFrom(" ", " ", " ", "  ", ", ", "? ")), {
    maxLength: 12,
  })
  .map((parts) => parts.flat().join(""));

export const questions = [
  { title: "python how to merge dicts", body: "I have two dicts and want one. How do I merge them?", tags: ["python"] },
  {
    title: "Javascript sort array of objects by date",
    body: "Each object has a `createdAt`.\n\n    rows.sort()",
    tags: ["javascript"],
  },
  { title: "C#: Reading a text file line by line", tags: ["c#"] },
  { title: "why my docker container exit immediatly", body: "It stops as soon as it starts.", tags: ["docker"] },
  { title: "Converting a String To An Enum in java" },
  { title: "php - get the last element of array without removing it", tags: ["php", "arrays"] },
  { title: "What is the difference between a mutex and a semaphore?" },
  { title: "rails migration add column with default value", tags: ["ruby", "ruby-on-rails"] },
  {
    title: "How can i center div horizontaly",
    body: "<p>It stays on the left.</p>",
    bodyFormat: "html",
    tags: ["html"],
  },
  { title: "golang read json from http response", tags: ["go"] },
];
