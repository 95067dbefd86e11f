// The explorer in Firefox and in WebKit, through WebDriver. Screenshots are left in target/pages.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { By, Key, until, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { EXPLORER, toolJson } from "../tools/harness.js";

const PATIENCE_MS = 60_000;
const ENGINES = {
  firefox: {
    command: ["geckodriver"],
    capabilities: { "moz:firefoxOptions": { args: ["-headless"] } },
  },
  webkit: {
    command: ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24", "WebKitWebDriver"],
    capabilities: {},
  },
};

/** A browser, and the address of the explorer on a server of the test's own. */
async function launch(t, { command: [program, ...args], capabilities }) {
  const port = await findFreePort("127.0.0.1");
  const service = spawn(program, [...args, `--port=${port}`], { stdio: "ignore", detached: true });
  const server = createServer((_, response) =>
    response.setHeader("Content-Type", "text/html").end(readFileSync(EXPLORER)),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const client = waitForServer(`http://127.0.0.1:${port}`, PATIENCE_MS).then(
    () => new HttpClient(`http://127.0.0.1:${port}`),
  );
  const driver = WebDriver.createSession(
    new Executor(client),
    new Map(Object.entries(capabilities)),
  );
  t.after(async () => {
    await driver.quit().finally(() => {
      process.kill(-service.pid);
      server.close().closeAllConnections();
    });
  });
  await driver.manage().window().setRect({ width: 1280, height: 800 });
  return { driver, url: `http://127.0.0.1:${server.address().port}/` };
}

for (const [name, engine] of Object.entries(ENGINES)) {
  test(`each view works in ${name}`, async (t) => {
    const { driver, url } = await launch(t, engine);
    const find = (locator) => driver.wait(until.elementLocated(locator), PATIENCE_MS);
    const figure = (name, text) =>
      find(By.xpath(`//*[@data-figure="${name}"][starts-with(., "${text}")]`));
    const click = (text) => find(By.xpath(`(//a|//button)[starts-with(., "${text}")]`)).click();
    const press = (...keys) =>
      driver
        .actions()
        .sendKeys(...keys)
        .perform();
    const shoot = async (view) => {
      const path = new URL(`../../target/pages/explorer-${view}-${name}.png`, import.meta.url);
      writeFileSync(path, await driver.takeScreenshot(), "base64");
      assert.ok(await driver.executeScript("return document.body.scrollWidth <= innerWidth"), view);
    };

    await driver.get(`${url}#board=152436078`);
    await figure("distance", "8");
    await shoot("play");
    // These are more changes of the address than WebKit takes in that time.
    await press(...Array(70).fill([Key.ARROW_LEFT, Key.ARROW_RIGHT]).flat(), Key.ARROW_LEFT);
    await driver.wait(until.urlMatches(/played=(7,){140}7&/), 2000);

    await click("Watch");
    await figure("step", "1 /");
    await press(Key.PAGE_DOWN, Key.ARROW_RIGHT, Key.PAGE_DOWN);
    await figure("expanded", "4");
    await find(By.css(".spot .current"));
    await shoot("watch");
    await click("End");
    await figure("moves", toolJson("search", "152436708", "-sastar")[0].moves);

    await click("Practise");
    await find(By.css(".spot button.node")).click();
    await figure("prompt", "Right");

    await driver.get(`${url}compare#view=compare&board=1234/5670`);
    await click("Run from");
    const report = await find(By.css(".report"));
    const text = await driver.executeScript("return arguments[0].shadowRoot.textContent", report);
    assert.match(text, /All 20,160 states/);
    await shoot("compare");
  });
}
