// Plays all four scenes of the built page in headless Chromium, and leaves screenshots in
// target/screenshots. CHROMIUM names the browser if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";

const inTarget = (path) => fileURLToPath(new URL(`../target/${path}`, import.meta.url));
const server = createServer(sirv(inTarget("site"))).listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
  args: ["--enable-unsafe-swiftshader"],
});
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
const errors = [];
page.on("pageerror", (error) => errors.push(error));
page.on("console", (message) => message.type() === "error" && errors.push(message.text()));

// The middle of the drawing area, and the distance between cells on the two small boards.
const [X, Y] = [775, 402];
const [TOWER_CELL, CAT_CELL] = [60, 82];

const status = page.locator("#status");
const expectStatus = (pattern) => status.filter({ hasText: pattern }).waitFor({ state: "attached" });
const frames = () =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function drag(from, to = from, button = "left") {
  const { mouse } = page;
  const steps = [() => mouse.move(...from), () => mouse.down({ button }), () => mouse.move(...to)];
  for (const step of [...steps, () => mouse.up({ button })]) {
    await step();
    await frames();
  }
}
const click = (place, button) => drag(place, place, button);

async function openScene(key, pattern) {
  await page.mouse.move(5, 795);
  await page.keyboard.press(key);
  await expectStatus(pattern);
}

/** Saves a screenshot, and checks that over 300 pixels of the drawing area have this colour. */
async function expectDrawn(name, colour) {
  const png = await page.screenshot({ path: inTarget(`screenshots/${name}.png`) });
  const count = await page.evaluate(async ([bytes, colour]) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${bytes}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(280, 60, 1000, 680);
    return data.filter((_, at) => at % 4 === 0 && colour.every((part, i) => data[at + i] === part)).length;
  }, [png.toString("base64"), colour]);
  assert(count > 300, `${name} has ${count} pixels of rgb(${colour})`);
}

async function sandbox() {
  await expectStatus(/A\*: \d+ steps, cost/);
  await expectDrawn("sandbox", [224, 36, 94]);
  await drag([X, 60], [X, 745]);
  await expectStatus(/cannot be reached/);
}

async function towerDefence() {
  const cell = (x, y) => [X + (x - 5) * TOWER_CELL, Y + (y - 5) * TOWER_CELL];
  await openScene("2", /Point at a cell/);
  await click(cell(1, 0));
  await expectStatus(/remove the wall at \(1, 0\)/);
  await click(cell(0, 1));
  await expectStatus(/Refused: \(0, 0\) would be cut off/);
  await expectDrawn("tower-defence", [132, 82, 220]);
  await click(cell(5, 5), "right");
  await expectStatus(/Refused: the last destination/);
}

async function cat() {
  await openScene("3", /Move 1: the cat is at \(4, 4\)/);
  await expectDrawn("cat", [244, 146, 52]);
  // The blocks are random, and a click on one is no move.
  for (const column of [-4, 4, -3, 3, -2, 2, -1, 1]) {
    await click([X + (column + 0.25) * CAT_CELL, Y]);
    if (!(await status.textContent()).startsWith("Move 1:")) break;
  }
  await expectStatus(/Move 2: /);
  await openScene("r", /Move 1: /);
}

async function crowd() {
  await openScene("4", /100,000 units head for/);
  const before = (await status.textContent()).match(/\(.*?\)/)[0];
  await click([X - 300, Y], "right");
  await status.filter({ hasNotText: before }).waitFor({ state: "attached" });
  await expectDrawn("crowd", [52, 64, 92]);
}

try {
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  for (const scene of [sandbox, towerDefence, cat, crowd]) {
    await scene();
    assert.deepEqual(errors, []);
    console.log(`ok ${scene.name}`);
  }
} catch (error) {
  console.error("The page says:", await page.locator("p").allTextContents(), errors);
  throw error;
} finally {
  await browser.close();
  server.close();
}
