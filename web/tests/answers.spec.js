import { EMPTY_11X11, ZIGGURAT, expect, test } from "./page.js";
import { hexcgt } from "./setup.js";

const listed = (expression) => hexcgt("eval", expression).trim().slice(1, -1) || "None.";

test("answers follow each edit", async ({ site }) => {
  await site.open({ board: ZIGGURAT });
  await expect(site.card("template")).toContainText("Yes.");
  await site.press("Blue");
  await site.cell("b3").click();
  await expect(site.card("template")).toContainText("No. Blue, moving first, stops Red.");
});

test("a whole board has a winner, and its cells are marked as the program lists them", async ({ site, page }) => {
  const board = '<hexboard size="5x5" contents="R b4 c2 d2 B a2 b2 e4"/>';
  await site.open({ board, mover: "blue" });
  await expect(site.card("winner")).toContainText("Red wins, with Blue to move.");
  await page.getByRole("radio", { name: "Red" }).check();
  const questions = {
    winning: `winning_moves(${board}, red)`,
    dead: `dead(${board})`,
    capturedRed: `captured(${board}, red)`,
    capturedBlue: `captured(${board}, blue)`,
    inferior: `inferior(${board}, red)`,
  };
  for (const [question, expression] of Object.entries(questions)) {
    await expect(site.card(question).locator(".words")).toHaveText(listed(expression));
  }
  const [cell] = listed(questions.capturedRed).split(", ");
  await expect(site.mark(cell)).toHaveText("★");
  await page.getByLabel("Mark: winning move").uncheck();
  await expect(site.mark(cell)).toHaveText(/[■□×]/);
});

test("a value comes in symbols and in words", async ({ site, page }) => {
  await site.open();
  await site.press("A value with three terminals");
  await expect(page.locator(".summary")).toContainText("An enclosed region with 3 red terminals");
  await expect(site.card("value")).toContainText("{⊤ | {a | ⊥}}");
  await expect(site.card("value")).toContainText("Red, moving first, can make sure of ⊤");
});

test("a slow question waits to be asked, shows progress, and can be stopped", async ({ site, page }) => {
  await site.open({ board: EMPTY_11X11 });
  await site.settled();
  const card = site.card("winner");
  await expect(card).toContainText("Not known yet");
  await site.button("Search", card).click();
  await expect(card.locator(".searching")).toContainText(/\d+ MB/);
  await page.getByText("Size, edges and tag").click();
  await site.button("Stop", card).click();
  await expect(card).toContainText("Stopped.");
  await site.cell("f6").click();
  await site.shows(/R f6/);
});

test("two positions are compared, with a reason and a witness", async ({ site }) => {
  const region = (contents) => `<hexboard size="2x2" edges="none" contents="${contents}"/>`;
  await site.open({ view: "compare", p: region("R a1"), q: region("R a1") });
  await expect(site.card("compare")).toContainText("P = Q.");
  await site.cell("b2", "Q").click();
  await expect(site.card("compare")).toContainText("P < Q.");
  await site.press("Show the reason");
  await expect(site.card("reason")).toContainText("Falsifier");
  await site.press("Find a witness");
  await expect(site.card("witness")).toContainText("Red wins the first board, which holds Q");
  await expect(site.card("witness").locator("svg")).toHaveCount(2);
});

test("a ladder escape holds at every distance until it is blocked", async ({ site, page }) => {
  await site.open();
  await site.press("A ladder escape");
  await expect(site.card("escapes")).toContainText("Yes. The ladder connects at every distance.");
  await page.getByRole("slider").fill("5");
  await expect(site.card("ladder")).toContainText("It connects.");
  await site.press("Show the induction");
  await expect(site.card("escapeProof")).toContainText("distance");
  await site.press("Blue");
  await site.cell("b2", "the escape").click();
  await expect(site.card("escapes")).toContainText("No.");
});
