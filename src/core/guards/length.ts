import type { HouseStyle } from "../house-style.js";
import type { Guard } from "./guard.js";

export function hasAllowedLength(title: string, { titleLength }: HouseStyle): boolean {
  const { length } = [...title];
  return length >= titleLength.min && length <= titleLength.max;
}

export const length: Guard = { name: "length", allows: ({ text }, { style }) => hasAllowedLength(text, style) };
