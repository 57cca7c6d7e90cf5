// Times the built site in Chromium, and its searches beside the program's on one thread.
// Usage: npm run bench -- [SCRIPT.cgt ...]

import { chromium } from "@playwright/test";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { preview } from "vite";
import { SITE, check, launchOptions, link } from "./tests/setup.js";

const VISITS = 5;

const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

function spread(name, times) {
  times.sort((one, other) => one - other);
  row(name, ...[times[times.length >> 1], times.at(-1)].map((time) => `${time.toFixed(0)} ms`));
}

/** Runs in the page, and gives the time at which the first question is answered on a board other than `before`. */
function answered(before) {
  const isDone = () =>
    document.querySelector(".sketch svg")?.dataset.board !== before && document.querySelector("[data-question] .words");
  return new Promise((resolve) => {
    const look = () => isDone() && resolve(performance.now());
    new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
  });
}

async function firstAnswer(browser) {
  const page = await browser.newPage();
  await page.addInitScript(`window.first = (${answered})()`);
  await page.goto(SITE);
  const time = await page.evaluate(() => window.first);
  await page.close();
  return time;
}

/** Places a blue stone on each empty cell in turn, and takes it away again. */
async function clicks(browser, template) {
  const [page, times] = [await browser.newPage(), []];
  await page.goto(SITE);
  await page.getByRole("button", { name: template, exact: true }).click();
  await page.getByRole("button", { name: "Blue", exact: true }).click();
  await page.waitForTimeout(1000);
  await page.evaluate(() => addEventListener("pointerdown", ({ timeStamp }) => (window.pressed = timeStamp)));
  const cells = await page
    .locator('[data-cell][aria-label*="empty"]')
    .evaluateAll((all) => all.map((cell) => cell.dataset.cell));
  for (const cell of cells.flatMap((cell) => [cell, cell])) {
    await page.evaluate(`void (window.next = (${answered})(document.querySelector(".sketch svg").dataset.board))`);
    await page.locator(`[data-cell="${cell}"]`).click();
    times.push(await page.evaluate(async () => (await window.next) - window.pressed));
  }
  await page.close();
  return times;
}

async function run(browser, file) {
  const page = await browser.newPage();
  await page.goto(link({ view: "script", script: readFileSync(file, "utf8") }));
  const button = page.getByRole("button", { name: "Run", exact: true });
  await button.waitFor();
  await page.waitForTimeout(1000);
  const seconds = await button.evaluate(
    (run) =>
      new Promise((resolve) => {
        const start = performance.now();
        const look = () => document.querySelector(".searching") || resolve((performance.now() - start) / 1000);
        run.click();
        new MutationObserver(look).observe(run.parentElement, { childList: true });
      }),
  );
  const status = await page.locator(".bar [role=status]").textContent();
  await page.close();
  return [seconds, status];
}

const { port, pathname } = new URL(SITE);
const server = await preview({ base: pathname, preview: { port: Number(port), strictPort: true }, logLevel: "error" });
const browser = await chromium.launch(launchOptions);

const files = readdirSync("dist", { recursive: true }).map((name) => `dist/${name}`);
const sizes = files.filter((file) => statSync(file).isFile()).map((file) => gzipSync(readFileSync(file)).length);
console.log(`All files, with gzip: ${(sizes.reduce((sum, size) => sum + size) / 1e6).toFixed(2)} MB\n`);

row("Wait", "Median", "Worst");
row("---", "--:", "--:");
const firsts = [];
for (let visit = 0; visit < VISITS; visit++) firsts.push(await firstAnswer(browser));
spread("from a first visit to the first answer", firsts);
for (const template of ["ziggurat", "IV_1_a"]) spread(`a click on ${template}`, await clicks(browser, template));

console.log();
row("Script", "Program", "Browser", "Ratio", "In the browser");
row("---", "--:", "--:", "--:", "---");
for (const file of process.argv.slice(2)) {
  const program = check(file).reduce((sum, { seconds }) => sum + seconds, 0);
  const [seconds, status] = await run(browser, file);
  row(
    file.split("/").at(-1),
    `${program.toFixed(2)} s`,
    `${seconds.toFixed(2)} s`,
    (seconds / program).toFixed(2),
    status,
  );
}

await browser.close();
await server.close();
