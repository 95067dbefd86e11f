import assert from "node:assert/strict";
import { test } from "node:test";
import { toolJson } from "../tools/harness.js";
import { button, expectFigure, figure, visit } from "./visit.js";

const BOARD = "1 5 2/4 3 6/0 7 8";
const boardsIn = (scope) =>
  scope.locator(".small-board").evaluateAll((all) => all.map((board) => board.ariaLabel));

test("each step has the tool's node, costs, children and lists, forwards and backwards", async (t) => {
  const searches = ["bfs", "astar:h=misplaced"];
  const page = await visit(t, `view=watch&board=${BOARD}&s=${searches.join("&s=")}`);
  const runs = toolJson("search", BOARD, "--trace", ...searches.map((spec) => `-s${spec}`));

  for (const [press, number] of [
    ["Step", 2],
    ["Step", 3],
    ["Step", 4],
    ["Back", 3],
    ["Start", 1],
  ]) {
    await button(page, press).click();
    for (const { label, trace } of runs) {
      const replay = page.getByRole("region", { name: label });
      const made = trace.slice(0, number);
      const step = made.at(-1);
      const children = made.flatMap((step) => step.children);
      await expectFigure(replay, "expanded", number);
      await expectFigure(replay, "generated", children.length);
      await expectFigure(replay, "on OPEN", step.open_count);
      const tree = replay.getByRole("group", { name: `tree so far: ${children.length + 1} nodes` });
      for (const node of [step, ...step.children]) {
        const card = tree.locator(`.spot [data-node="${node.node}"]`);
        assert.deepEqual(await boardsIn(card), [node.board]);
        assert.match(await card.textContent(), new RegExp(`g=${node.g} h=${node.h}f=${node.f}`));
      }
      const open = step.open.map((node) => children.find((child) => child.node === node).board);
      assert.deepEqual(await boardsIn(replay.locator("[data-list=OPEN]")), open);
      assert.deepEqual(
        await boardsIn(replay.locator("[data-list=CLOSED]")),
        made.map(({ board }) => board).reverse(),
      );
    }
  }
});

test("on a projector the node that is taken and its children are in sight, and can be read", async (t) => {
  const page = await visit(t, `view=watch&board=${BOARD}&step=9`, {
    viewport: { width: 1280, height: 720 },
  });
  await page.locator(".spot .current").nth(2).waitFor();
  for (const run of toolJson("search", BOARD, "--trace")) {
    const step = run.trace[8];
    const replay = page.getByRole("region", { name: run.label });
    const frame = await replay.locator(".tree").boundingBox();
    for (const { node } of [step, ...step.children]) {
      const card = replay.locator(`.spot [data-node="${node}"]`);
      const { x, y, width, height } = await card.boundingBox();
      assert.ok(x >= frame.x && x + width <= frame.x + frame.width, run.label);
      assert.ok(y >= frame.y && y + height <= Math.min(720, frame.y + frame.height), run.label);
      assert.ok((await card.locator("b").boundingBox()).height >= 17, run.label);
    }
  }
});

test("keys and a clicker step, the address has the step, and the tree zooms and pans", async (t) => {
  const page = await visit(t, `view=watch&board=${BOARD}&s=bfs&step=40`);
  await expectFigure(page, "expanded", 40);
  for (const key of ["ArrowRight", "PageDown", "PageDown", "PageUp"])
    await page.keyboard.press(key);
  await page.waitForURL(/step=42/);
  await page.reload();
  await expectFigure(page, "expanded", 42);
  const current = page.locator(".spot .current");
  const before = await current.boundingBox();
  await button(page, "Zoom out").click();
  assert.ok((await current.boundingBox()).width < 0.8 * before.width);
  await page.mouse.move(before.x, before.y);
  const { x } = await current.boundingBox();
  await page.mouse.down();
  await page.mouse.move(before.x + 100, before.y, { steps: 4 });
  await page.mouse.up();
  assert.equal(Math.round((await current.boundingBox()).x - x), 100);

  const open = page.locator("[data-list=OPEN]");
  await button(open, "Show all").click();
  const { trace } = toolJson("search", BOARD, "--trace", "-sbfs")[0];
  assert.equal(await open.locator(".node").count(), trace[41].open_count);
});

test("the last step that is drawn has its own counters, and the end has the run's and its moves", async (t) => {
  const page = await visit(t, "view=watch&board=867254301&s=bfs&s=nonsense&step=1000");
  await expectFigure(page, "expanded", 1000);
  await page.getByRole("alert").getByText("unknown search").waitFor();
  await button(page, "Step").click();
  const [run] = toolJson("search", "867254301", "-sbfs");
  await expectFigure(page, "expanded", run.expanded);
  assert.equal(await figure(page, "moves").textContent(), run.moves);
});

test("a student may pick any node that ties, and is told why another is wrong", async (t) => {
  const page = await visit(t, "view=watch&board=1 2 3/7 4 6/5 0 8&s=astar:h=misplaced");
  await button(page, "Practise").click();
  const open = page.locator("[data-list=OPEN] button.node");
  const prompt = figure(page, "prompt");
  let ties = 0;
  for (let step = 1; !/ends here/.test(await prompt.textContent()); step++) {
    const fs = (await open.locator("b").allTextContents()).map((text) => Number(text.slice(2)));
    const [least, most] = [Math.min(...fs), Math.max(...fs)];
    if (most > least) {
      await open.nth(fs.indexOf(most)).click();
      assert.match(
        await prompt.textContent(),
        new RegExp(`^Not n.* f = ${most}, but .* f = ${least}`),
      );
    }
    ties += Number(fs.indexOf(least) !== fs.lastIndexOf(least));
    // The search itself would take the newest.
    const picked = open.nth(fs.indexOf(least));
    const node = await picked.getAttribute("data-node");
    await picked.click();
    await prompt.getByText(new RegExp(`^Right: n${node}\\b`)).waitFor();
    assert.ok(step < 30);
  }
  assert.ok(ties > 0);
  await page.reload();
  await prompt.getByText("ends here").waitFor();
});

test("pancakes and a graph can be watched and compared", async (t) => {
  for (const [kind, ending, findings] of [
    ["pancakes", "Solved in 4 moves", "All 24 states"],
    ["graph", "Solved in 4 moves at a cost of 10", "All 7 states"],
  ]) {
    const page = await visit(t);
    await page.getByLabel(/^Puzzle/).selectOption(kind);
    await page.getByRole("link", { name: "watch searches" }).click();
    await button(page, "End").click();
    await page.getByText(ending).first().waitFor();
    await figure(page, "fewer").nth(2).waitFor();
    await page.getByRole("link", { name: "Compare" }).click();
    await page.getByRole("button", { name: /^Run from/ }).click();
    await page.getByText(findings).waitFor();
  }
});

test("another algorithm keeps the heuristic, and a menu says what its value means", async (t) => {
  const page = await visit(t, "view=compare&s=astar:h=misplaced,prune=improve-closed");
  await page.getByText("Conventions").click();
  await page.getByText("unless it was expanded").waitFor();
  await page.getByLabel("Algorithm of search 1").selectOption("greedy");
  await page.waitForURL(/s=greedy:h=misplaced$/);
});

test("the end has each search's gap and its place among all starts", async (t) => {
  const page = await visit(t, `view=watch&board=${BOARD}`);
  await button(page, "End").click();
  for (const run of toolJson("search", BOARD)) {
    const replay = page.getByRole("region", { name: run.label });
    await expectFigure(replay, "expanded", run.expanded);
    await replay.getByText(`Gap ${run.gap.toLocaleString("en-US")}:`).waitFor();
    await figure(replay, "fewer").waitFor();
  }
  // BFS takes each state once, so the starts that need fewer nodes are about as many as its nodes.
  const caption = await page
    .getByRole("region", { name: "bfs" })
    .locator("figcaption")
    .textContent();
  assert.match(
    caption,
    /Of all 181,440 starts, 0\.1\d% take fewer .* median is 92,886\. Of the 116 at this distance/,
  );
});

test("every algorithm plays to its end", async (t) => {
  const page = await visit(t, "view=watch&board=412/053&s=bfs");
  await page.getByText("Searches", { exact: true }).click();
  const menu = page.getByLabel("Algorithm of search 1");
  const names = await menu
    .locator("optgroup")
    .first()
    .locator("option")
    .evaluateAll((all) => all.map(({ value }) => value));
  assert.equal(names.length, 26);
  for (const name of names) {
    await menu.selectOption(name);
    const replay = page.getByRole("region", { name, exact: true });
    await replay.waitFor();
    await page.getByLabel("Speed").selectOption("100");
    if (name === "dfs") await button(page, "Play").click();
    else await page.getByLabel("Step number").press("End");
    await replay.getByText("Of all 360 starts").waitFor();
  }
});
