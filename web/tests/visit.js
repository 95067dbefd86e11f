// Opens the explorer, and holds each visit to what must always be true of it.

import axe from "axe-core";
import assert from "node:assert/strict";
import { after } from "node:test";
import { EXPLORER, launchChromium } from "../tools/harness.js";

const browser = await launchChromium();
after(() => browser.close());

/**
 * The page at this fragment. The test fails if it asks for anything, or writes to the console.
 * `options` are those of Playwright's context, and `url` where the page is.
 */
export async function visit(t, fragment = "", { url = EXPLORER.href, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  const heard = [];
  context.on("request", (request) => {
    if (request.url() !== url && !request.url().startsWith("blob:")) heard.push(request.url());
  });
  page.on("console", (message) => heard.push(message.text()));
  page.on("pageerror", (error) => heard.push(error.message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(heard, []);
  });
  await page.goto(`${url}#${fragment}`);
  await page.getByRole("navigation").waitFor();
  return page;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const figure = (scope, name) => scope.locator(`[data-figure="${name}"]`);

/** Waits until the figure of this name is the number. */
export async function expectFigure(scope, name, number) {
  const shown = new RegExp(`^${number.toLocaleString("en-US")}$`);
  await figure(scope, name).filter({ hasText: shown }).waitFor();
}

/** What axe finds against WCAG and its own advice, and whether the page is wider than the screen. */
export async function faultsOf(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await window.axe.run({ preload: false });
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`),
    );
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? [...faults, "the page is too wide"] : faults;
  });
}
