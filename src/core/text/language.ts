const names = [
  ...["Python", "C#", "Java", "JavaScript", "PHP", "Go", "Ruby", "TypeScript", "C++", "C", "Rust", "Kotlin", "Swift"],
  ...["Objective-C", "Scala", "R", "Perl", "Haskell", "Dart", "Lua", "Julia", "Elixir", "Erlang", "Clojure", "F#"],
  ...["Groovy", "MATLAB", "Delphi", "Fortran", "VB.NET", "VBA", "PowerShell", "Bash", "SQL", "HTML", "CSS"],
];

const languageByTag = new Map<string, string>([
  ...names.map((name): [string, string] => [name.toLowerCase(), name]),
  ["golang", "Go"],
  ["js", "JavaScript"],
  ["csharp", "C#"],
  ["cpp", "C++"],
]);

/** The first programming language among the tags, as it is spelled in a sentence. `python-3.x` counts as Python. */
export function languageOf(tags: readonly string[] = []): string | undefined {
  for (const tag of tags) {
    const language = languageByTag.get(tag.toLowerCase().replace(/-\d[\d.x]*$|(?<=\+\+|html|css)\d+$/, ""));
    if (language) return language;
  }
  return undefined;
}
