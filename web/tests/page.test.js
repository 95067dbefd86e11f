// What holds for the explorer as a whole. Screenshots of each view are left in target/pages.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { EXPLORER } from "../tools/harness.js";
import { button, expectFigure, faultsOf, figure, visit } from "./visit.js";

const SCREENS = {
  laptop: { viewport: { width: 1280, height: 720 } },
  phone: { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true },
};

test("it is under 2.6 MB", () => {
  assert.ok(readFileSync(EXPLORER).length < 2.6e6);
});

for (const [screen, device] of Object.entries(SCREENS)) {
  for (const colorScheme of ["light", "dark"]) {
    test(`each view fits a ${screen} in ${colorScheme}, and has no fault of access`, async (t) => {
      const page = await visit(t, "board=1 6 2 3/5 0 7 4", {
        ...device,
        colorScheme,
        reducedMotion: "reduce",
      });
      const check = async (name) => {
        const path = new URL(
          `../../target/pages/explorer-${name}-${screen}-${colorScheme}.png`,
          import.meta.url,
        );
        await page.screenshot({ path: fileURLToPath(path), fullPage: true });
        assert.deepEqual(await faultsOf(page), [], name);
      };
      await page.getByText(/^Best move/).waitFor();
      await check("play");
      await page.getByRole("link", { name: "Watch" }).click();
      for (let step = 0; step < 3; step++) await button(page, "Step").click();
      await check("watch");
      await button(page, "End").click();
      await figure(page, "fewer").nth(2).waitFor();
      await check("end");
      await page.getByRole("link", { name: "Compare" }).click();
      await page.getByText("Conventions").last().click();
      await page.getByRole("button", { name: /^Run from/ }).click();
      await page.getByText("Findings").waitFor();
      await check("compare");
    });
  }
}

test("the keyboard alone reaches a tile and another view", async (t) => {
  const page = await visit(t, "board=123456708");
  const tabTo = async (key, name) => {
    const focused = () =>
      page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    for (let presses = 0; !name.test(await focused()); presses++) {
      assert.ok(presses < 20, `${name} was not reached`);
      await page.keyboard.press(key);
    }
    await page.keyboard.press("Enter");
  };
  await expectFigure(page, "distance", 1);
  await tabTo("Tab", /^Tile 8, row 3, column 3, a best move$/);
  await page.getByRole("status").getByText("Solved").waitFor();
  await tabTo("Shift+Tab", /^Watch$/);
  await button(page, "Step").waitFor();
  await tabTo("Tab", /^Step$/);
  await page
    .getByRole("status")
    .getByText(/^Step 2\. bfs takes 1 2 3/)
    .waitFor();
});

test("text from the address stays text, and a fault in it is named", async (t) => {
  const markup = "<img src=x><b id=made>";
  const text = encodeURIComponent(markup);
  const cases = [
    [`board=${text}`, "This link has a fault"],
    [`goal=${text}`, markup],
    [`cost=${text}`, markup],
    [`played=${text}`, "move 1 is no tile that can slide"],
    [`view=${text}&board=%E0%A4%A`, "This link has a fault"],
    [`view=watch&s=${text}`, "unknown search"],
    [`view=watch&s=bfs:name=${text}&board=1203`, `Of all 12 starts`],
    [`view=compare&run=1&sample=${text}`, markup],
    [`view=compare&run=1&s=bfs:name=${text}&board=1203`, `(${markup}) solves every start`],
  ];
  for (const [fragment, expected] of cases) {
    const page = await visit(t, fragment);
    if (expected.startsWith("Of all")) await button(page, "End").click();
    await page.getByText(expected).filter({ visible: true }).first().waitFor();
    assert.equal(await page.locator("img, #made").count(), 0, fragment);
    await page.close();
  }
});

test("it works from a static host, and after the network has gone", async (t) => {
  const server = createServer((_, response) =>
    response.setHeader("Content-Type", "text/html").end(readFileSync(EXPLORER)),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const page = await visit(t, "board=867254301", {
    url: `http://127.0.0.1:${server.address().port}/course/puzzle.html`,
  });
  server.close();
  server.closeAllConnections();
  await expectFigure(page, "distance", 31);
  await page.getByRole("link", { name: "Watch" }).click();
  await button(page, "Step").waitFor();
});
