import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkBaselineFolder } from "../../../node/baseline-folder.js";
import { checksumOf } from "../../../node/files/hash.js";
import { baselineInput } from "../../dataset/baseline-input.js";
import { checkPython, report, runTrainer, type Trainer } from "../../python.js";
import type { System } from "./system.js";

/** A network's own beams, from the trainer, with no rules, checks or ranking. */
export async function baseline(folder: string, trainer: Trainer, beams: number): Promise<System> {
  const { preset, backbone, text, files, training } = await checkBaselineFolder(folder);
  checkPython(trainer.python);
  if (training?.result?.readsInput === false)
    report(
      trainer,
      `The network in ${folder} learned nothing of use in its training, so its scores say nothing of its kind.`,
    );
  const parts = [`${preset} ${checksumOf(files)}`, backbone ?? "from scratch", `input ${text.input}`, `${beams} beams`];
  const system: System = {
    settings: parts.join(", "),
    async *predict(pairs) {
      const work = await mkdtemp(join(tmpdir(), "retitle-"));
      const [questions, answers] = [join(work, "questions.json"), join(work, "answers.json")];
      try {
        await writeFile(questions, JSON.stringify(pairs.map((pair) => baselineInput(pair, text))));
        await runTrainer(trainer, ["predict", folder, questions, answers, String(beams)]);
        const found: { titles: string[][]; seconds: number } = JSON.parse(await readFile(answers, "utf8"));
        system.seconds = found.seconds;
        yield* found.titles.map((titles) => ({ titles }));
      } finally {
        await rm(work, { recursive: true });
      }
    },
  };
  return system;
}
