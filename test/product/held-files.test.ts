import { readdirSync, readFileSync } from "node:fs";
import { rename } from "node:fs/promises";
import { dirname } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { writeAtomically } from "../../src/node/files/atomic.js";
import { scratch } from "../support/command.js";

vi.mock("node:fs/promises", { spy: true });
vi.mock("node:timers/promises", () => ({ setTimeout: async () => {} }));

const file = scratch();

it("on Windows, waits for a file that another program holds, and keeps the old one if it never lets go", async () => {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
  const [path, held] = [file("list.csv", "first"), Object.assign(new Error("EPERM"), { code: "EPERM" })];
  rename.mockRejectedValueOnce(held).mockRejectedValueOnce(held);
  await writeAtomically(path, "second");
  rename.mockRejectedValue(held);
  await expect(writeAtomically(path, "third")).rejects.toThrow("another program has it open");
  expect([readFileSync(path, "utf8"), readdirSync(dirname(path))]).toEqual(["second", ["list.csv"]]);
});
