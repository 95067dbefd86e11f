// What the tests and the benchmark share: the tool to hold the browser against, and Chromium.

import { isInteger, parse } from "lossless-json";
import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const EXPLORER = new URL("../dist/explorer.html", import.meta.url);
export const TOOL = fileURLToPath(new URL("../../target/release/slidespace", import.meta.url));

/**
 * What the release build of the tool prints.
 * @param {string[]} args
 */
export function toolOutput(...args) {
  const { status, stdout, stderr, error } = spawnSync(TOOL, args, {
    encoding: "utf8",
    maxBuffer: 1e9,
  });
  // 1 and 3 are answers too: an unsolvable board, and a search that gave up.
  if (error || !stdout || status === 2) throw error ?? new Error(stderr);
  return stdout;
}

/**
 * The objects of its JSON, with a `bigint` for each count that a number cannot hold.
 * @param {string[]} args
 * @returns {any[]}
 */
export function toolJson(...args) {
  const exact = (/** @type {string} */ text) =>
    isInteger(text) && BigInt(text) >= 2n ** 53n ? BigInt(text) : Number(text);
  const lines = toolOutput(...args, "--format=json")
    .trimEnd()
    .split("\n");
  return lines.map((line) => parse(line, null, exact));
}

/** The one that `CHROMIUM` names, or else the one on the path. */
export function launchChromium() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
