import { expect, it } from "vitest";
import { bodyBlocks } from "../../src/core/text/body-blocks.js";

const code = (text) => ({ text, isCode: true });
const prose = (text) => ({ text, isCode: false });

it.each([
  ["markdown", "I ran:\n\n```py\nif a < b:\n\n    go()\n```\n\n    twice\n\nIs `go` a List<T>?"],
  ["markdown", "I ran:\r\n\r\n    if a < b:\r\n\r\n        go()\r\n\r\n~~~\r\ntwice\r\n~~~\r\nIs go a List<T>?"],
  [
    "html",
    "<ul><li>I ran:<pre><code>if a &lt; b:\n<br>    go()\n</code></pre></li></ul><pre>twice</pre>Is go a List<T>?",
  ],
])("keeps each block of code in its place, with its lines and indentation, case %#", (bodyFormat, body) => {
  expect(bodyBlocks({ body, bodyFormat })).toEqual([
    prose("I ran:"),
    code("if a < b:\n\n    go()"),
    code("twice"),
    prose("Is go a List<T>?"),
  ]);
});

it.each([
  ["flattened", "Why? <code> a = 1 <code> b = 2", [prose("Why?"), code("a = 1"), code("b = 2")]],
  ["html", "<p>Why?</p><pre>never\n closed", [prose("Why?"), code("never\n closed")]],
  ["html", "<pre>\n</pre>", []],
  ["markdown", undefined, []],
])("reads an unusual body, case %#", (bodyFormat, body, blocks) => {
  expect(bodyBlocks({ body, bodyFormat })).toEqual(blocks);
});
