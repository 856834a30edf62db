import type { Guard } from "./guard.js";

/** Stack Overflow's limits, in characters. */
export const titleLength = { min: 15, max: 150 };

export function hasAllowedLength(title: string): boolean {
  const { length } = [...title];
  return length >= titleLength.min && length <= titleLength.max;
}

export const length: Guard = { name: "length", allows: ({ text }) => hasAllowedLength(text) };
