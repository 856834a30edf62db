import type { ChildProcess } from "node:child_process";
import type { Judgement } from "../../core/answer.js";
import type { Job } from "../../core/job.js";
import type { Settings } from "../../core/settings.js";
import { checkPackageFound, packagePath } from "../package-root.js";

export interface WorkerSetUp {
  folder: string;
  /** The folder may have been trained anew since the suggester opened it. */
  signature: string;
  settings: Settings;
}

/** The model on one core. It is a process, because ending a thread while the native runtime works ends them all. */
export class WorkerProcess {
  #child: ChildProcess | undefined;
  #isStopped = false;
  #pending: { resolve(reply: never): void; reject(error: unknown): void } | undefined;

  async open(setUp: WorkerSetUp): Promise<void> {
    checkPackageFound("the worker");
    const { fork } = await import("node:child_process");
    if (this.#isStopped) return;
    this.#child = fork(packagePath("dist/workers/worker.js"), {
      execArgv: [],
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      serialization: "advanced",
    });
    const fail = (): void => this.#pending?.reject(new Error("the worker ended"));
    this.#child
      .on("message", (reply) => this.#pending?.resolve(reply as never))
      .on("error", fail)
      .on("exit", fail);
    await this.#call(setUp, false);
  }

  run(job: Job): Promise<Judgement[]> {
    return this.#call(job, true);
  }

  stop(): void {
    this.#isStopped = true;
    this.#child?.kill("SIGKILL");
  }

  /** Only a worker whose answer is awaited keeps the program alive. */
  #call<Reply>(message: WorkerSetUp | Job, isAwaited: boolean): Promise<Reply> {
    const hold = (how: "ref" | "unref"): void => {
      this.#child![how]();
      this.#child!.channel?.[how]();
    };
    hold(isAwaited ? "ref" : "unref");
    return new Promise<Reply>((resolve, reject) => {
      this.#pending = { resolve, reject };
      this.#child!.send(message);
    }).finally(() => hold("unref"));
  }
}
