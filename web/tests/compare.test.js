import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { toolJson, toolOutput } from "../tools/harness.js";
import { button, expectFigure, visit } from "./visit.js";

const run = (page) => page.getByRole("button", { name: /^Run from/ }).click();
const command = (page) => page.locator(".command > code").textContent();

async function downloaded(page, label) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, `Download ${label}`).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}

test("menus make the searches, and the results are those of the command that is shown", async (t) => {
  const page = await visit(t, "view=compare&board=1234/5670");
  await button(page, "Remove search 2").click();
  await button(page, "Add a search").click();
  await page.getByLabel("Algorithm of search 3").selectOption("greedy");
  const second = page.getByRole("group", { name: "search 2" });
  await second.getByText("Conventions").click();
  await second.getByLabel("Heuristic").selectOption("linear-conflict");
  await second.getByLabel("Weight").fill("1.5");
  await run(page);

  const shown = await command(page);
  assert.equal(
    shown,
    "slidespace compare --size 2x4 --goal ordered -s bfs -s astar:h=linear-conflict,weight=1.5 -s greedy",
  );
  const args = shown.split(" ").slice(1);
  const folder = mkdtempSync(join(tmpdir(), "slidespace-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "report.html");
  assert.equal(
    await downloaded(page, "JSON"),
    toolOutput(...args, "--format=json", "--report", path),
  );
  assert.equal(await downloaded(page, "CSV"), toolOutput(...args, "--format=csv"));
  const report = readFileSync(path, "utf8");
  assert.equal(await downloaded(page, "the report"), report);

  const [onPage, inReport] = await page.evaluate((report) => {
    const parts = (root) =>
      [...root.querySelectorAll("table, figure > svg")].map((part) => part.outerHTML);
    return [
      document.querySelector(".report").shadowRoot,
      new DOMParser().parseFromString(report, "text/html"),
    ].map(parts);
  }, report);
  assert.ok(onPage.length > 10);
  assert.deepEqual(onPage, inReport);
});

test("a notable start opens in Watch, and Back and reload bring the results again", async (t) => {
  const searches = ["bfs", "dfs", "astar", "greedy"];
  const page = await visit(t, `view=compare&board=1234/5670&s=${searches.join("&s=")}`);
  await run(page);
  const { worst } = toolJson("compare", "--size=2x4", "-sgreedy")[0].searches[0];
  await page
    .locator(".report .starts")
    .nth(3)
    .getByRole("link", { name: worst.board })
    .first()
    .click();
  await button(page, "End").click();
  const replay = page.getByRole("region", { name: "greedy" });
  await expectFigure(replay, "expanded", worst.expanded);
  await replay.getByText("and 0% more").waitFor();
  assert.deepEqual(new URLSearchParams(page.url()).getAll("s"), searches);

  await page.goBack();
  await page.getByText("All 20,160 states").waitFor();
  await page.reload();
  await page.getByText("All 20,160 states").waitFor();
});

test("a long comparison shows its progress, and can be cancelled", async (t) => {
  // It takes about 25 s. A busy machine would estimate a longer one at over ten minutes, and refuse it.
  const page = await visit(t, "view=compare&s=astar:h=row-column&run=1");
  await page.waitForFunction(
    () => document.querySelector("progress")?.value > 0 || document.querySelector("[role=alert]"),
  );
  assert.deepEqual(await page.getByRole("alert").allTextContents(), []);
  await button(page, "Cancel").click();
  assert.doesNotMatch(page.url(), /run=/);
  await page.getByLabel("Random starts").fill("50");
  await run(page);
  await page.getByText("A uniform sample of 50 states").waitFor({ timeout: 15_000 });
});

test("a comparison that is too large is refused with its command", async (t) => {
  const page = await visit(t, "view=compare&board=1 2 3 4/5 6 7 8/9 10 11 0&s=astar&run=1");
  await page.getByRole("alert").getByText("too large for a tab").waitFor();
  assert.match(await command(page), /^slidespace compare --size 3x4 .* -s astar/);
});

test("a value that is refused leaves its field, and a click on Run takes the next", async (t) => {
  const page = await visit(t, "view=compare&board=123/405&s=astar");
  await page.getByText("Conventions").click();
  const weight = page.getByLabel("Weight");
  await weight.fill("1,5");
  await weight.press("Tab");
  await page.getByRole("alert").getByText("Weight takes no comma").waitFor();
  assert.equal(await weight.inputValue(), "1");
  await weight.fill("3");
  await run(page);
  assert.match(await command(page), / -s astar:weight=3$/);
});

test("on a phone, Run shows that it is running, and then the results", async (t) => {
  const page = await visit(t, "view=compare", {
    viewport: { width: 360, height: 640 },
    isMobile: true,
  });
  await run(page);
  for (const news of [button(page, "Cancel"), page.getByRole("heading", { name: "Results" })]) {
    const { y, height } = await news.boundingBox();
    assert.ok(y >= 0 && y + height <= 640);
  }
});
