// What the tests and the benchmark share: the browser, the built site and the program.

import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** A folder deep in the host shows that the site needs no fixed place. */
export const SITE = "http://localhost:4179/some/folder/";

export const serve = "vite preview --port 4179 --strictPort --base /some/folder/";

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
};

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const HEXCGT = process.env.HEXCGT ?? inRepository("target/release/hexcgt");
export const HEXCGT_VERIFY = process.env.HEXCGT_VERIFY ?? inRepository("target/debug/hexcgt-verify");

/** The standard output of the program, which may well find that a claim fails. */
export function hexcgt(...words) {
  const { stdout, stderr, status, error } = spawnSync(HEXCGT, words, { encoding: "utf8", maxBuffer: 1 << 28 });
  if (error || status === 2) throw error ?? new Error(stderr);
  return stdout;
}

/** The rows of `hexcgt check`, on one thread. */
export function check(file) {
  const lines = hexcgt("check", "--json", "--threads", "1", file).trim().split("\n");
  return lines.map((line) => JSON.parse(line)).filter((row) => row.verdict);
}

export const link = (work) => `${SITE}#${new URLSearchParams({ format: "1", ...work })}`;
