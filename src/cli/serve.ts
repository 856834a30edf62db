import { type Command, InvalidArgumentError, Option } from "commander";
import { RetitleError } from "../core/errors.js";
import type { SuggesterOptions } from "../node/suggester.js";
import { wholeNumber, withSuggesterOptions } from "./arguments.js";
import { printJson, printLine } from "./terminal.js";

interface Flags extends SuggesterOptions {
  host: string;
  port: number;
  token?: string;
  allowHost?: string[];
  allowOrigin?: string[];
  json?: true;
}

export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("serve a web page and a JSON API")
    .option("--port <n>", "0 takes any free one", wholeNumber(0, 65535), 8377)
    .option("--host <address>", "any but loopback needs a token", "127.0.0.1")
    .addOption(new Option("--token <text>", "what API calls must send as a bearer token").env("RETITLE_TOKEN"))
    .option("--allow-host <name>", "a name by which the server may be reached; may be repeated", addHost)
    .option("--allow-origin <origin>", "another site whose pages may call the API; may be repeated", addOrigin)
    .option("--json", "print the address as JSON");
  withSuggesterOptions(command).action(run);
}

function addHost(text: string, earlier: string[] = []): string[] {
  if (!URL.canParse(`http://${text}`) || /[/*]/.test(text))
    throw new InvalidArgumentError("Give a name such as titles.example.com.");
  return [...earlier, new URL(`http://${text}`).hostname];
}

function addOrigin(text: string, earlier: string[] = []): string[] {
  if (!URL.canParse(text) || !/^https?:\/\/[^*]+$/i.test(text))
    throw new InvalidArgumentError("Give an origin such as https://example.com.");
  return [...earlier, new URL(text).origin];
}

async function run({ allowHost = [], allowOrigin = [], token, json, ...flags }: Flags): Promise<void> {
  if (token !== undefined && !/^[!-~]+$/.test(token))
    throw new RetitleError("the token must be ASCII with no spaces, and not empty");
  const { serve } = await import("../node/server/serve.js");
  const { url, close } = await serve({ ...flags, token, allowedHosts: allowHost, allowedOrigins: allowOrigin });
  // A second signal of the same kind finds no listener, and ends the process at once.
  for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, close);
  await (json ? printJson({ url }) : printLine(`Listening on ${url}`));
}
