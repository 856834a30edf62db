import { rmSync } from "node:fs";
import { rename } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";

// On Windows a file cannot be renamed or removed while a virus scanner or an indexer reads it, as they do with a new one.
const [maxRetries, retryDelay] = [5, 100];

export async function move(from: string, to: string, tried = 1): Promise<void> {
  try {
    await rename(from, to);
  } catch (error) {
    const isHeld = /^E(?:PERM|ACCES|BUSY)$/.test((error as NodeJS.ErrnoException).code ?? "");
    if (process.platform !== "win32" || !isHeld) throw error;
    if (tried > maxRetries) throw new Error("another program has it open, or permission is denied");
    await setTimeout(tried * retryDelay);
    await move(from, to, tried + 1);
  }
}

/** For the leavings of work. One that cannot be removed is no reason to fail, or to hide why the work did. */
export function removeFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries, retryDelay });
  } catch {
    console.error(`${folder} could not be removed, and is no longer needed.`);
  }
}
