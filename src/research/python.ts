import { spawn, spawnSync } from "node:child_process";
import { delimiter } from "node:path";
import { createInterface } from "node:readline";
import { RetitleError } from "../core/errors.js";
import { packagePath } from "../node/package-root.js";

const requiredModules = ["torch", "transformers", "accelerate", "onnx"];

export const defaultPython = process.env.RETITLE_PYTHON || (process.platform === "win32" ? "python" : "python3");

/** How to start the trainer. */
export interface Trainer {
  python: string;
  threads?: number | undefined;
  /** Goes before each line of progress, to tell runs apart. */
  label?: string | undefined;
}

export function report({ label }: Pick<Trainer, "label">, line: string): void {
  process.stderr.write(label ? `${label}: ${line}\n` : `${line}\n`);
}

export function checkPython(python: string): void {
  const script = "import importlib.util, sys; print(*[m for m in sys.argv[1:] if not importlib.util.find_spec(m)])";
  const { status, stdout } = spawnSync(python, ["-c", script, ...requiredModules], { encoding: "utf8" });
  if (status !== 0) {
    throw new RetitleError(`cannot run ${python}. The trainer needs Python 3.11 or later; name it with --python`);
  }
  if (stdout.trim()) {
    const install = `"${python}" -m pip install "${packagePath("trainer")}"`;
    const missing = stdout.trim().replaceAll(" ", ", ");
    throw new RetitleError(`${python} lacks ${missing}. Install the trainer's packages with:\n  ${install}`);
  }
}

export function runTrainer(trainer: Trainer, args: readonly string[], processes = 1): Promise<void> {
  const { python, threads } = trainer;
  const launcher = [
    "-m",
    "torch.distributed.run",
    "--standalone",
    "--local-addr=127.0.0.1",
    `--nproc-per-node=${processes}`,
  ];
  const child = spawn(python, [...(processes > 1 ? launcher : []), "-m", "retitle_trainer", ...args], {
    // The trainer ends when its standard input closes, so it cannot outlive a killed retitle and fight a resumed run.
    stdio: ["pipe", process.stderr, "pipe"],
    env: {
      // Left alone, glibc hands every large tensor's pages back to the system, which costs a tenth of each step.
      MALLOC_MMAP_MAX_: "0",
      MALLOC_TRIM_THRESHOLD_: String(2 ** 33),
      // oneDNN compiles a kernel for each shape, and keeps too few by default. Each can take nearly 1 MB.
      ONEDNN_PRIMITIVE_CACHE_CAPACITY: "2048",
      ...process.env,
      ...(threads && { OMP_NUM_THREADS: String(threads), MKL_NUM_THREADS: String(threads) }),
      RETITLE_END_WITH_STDIN: "1",
      PYTHONPATH: [packagePath("trainer"), process.env.PYTHONPATH].filter(Boolean).join(delimiter),
    },
  });
  createInterface(child.stderr).on("line", (line) => report(trainer, line));
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code, signal) => {
      if (code === 0) resolve();
      else reject(new RetitleError(`the trainer stopped with ${signal ?? `exit code ${code}`}`));
    });
  });
}
