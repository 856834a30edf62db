import fc from "fast-check";
import { expect, it } from "vitest";
import { refusal } from "../../src/core/guards/check.js";
import { originalOf } from "../../src/core/guards/guard.js";
import { readBody } from "../../src/core/text/body.js";
import { seeded } from "../support/titles.js";

const check = (title, candidate, { body, tags = [] } = {}) =>
  refusal(candidate, originalOf(title, readBody({ title, body }), tags));

it.each([
  ["length", "Sort a list of names", "Sort a list"],
  ["length", "Sort a list of names", `Sort a list of names ${"and more ".repeat(20)}`],
  ["code", "parseInt returns the wrong value", "ParseInt returns the wrong value"],
  ["code", "parseInt returns the wrong value", "parseFloat returns the wrong value"],
  ["code", "Why is 1<<30 a large value", "Why is 130 a large value?"],
  ["code", "Load a .env file at start", "Load a.env file at start"],
  ["code", "Read a file by lines", "Read a file by lines with readAll()"],
  ["code", 'Error "no such table" at start', 'Error "no such file" at start'],
  ["code", "Call onLoad before onReady", "Call onReady before onLoad"],
  ["code", "What does the & operator do", "What does the operator do?"],
  ["code", "BigDecimal / vs divide in a loop", "BigDecimal vs divide in a loop"],
  ["code", "Compare bitwise | and addition", "Compare bitwise and addition"],
  ["code", "Pointers -> versus the dot", "Pointers versus the dot"],
  ["numbers", "Fails after upgrade from 4.1.1 to 4.1.3", "Fails after upgrade from 4.1.3 to 4.1.1"],
  ["numbers", "Fails after upgrade to 4.1.3", "Fails after upgrade to 4.1"],
  ["numbers", "Why does the search return -1", "Why does the search return 1?"],
  ["numbers", "Read a file in Python", "Read a file in Python 3"],
  ["numbers", "Merge two sorted lists", "Merge three sorted lists"],
  ["negation", "Gradle can not exclude a module", "Gradle can exclude a module"],
  ["negation", "Why does the button work", "Why doesn't the button work?"],
  ["negation", "How to disable the cache", "How to enable the cache?"],
  ["negation", "How to serialize a date", "How to deserialize a date?"],
  ["balance", "Sort a list (by name) quickly", "Sort a list (by name quickly"],
  ["balance", "Sort a list by name quickly", 'Sort a list by "name quickly'],
  ["direction", "Convert a string to an array", "Convert an array to a string"],
  ["spelling", "printf prints nothing at all", "Printf prints nothing at all"],
  ["spelling", "Why is strcpy so slow here", "Why is strcmp so slow here?"],
  ["spelling", "Sort names like Łukasz", "Sort names like Lukasz"],
  ["spelling", "Sort a list of names", "Sortifying a list of names"],
  ["spelling", "Sort a list of names", "Sort a list of names in Java"],
  ["subjects", "Sharing types between Rust, Go and Java", "Sharing types between Go and Java", { tags: ["go"] }],
  ["subjects", "Use HTTPS instead of HTTP", "Use HTTPS instead of HTTPS", {}],
  ["subjects", "Move queries from SQL to SQLite", "Move queries from SQLite to SQLite", {}],
  ["subjects", "Serve the login page over HTTPS", "Serve the login page over HTTP", { body: "It is on HTTP now." }],
  ["fluency", "Selecting an older connection", "Selecting a older connection", {}],
  ["fluency", "Selecting a VPN connection", "Selecting an VPN connection", {}],
  ["fluency", "Selecting a secure connection", "Selecting an secure connection", {}],
  ["subjects", "How do I restart a stopped container?", "How do I restart a stopped?", { tags: ["container"] }],
  [
    "subjects",
    "Sharing types between Rust, Go and Python",
    "Sharing types between Rust and Go",
    { tags: ["go", "python"] },
  ],
  ["fluency", "Merge dicts in Python", "Merge dicts in Python in Python"],
  ["fluency", "Restart a stopped container", "Restart a stopped Container"],
  ["fluency", "Why is it ignored?!?", "Why is it ignored??"],
  ["negation", "Make a right to left menu", "Make a right to right menu"],
  ["names", "Paging in react-bootstrap-table", "Paging in bootstrap-table"],
  ["names", "Export a JAR file for users", "Export a file for users", { body: "The JAR is empty." }],
  ["names", "Create a network in Ansible Tower", "Create a network in Ansible tower", { body: "I use Tower daily." }],
  ["qualifiers", "Change the letter spacing here", "Change the spacing here", { body: "The letter spacing is wide." }],
  ["code", "Add a second `rule` here", "Add a second rule here"],
  ["names", "Paging in react-bootstrap-table", "Paging in React-bootstrap-table"],
  ["names", "Open the Project Navigator", "Open the project Navigator"],
  ["substitution", "Sort arrays by their size", "Sort arrays by their width", { body: "The size differs." }],
  ["code", "undefined method `name' for nil", "Undefined method name for nil"],
  ["code", "The hunt for a missing value", "The `hunt` for a missing value"],
  ["code", "Git says 'no index file' again", "Git says ' no index file' again"],
  ["negation", "Is the driver supported or not?", "Is the driver supported?"],
  ["negation", "Failed to load the remote gems", "Load the remote gems"],
  ["spelling", "Virtual population shows nothing", "Virtualpopulation shows nothing"],
  ["fluency", "Fit a nested model (which command?)", "Fit a nested model (which command?)?"],
  ["fluency", "Merge two dicts in place", "Merge two dicts in"],
])("%s: %s does not become %s", (guard, title, candidate, context) => {
  expect(check(title, candidate, context)).toBe(guard);
});

it.each([
  ["python merge 2 dicts", "How to merge two dicts in Python?"],
  ["C#: Sealing a small class", "Sealing a small class", { tags: ["c#"] }],
  ["parseInt returns NaN here", "Why does parseInt() return NaN here?"],
  ["Read a file by lines", "Read a file by lines with readAll()", { body: "I tried `readAll`." }],
  ["Read a file by lines", "Read a file by lines in Python 3.11", { body: "On 3.11.", tags: ["python"] }],
  ["cant open the socket", "Cannot open the socket"],
  ["Jquery and nodejs on html5", "jQuery and Node.js on HTML5"],
  ["How to retreive a horizontl line", "How to retrieve a horizontal line?"],
  ["why does [ start a command", "Why does [ start a command?"],
  ["Window closes at once, plz help", "Window closes at once"],
])("lets %s become %s", (title, candidate, context) => {
  expect(check(title, candidate, context)).toBeUndefined();
});

it("refuses the loss of any one character of code", () => {
  const names = fc.constantFrom(
    "parseInt",
    "my_var",
    "os.path.join",
    "List<T>",
    "$HOME",
    "a[i]",
    "--force",
    "4.1.3",
    "1<<30",
  );
  fc.assert(
    fc.property(names, fc.nat(), (name, position) => {
      const at = position % name.length;
      const garbled = name.slice(0, at) + name.slice(at + 1);
      expect(check(`why is ${name} so slow here`, `Why is ${name} so slow here?`)).toBeUndefined();
      expect(check(`why is ${name} so slow here`, `Why is ${garbled} so slow here?`)).toBeDefined();
    }),
    { ...seeded, numRuns: 400 },
  );
});
