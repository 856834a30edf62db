import { defineConfig } from "vitest/config";

// A project for each thing that tests need beyond Node, so that no test has to skip itself.
const projects = ["product", "archives", "browser", "install", "baselines", "trainer", "data"];

export default defineConfig({
  test: {
    maxWorkers: 2,
    reporters: ["default", ...(process.env.CI ? ["./test/support/forbid-skips.ts"] : [])],
    projects: projects.map((name) => ({
      test: { name, include: [`test/${name}/**/*.test.ts`], testTimeout: 300_000, hookTimeout: 600_000 },
    })),
  },
});
