import { existsSync } from "node:fs";
import { readFile, rename, rm, rmdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { RetitleError } from "../../core/errors.js";
import { writeJson } from "../../node/files/atomic.js";
import { checkFree, claimFolder } from "../../node/files/free-folder.js";
import { checkPython, report, runTrainer } from "../python.js";
import { baselineCourse } from "./baseline-course.js";
import { isBaselineName } from "./baseline-presets.js";
import type { Course, TrainOptions } from "./course.js";
import { modelCourse } from "./model-course.js";
import { readResult, type TrainerResult } from "./trainer-result.js";
import type { FileRecord, TrainingData } from "./training-data.js";

/** What a run was given. It goes into the manifest, and a resumed run must match it. */
interface RunRecord extends Pick<Course, "recipe" | "continuedFrom"> {
  seed: number;
  minutes: number | null;
  data: { trainPairs: number; validPairs: number; files: FileRecord[] };
}

/** The data is read only once all else has been checked, since that takes longest. */
export async function train(options: TrainOptions, readData: () => Promise<TrainingData>): Promise<TrainerResult> {
  const { preset, seed, minutes = null } = options;
  const out = resolve(options.out);
  const work = `${out}.work`;
  const recordFile = join(work, "run.json");
  checkPython(options.python);
  await checkFree(out, "choose another --out, or remove it");
  const resuming = existsSync(recordFile);
  if (resuming && !options.resume) {
    throw new RetitleError(`${work} holds an earlier run; add --resume to go on with it, or remove that folder`);
  }

  const course = isBaselineName(preset) ? baselineCourse(preset, options) : await modelCourse(preset, options);
  const { recipe, continuedFrom } = course;
  const data = await readData();
  const sizes = { trainPairs: data.train.length, validPairs: data.valid.length };
  const record: RunRecord = { recipe, seed, minutes, continuedFrom, data: { ...sizes, files: data.files } };
  report(options, `${sizes.trainPairs} pairs to train on, ${sizes.validPairs} to validate`);

  if (resuming) await checkSameRun(recordFile, record);
  else {
    // The work folder is removed at the end, so it must be ours. A run killed while preparing leaves the marker.
    await claimFolder(
      join(work, "retitle-work.json"),
      "Checkpoints of retitle train. Safe to remove once the run is over.",
      "training keeps its checkpoints there, so move it away",
    );
    const job = await course.prepare(work, data).catch(async (error) => {
      await rm(work, { recursive: true, force: true });
      throw error;
    });
    const limits = { patience: recipe.patience, minutes, checkpoint_seconds: options.checkpointSeconds };
    await writeJson(join(work, "job.json"), { ...job, ...limits, seed });
    await writeJson(recordFile, record);
  }
  await runTrainer(options, [course.trainerCommand, work], options.processes).catch((error) => {
    const again = options.resume ? "the same command" : "the same command with --resume";
    throw new RetitleError(`${error.message}; ${again} goes on from the last checkpoint`);
  });

  // The folder is built inside the work folder, and moves out only when it is whole.
  const folder = join(work, "model");
  const result = await readResult(work);
  await rm(folder, { recursive: true, force: true });
  await course.write(work, folder, data, { ...record, result });
  await rmdir(out).catch(() => {});
  await rename(folder, out);
  if (!options.keepWork) await rm(work, { recursive: true });
  return result;
}

async function checkSameRun(recordFile: string, record: RunRecord): Promise<void> {
  const earlier: RunRecord = JSON.parse(await readFile(recordFile, "utf8"));
  const changed = (Object.keys(record) as (keyof RunRecord)[]).filter(
    (key) => !isDeepStrictEqual(earlier[key], record[key]),
  );
  if (changed.length > 0) {
    throw new RetitleError(
      `--resume needs the first command's data and settings, and these differ: ${changed.join(", ")}`,
    );
  }
}
