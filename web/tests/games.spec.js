import { readFileSync } from "node:fs";
import { ZIGGURAT, expect, test } from "./page.js";
import { hexcgt } from "./setup.js";

test("the solver holds the ziggurat, and moves can be taken back", async ({ site, page }) => {
  await site.open({ board: ZIGGURAT });
  await site.press("Play it");
  const [status, moves] = [page.getByRole("status"), page.locator(".history li")];
  await expect(status).toContainText("You are Blue");
  await site.press("Hint");
  await expect(status).toContainText("Every move loses");
  for (let count = 2; !(await status.textContent()).includes("Red wins"); count += 2) {
    await page.locator('[data-cell][aria-label$="empty"]').first().click();
    await expect(moves).toHaveCount(count);
  }
  await site.press("Take back");
  await expect(status).toContainText("You are Blue");
  await site.press("Start again");
  await expect(moves).toHaveCount(0);
});

test("a comparison is played on two boards", async ({ site, page }) => {
  await site.open({ view: "compare" });
  await site.press("Play it");
  await expect(page.getByRole("status")).toContainText("You are Falsifier");
  await site.cell("a1", "P").click();
  await expect(page.locator(".history li").first()).toHaveText("Red a1 in P");
  await expect(page.locator(".history li")).toHaveCount(2);
});

test("a review has the program's verdicts, and steps through the game", async ({ site, page }) => {
  const record = "5x5 a1 b2 c3 c2 e1 d2 a3";
  const rows = hexcgt("review", "--json", ...record.split(" "))
    .trim()
    .split("\n")
    .map(JSON.parse)
    .slice(0, -1);
  await site.open({ view: "review" });
  await site.paste(record);
  for (const { number, move, verdict } of rows) {
    await expect(page.getByLabel(new RegExp(`^${number}\\. \\w+ ${move}, ${verdict}$`))).toBeVisible();
  }
  await page.locator(".moves .blunder").first().click();
  await expect(site.board("The board after move 1")).toHaveAttribute("data-board", /contents="R a1"/);
  await expect(page.locator("[data-mark]")).toHaveText("★");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("status")).toContainText("Move 2, Blue b2");
  const [saved] = await Promise.all([page.waitForEvent("download"), site.press("Save as SGF")]);
  expect(readFileSync(await saved.path(), "utf8")).toContain("Move 1, Black a1: a blunder");
  await site.press("Study this position");
  await site.shows(/contents="R a1 B b2"/);
});

test("a review that cannot finish guesses nothing, and can be stopped", async ({ site, page }) => {
  await site.open({ view: "review", record: "11x11 f6 e7" });
  await site.press("Search further");
  await site.press("Stop");
  await expect(page.locator(".moves .unknown")).toHaveCount(2);
});
