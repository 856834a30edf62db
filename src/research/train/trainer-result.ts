import { readFile } from "node:fs/promises";
import { join } from "node:path";

export interface TrainerResult {
  startLoss: number;
  bestLoss: number;
  steps: number;
  examples: number;
  minutes: number;
  stoppedBy: "epochs" | "minutes" | "patience";
  device: string;
  processes: number;
  validation: { phase: string; step: number; loss: number }[];
}

export async function readResult(work: string): Promise<TrainerResult> {
  const result = JSON.parse(await readFile(join(work, "result.json"), "utf8"));
  return {
    startLoss: result.start_loss,
    bestLoss: result.best_loss,
    steps: result.total_steps,
    examples: result.examples,
    minutes: Math.round(result.total_seconds / 6) / 10,
    stoppedBy: result.stopped_by,
    device: result.device,
    processes: result.processes,
    validation: result.history,
  };
}
