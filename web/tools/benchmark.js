// Times the explorer in Chromium, for the benchmark's part `browser`. Each line is a job, its
// seconds, and a peer's name and seconds.

import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { EXPLORER, launchChromium, toolJson, toolOutput } from "./harness.js";

const FRAME_SECONDS = 1 / 60;
const RUNS = 5;
const HINTS = 200;
const BOARDS = 41;

const browser = await launchChromium();

/**
 * @param {string} job
 * @param {number} seconds
 * @param {string | null} peer
 * @param {number | null} itsSeconds
 */
function row(job, seconds, peer = null, itsSeconds = null) {
  console.log(JSON.stringify([job, seconds, peer, itsSeconds]));
}

/**
 * The value at this share of the way from the least to the greatest.
 * @param {number[]} values
 * @param {number} share
 */
function quantile(values, share) {
  return (
    values.toSorted((left, right) => left - right)[Math.round(share * (values.length - 1))] ?? NaN
  );
}

/**
 * The tool on one thread, from an empty cache.
 * @param {string[]} args
 */
function timeTool(...args) {
  const cache = mkdtempSync(join(tmpdir(), "slidespace-"));
  process.env.SLIDESPACE_CACHE = cache;
  const began = performance.now();
  toolOutput(...args, "--threads=1");
  const seconds = (performance.now() - began) / 1000;
  rmSync(cache, { recursive: true });
  return seconds;
}

/**
 * From the moment that a new tab is sent to the address, until its text has a match.
 * @param {string} fragment
 * @param {RegExp} awaited
 */
async function timeVisit(fragment, awaited) {
  const page = await browser.newPage();
  await page.addInitScript((source) => {
    const shown = new Promise((resolve) => {
      const check = () => {
        const text = document.querySelector("main")?.textContent ?? "";
        if (new RegExp(source).test(text)) resolve(performance.now() / 1000);
      };
      new MutationObserver(check).observe(document, {
        subtree: true,
        childList: true,
        characterData: true,
      });
    });
    Object.assign(window, { shown });
  }, awaited.source);
  await page.goto(`${EXPLORER.href}#${fragment}`);
  const seconds = Number(await page.evaluate("shown"));
  await page.close();
  return seconds;
}

/** From a key's press until the page has the best moves of a board that it has not seen. */
async function timeHints() {
  const page = await browser.newPage();
  await page.goto(`${EXPLORER.href}#board=867254301`);
  await page.getByText(/^Best move/).waitFor();
  const times = await page.evaluate(async (count) => {
    const main = document.querySelector("main") ?? document.body;
    const times = [];
    for (let move = 1; move <= count; move++) {
      // Far enough apart that the browser takes every change of the address.
      await new Promise((resolve) => setTimeout(resolve, 60));
      const awaited = new RegExp(`Best move: [^.]*\\.${move} moves? made`);
      const began = performance.now();
      await new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (awaited.test(main.textContent)) resolve(observer.disconnect());
        });
        observer.observe(main, { subtree: true, childList: true, characterData: true });
        // The blank goes round the rim, which gives 56 different boards.
        const key = `Arrow${["Right", "Down", "Down", "Left", "Left", "Up", "Up", "Right"][(move - 1) % 8]}`;
        dispatchEvent(new KeyboardEvent("keydown", { key }));
      });
      times.push((performance.now() - began) / 1000);
    }
    return times;
  }, HINTS);
  await page.close();
  return times;
}

const megabytes = (statSync(EXPLORER).size / 1e6).toFixed(2);
const openings = [];
for (let run = 0; run < RUNS; run++) openings.push(await timeVisit("", /Best move/));
row(`opening the page of ${megabytes} MB, to its first hint`, quantile(openings, 0.5));

const hints = await timeHints();
row(
  `a move on 3x3 to its hint, median of ${HINTS}`,
  quantile(hints, 0.5),
  "a frame",
  FRAME_SECONDS,
);
row("the slowest of those", quantile(hints, 1), "a frame", FRAME_SECONDS);

const comparisons = [];
const toolComparisons = [];
for (let run = 0; run < RUNS; run++) {
  comparisons.push(await timeVisit("view=compare&run=1", /Download/));
  toolComparisons.push(timeTool("compare"));
}
row(
  "opening a link to the default comparison",
  quantile(comparisons, 0.5),
  "the tool, 1 thread",
  quantile(toolComparisons, 0.5),
);

const proofs = [];
const toolProofs = [];
for (const { board } of toolJson("sample", "--size=4x4", `--count=${BOARDS}`, "--no-answers")) {
  proofs.push(await timeVisit(`board=${board}`, /(One b|B)est move:/));
  toolProofs.push(timeTool("solve", board, "--best-moves"));
}
for (const { name, share } of [
  { name: "median", share: 0.5 },
  { name: "slowest", share: 1 },
]) {
  const job = `opening a link to a random 4x4, to its proof: ${name} of ${BOARDS}`;
  row(job, quantile(proofs, share), "the tool, 1 thread", quantile(toolProofs, share));
}

await browser.close();
