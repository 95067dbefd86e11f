import assert from "node:assert/strict";
import { test } from "node:test";
import { toolJson } from "../tools/harness.js";
import { button, expectFigure, figure, visit } from "./visit.js";

const boardField = (page) => page.getByLabel("Type or paste a board");
const tile = (page, number) => page.getByRole("button", { name: `Tile ${number},` });

async function setBoard(page, text) {
  await boardField(page).fill(text);
  await boardField(page).press("Enter");
}

async function expectAdviceOfTool(page, ...flags) {
  const board = await boardField(page).inputValue();
  const [key] = toolJson("solve", board, "--notation=number", "--best-moves", ...flags);
  await expectFigure(page, "distance", key.distance);
  await page.getByText(/^Best move/).waitFor();
  const marked = await page.locator(".tile.best").allTextContents();
  assert.deepEqual(marked.sort(), key.best_moves.map((run) => run.split("-").at(-1)).sort());
  return key.distance;
}

test("taps and keys slide tiles, and each board gets the tool's distance and best moves", async (t) => {
  const page = await visit(t, "board=867254301");
  assert.equal(await expectAdviceOfTool(page), 31);
  await tile(page, 6).click();
  assert.equal(await boardField(page).inputValue(), "8 0 7/2 6 4/3 5 1");
  await expectAdviceOfTool(page);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await boardField(page).inputValue(), "8 7 0/2 6 4/3 5 1");
  await expectAdviceOfTool(page);

  await page.reload();
  await page.getByText("3 moves made").waitFor();
  await page.keyboard.press("Backspace");
  await button(page, "Undo").click();
  assert.equal(await boardField(page).inputValue(), "8 6 7/2 5 4/3 0 1");
});

test("playback makes an optimal solution", async (t) => {
  const page = await visit(t, "board=413726058");
  await button(page, "Play the solution").click();
  await page.getByText("Solved").waitFor();
  await page.getByText("6 moves made").waitFor();
});

test("a shuffle has the chosen distance at every size", async (t) => {
  const page = await visit(t);
  for (const [size, distance] of [
    ["2x2", 5],
    ["3x4", 30],
    ["4x4", 25],
    ["5x5", 22],
  ]) {
    await page.getByLabel("Next distance").fill(String(distance + 1));
    await page.getByLabel("Size").selectOption(size);
    await expectFigure(page, "distance", distance + 1);
    assert.equal(await page.locator(".tile").count(), size[0] * size[2] - 1);
    await page.getByLabel("Next distance").fill(String(distance));
    await button(page, "Shuffle").click();
    await expectFigure(page, "distance", distance);
    assert.equal(await expectAdviceOfTool(page), distance);
  }
});

test("any goal and cost can be chosen, and Back undoes each choice", async (t) => {
  const page = await visit(t, "board=867254301");
  await page.getByLabel("Cost of a move").selectOption("multi-tile");
  await expectAdviceOfTool(page, "--cost=multi-tile");
  await page.getByRole("combobox", { name: "Goal" }).selectOption("another…");
  await page.getByLabel("Your goal").fill("1 2 3/4 ? ?/7 ? 0");
  await page.keyboard.press("Enter");
  await expectFigure(page, "distance", 17);
  await page.goBack();
  await page.goBack();
  await expectFigure(page, "distance", 31);
  assert.equal(await page.getByRole("combobox", { name: "Goal" }).inputValue(), "ordered");
});

test("a wrong or unsolvable board says why", async (t) => {
  const page = await visit(t);
  await setBoard(page, "1 2 3/4 5 6/7 7 0");
  assert.match(await page.getByRole("alert").textContent(), /7.*twice|twice.*7/);
  await setBoard(page, "2 8 3\n1 6 4\n7 _ 5");
  await page.getByText(/parity of inversions, and the board has 11/).waitFor();
  await button(page, "Use the goal spiral").press("Enter");
  await expectFigure(page, "distance", 5);
  // The button is gone, and the focus has stayed where it was.
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Where you stand");
});

test("a far board of 5x5 gets bounds, and a longer search that can be cancelled", async (t) => {
  const [{ board }] = toolJson("sample", "--size=5x5", "--count=1");
  const page = await visit(t, `board=${board}`);
  await figure(page, "distance").filter({ hasText: /\d–\d/ }).waitFor();
  await button(page, "Search for 30 s").click();
  await button(page, "Cancel").click();
  await button(page, "Start again").waitFor();
  await setBoard(page, "867254301");
  await expectFigure(page, "distance", 31);
});

test("a size that has no board at the distance is dealt all the same, and says so", async (t) => {
  const page = await visit(t);
  await page.getByLabel("Size").selectOption("2x2");
  await expectFigure(page, "distance", 3);
  await page.getByText(/2x2 has no boards at distance 12 .* 15 random moves/).waitFor();
  assert.equal(await page.getByLabel("Next distance").inputValue(), "");
});

test("the start and the moves outlast another cost and a visit to Watch, and a bad cost is not shown", async (t) => {
  const page = await visit(t, "board=867254301");
  await tile(page, 5).click();
  await page.getByLabel("Cost of a move").selectOption("tile");
  await page.getByRole("link", { name: "Watch" }).click();
  await page.getByText("8 6 7/2 0 4/3 5 1, goal").waitFor();
  await page.getByRole("link", { name: "Play" }).click();
  await page.getByText("A cost of 5 paid").waitFor();
  await page.getByLabel("Wrap around").selectOption("rows");
  await page.getByLabel("Cost of a move").selectOption("multi-tile");
  await page.getByRole("alert").waitFor();
  assert.equal(await page.getByLabel("Cost of a move").inputValue(), "tile");
});

test("keys that go on with a run make one move of it", async (t) => {
  const page = await visit(t, "board=123456078&cost=multi-tile");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.getByText("Solved").waitFor();
  await page.getByText("1 move made").waitFor();
});

test("the solution and the link can be copied, and a link can hide the answer", async (t) => {
  const page = await visit(t, "board=413726058", {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const copied = async (name) => {
    await button(page, name).click();
    await button(page, "Copied").waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  assert.equal(await copied("Copy the moves"), toolJson("solve", "413726058")[0].moves);
  await page.getByLabel("Show the answer").uncheck();
  const homework = await visit(t, (await copied("Copy link")).split("#")[1]);
  await homework.getByText("No move made yet").waitFor();
  assert.equal(await homework.locator("[data-figure], .best, .primary").count(), 0);
});

test("a variant can be played, and a tile between two blanks asks which", async (t) => {
  const page = await visit(t, "board=1 1 2/0 3 0&goal=1 1 2/3 0 0");
  await expectFigure(page, "distance", 1);
  await tile(page, 3).click();
  await button(page, "Slide it to row 2, column 1").click();
  await page.getByText("Solved").waitFor();
  const wrapped = await visit(t, "board=123456870&wrap=both");
  await expectFigure(wrapped, "distance", 3);
  await button(wrapped, "Play the solution").click();
  await wrapped.getByText("Solved").waitFor();
});

test("on a phone the form and its errors are in sight, the board is centred, and no message has a flag", async (t) => {
  const page = await visit(t, "", { viewport: { width: 360, height: 640 }, isMobile: true });
  const board = await page.locator(".board").boundingBox();
  assert.ok(Math.abs(board.x + board.width / 2 - 180) <= 1);
  assert.ok((await button(page, "Set").boundingBox()).y < 300);
  for (const text of ["1 2 3/4 5 6/7 7 0", "123456780 123456708", "1 2 3 4 5 0"]) {
    await setBoard(page, text);
    const alert = page.getByRole("alert");
    const { y, height } = await alert.boundingBox();
    assert.ok(y >= 0 && y + height <= 640);
    assert.doesNotMatch(await alert.textContent(), /--|the tool|a setting/);
  }
});

test("a goal or a cost in pasted text, or in a link's board, is taken as the tool takes it", async (t) => {
  const page = await visit(t, "board=867254301&cost=multi-tile");
  for (const text of [
    '{"board": "724506831", "goal": "012345678", "cost_model": "tile"}',
    '{"board": "283164705", "goal": "spiral", "cost": "unit"}',
    "Start: 724506831\nGoal: 012345678",
  ]) {
    const [{ distance }] = toolJson("solve", text);
    await setBoard(page, text);
    await expectFigure(page, "distance", distance);
    await expectFigure(await visit(t, `board=${encodeURIComponent(text)}`), "distance", distance);
  }
  await expectFigure(page, "distance", 26);
});

test("each hint that is followed on a large board shortens the way that is left", async (t) => {
  const [{ board }] = toolJson("sample", "--size=6x6", "--seed=3", "-n1");
  const page = await visit(t, `board=${encodeURIComponent(board)}`);
  let left = Infinity;
  for (let moves = 0; moves < 8; moves++) {
    await page.getByRole("button", { name: /^Search for/ }).waitFor();
    const shown = Number((await figure(page, "distance").textContent()).split("–")[1]);
    assert.ok(shown < left, `${shown} after ${left}`);
    left = shown;
    await page.locator(".tile.best").click();
    await page.getByText(new RegExp(`^${moves + 1} moves? made`)).waitFor();
  }
});
