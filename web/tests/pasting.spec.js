import { ZIGGURAT, expect, test } from "./page.js";

const SGF = "(;FF[4]GM[11]SZ[4]\r\n;B[b2];W[c3])\r\n";

const PASTES = {
  "a tag with curly quotes": ["<HexBoard size=“4x4” contents=“R b2 B c3”/>", /contents="R b2 B c3"/],
  "a picture": ["board {\r\n  R .\r\n . . .\r\n=======\r\n}", /edges="bottom"/],
  "a template's name": ["IV-1-a", /size="4x7"/],
  "a HexWorld link": ["https://hexworld.org/board/#4c1,b2c3", /contents="R b2 B c3"/],
  "a trmph link": ["https://trmph.com/hex/board#4,b2c3", /contents="R b2 B c3"/],
  "a list of moves": ["4x4 1.b2 2.c3", /contents="R b2 B c3"/],
  SGF: [SGF, /contents="R b2 B c3"/],
  "a wiki page with one diagram": ['Some text.\n<hexboard size="2x2" contents="R a2"/>\nMore.', /contents="R a2"/],
};

for (const [name, [text, tag]] of Object.entries(PASTES)) {
  test(`pasting ${name}`, async ({ site }) => {
    await site.open();
    await site.paste(text);
    await site.shows(tag);
  });
}

test("a dropped file is read as Windows saves it", async ({ site }) => {
  await site.open();
  await site.drop({ "GAME.SGF": Buffer.from(`\ufeff${SGF}`, "utf16le") });
  await site.shows(/contents="R b2 B c3"/);
  await site.press("Review the game");
  await expect(site.board("The board after move 2")).toBeVisible();
});

test("a page of diagrams offers a choice, and a script can load it", async ({ site, page }) => {
  await site.open();
  await site.drop({ "page.wiki": `${ZIGGURAT}\n<hexboard size="2x2" contents="B a2"/>` });
  await site.press("Diagram 2");
  await site.shows(/contents="B a2"/);
  await site.paste('assert count(load("page.wiki")) == 2');
  await site.press("Run");
  await expect(page.locator(".outcome.holds")).toBeVisible();
});

test("bad input gets the library's message, and loses nothing", async ({ site }) => {
  await site.open({ board: ZIGGURAT });
  const refusals = {
    '<hexboard size="3x3" contents="R z9"/>': "z9",
    "(;GM[11]SZ[4];B[b2];W[b2])": "move 2",
    "https://hexworld.org/board/#4c1,b2q9": "q9",
    "": "nothing to read",
  };
  for (const [text, cause] of Object.entries(refusals)) {
    await site.paste(text);
    await expect(site.notice).toContainText(cause);
  }
  await site.drop({ "photo.png": Buffer.from([137, 80, 78, 71, 0, 255, 254, 0]) });
  await expect(site.notice).toContainText("photo.png cannot be read");
  await site.shows(/contents="R c1"/);
});
