import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import metadata from "../../../package.json" with { type: "json" };
import { RetitleError } from "../../core/errors.js";
import { writeJson } from "../files/atomic.js";
import { checkFree } from "../files/free-folder.js";
import { checksumOf } from "../files/hash.js";
import { isAnotherProcess } from "../files/scratch-folder.js";

export interface SavedState<Value> {
  value: Value;
  /** Whether the value comes from an earlier run. */
  isResumed: boolean;
  save(): Promise<void>;
}

/** `OUT.work`, which holds what a killed audit needs to go on. */
export class WorkFolder {
  private constructor(readonly folder: string) {}

  static async claim(out: string): Promise<WorkFolder> {
    const work = new WorkFolder(`${out}.work`);
    const marker = work.path("retitle-audit.json");
    if (!existsSync(marker)) await checkFree(work.folder, "audit keeps its unfinished work there, so move it away");
    const { pid } = (await work.#read("retitle-audit")) as { pid?: number };
    if (pid !== undefined && isAnotherProcess(pid)) {
      throw new RetitleError(`process ${pid} is writing ${out}; if it is no audit, delete the "pid" line of ${marker}`);
    }
    await writeJson(marker, { pid: process.pid, about: "The unfinished work of retitle audit. Safe to remove." });
    return work;
  }

  path(file: string): string {
    return join(this.folder, file);
  }

  /** The state that an earlier run saved under this name, if it had the same inputs, or else `fresh`. */
  async state<Value>(name: string, inputs: unknown, fresh: Value): Promise<SavedState<Value>> {
    const signature = checksumOf([metadata.version, inputs]);
    const saved = (await this.#read(name)) as { signature?: string; value: Value };
    const isResumed = saved.signature === signature;
    if (saved.signature && !isResumed)
      console.error("The unfinished audit had other inputs, so this one starts afresh.");
    const value = isResumed ? saved.value : fresh;
    return { value, isResumed, save: () => writeJson(this.path(`${name}.json`), { signature, value }) };
  }

  remove(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true });
  }

  #read(name: string): Promise<object> {
    return readFile(this.path(`${name}.json`), "utf8")
      .then(JSON.parse)
      .catch(() => ({}));
  }
}
