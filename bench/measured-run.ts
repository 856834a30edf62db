import { spawnSync } from "node:child_process";

const reportPeak = `data:text/javascript,import{writeSync as w}from"node:fs";process.on("exit",()=>w(3,""+process.resourceUsage().maxRSS))`;

/** Runs the built command with `--json`, and gives what it printed, its time and its peak memory. */
export function measuredRun<Printed>(...args: string[]): { printed: Printed; seconds: number; peakMb: number } {
  const start = performance.now();
  const { status, output } = spawnSync(
    process.execPath,
    ["--import", reportPeak, "dist/cli/main.js", ...args, "--json"],
    {
      encoding: "utf8",
      stdio: ["ignore", "pipe", "pipe", "pipe"],
    },
  );
  const [, stdout, stderr, peakKb] = output;
  if (status !== 0) throw new Error(`retitle ${args[0]} failed: ${stderr}`);
  return { printed: JSON.parse(stdout!), seconds: (performance.now() - start) / 1000, peakMb: Number(peakKb) / 1000 };
}
