import { InvalidArgumentError, Option } from "commander";
import { splitTags } from "../core/question.js";

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function positiveNumber(text: string): number {
  if (Number.isFinite(Number(text)) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number above 0.");
}

export function tagsOption(description: string): Option {
  return new Option("--tags <a,b>", description).argParser(splitTags);
}

export function threadsOption(): Option {
  return new Option("--threads <n>", "threads for the model (default: the cores, 4 at most)").argParser(
    wholeNumber(1, 256),
  );
}

export function seedOption(): Option {
  return new Option("--seed <n>", "seed of every random choice").argParser(wholeNumber(0, 2 ** 32 - 1)).default(1);
}
