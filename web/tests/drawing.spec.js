import { ZIGGURAT, expect, test } from "./page.js";

const EMPTY = '<hexboard size="3x3"/>';

test("the first screen has answers, examples and templates", async ({ site, page }) => {
  await site.open();
  await expect(site.card("template")).toContainText("Yes. Red connects");
  await expect(site.card("minimal")).toContainText("Yes.");
  await site.press("A cell to spare");
  await expect(site.card("minimal")).toContainText("It can spare");
  await page.getByLabel("Find a template").fill("iv-1-a");
  await site.press("IV_1_a");
  await expect(site.card("template")).toContainText("IV_1_a");
});

test("a click places a stone, a stroke is one step, and undo takes each back", async ({ site, page }) => {
  await site.open({ board: EMPTY });
  await site.cell("b2").click();
  await site.shows(/contents="R b2"/);
  await site.press("Blue");
  await site.cell("a1").hover();
  await page.mouse.down();
  for (const cell of ["b1", "c1"]) await site.cell(cell).hover();
  await page.mouse.up();
  await site.shows(/contents="R b2 B a1--c1"/);
  await site.press("Undo");
  await site.shows(/contents="R b2"/);
  await page.keyboard.press("Control+z");
  await site.shows(/^(?!.*contents="R)/);
  await site.press("Redo");
  await site.shows(/contents="R b2"/);
});

test("undo on the board keeps a script that was typed since", async ({ site }) => {
  await site.open({ board: EMPTY });
  await site.cell("b2").click();
  await site.shows(/R b2/);
  await site.go("Script");
  await site.editor.fill("value(bridge)");
  await site.go("Board");
  await site.press("Undo");
  await site.go("Script");
  await expect(site.editor).toHaveText("value(bridge)");
});

test("the keyboard alone draws", async ({ site, page }) => {
  await site.open({ board: EMPTY });
  await site.cell("a1").focus();
  for (const key of ["ArrowRight", "ArrowDown", "Enter", "ArrowRight", "b"]) await page.keyboard.press(key);
  await site.shows(/contents="R b2 B c2"/);
  await expect(site.cell("c2")).toHaveAttribute("aria-label", /c2, Blue/);
  await page.keyboard.press("Delete");
  await site.shows(/contents="R b2"/);
});

test("cells, terminals, labels and shades", async ({ site, page }) => {
  await site.open({ board: ZIGGURAT });
  const draw = async (tool, cell, contents) => {
    await site.press(tool);
    if (tool === "Label") await page.getByLabel("The label").fill("7");
    await site.cell(cell).click();
    await expect(site.cell(cell)).toHaveAttribute("aria-label", new RegExp(`^${cell}, ${contents}`));
  };
  await draw("In/out", "b1", "empty");
  await draw("In/out", "d3", "outside");
  await draw("Terminal", "c1", "Red, label ↑");
  await draw("Label", "b2", "empty, label 7");
  await draw("Shade", "b1", "empty, shaded");
  await draw("Erase", "c1", "empty");
});

test("size and edges, and a size past the limit changes nothing", async ({ site, page }) => {
  await site.open({ board: EMPTY });
  await page.getByText("Size, edges and tag").click();
  const set = async (label, value) => {
    await page.getByLabel(label, { exact: true }).fill(value);
    await page.keyboard.press("Enter");
  };
  await set("Columns", "5");
  await site.shows(/size="3x5"/);
  await page.getByLabel("top", { exact: true }).click();
  await expect(page.locator(".summary")).toContainText("An open region");
  await set("Rows", "65");
  await expect(site.notice).toContainText("64");
  await site.shows(/size="3x5"/);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 740 }, colorScheme: "dark" });

  test("a finger draws, and no view is wider than the screen", async ({ site, page }) => {
    await site.open({ board: EMPTY, record: "5x5 a1 c3 b4" });
    await site.cell("b2").tap();
    await site.shows(/contents="R b2"/);
    for (const view of ["Compare", "Play", "Ladders", "Review", "Script", "Board"]) {
      await site.go(view);
      await page.locator("main svg, main .cm-editor").first().waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBeLessThanOrEqual(360);
    }
  });
});
