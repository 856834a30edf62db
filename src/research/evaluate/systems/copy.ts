import type { System } from "./system.js";

export const copySystem = {
  settings: "the title as it is",
  predict: (pairs) => pairs.map(({ title }) => ({ titles: [title] })),
} satisfies System;
