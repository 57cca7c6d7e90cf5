import { readFileSync } from "node:fs";
import { EMPTY_11X11, ZIGGURAT, expect, handle, test } from "./page.js";
import { SITE } from "./setup.js";

test("work survives a reload and a new visit", async ({ site, page, context }) => {
  await site.open({ board: ZIGGURAT, script: "value(bridge)" });
  await site.cell("d3").click();
  await site.shows(/R c1 d3/);
  await page.reload();
  await site.shows(/R c1 d3/);
  await page.close();
  const later = handle(await context.newPage());
  await later.open();
  await later.shows(/R c1 d3/);
  await later.go("Script");
  await expect(later.editor).toHaveText("value(bridge)");
});

test("two tabs do not overwrite each other", async ({ site, page, context }) => {
  const second = await context.newPage();
  const other = handle(second);
  await site.open();
  await other.open();
  await site.cell("a3").click();
  await site.shows(/R (c1 a3|a3 c1)/);
  await other.cell("d3").click();
  await other.shows(/R c1 d3/);
  await Promise.all([page.reload(), second.reload()]);
  await site.shows(/R (c1 a3|a3 c1)"/);
  await other.shows(/R c1 d3"/);
  await page.close();
  await other.press("Open");
  await second.locator("[data-recent]").nth(1).click();
  await other.shows(/R (c1 a3|a3 c1)"/);
});

test("a search that runs out of memory is undecided, and loses nothing", async ({ site, page }) => {
  await site.open({ board: '<hexboard size="6x6" edges="none" contents="R c3 B d4"/>' });
  await page.getByLabel("Memory limit").selectOption("8");
  await site.settled();
  await site.button("Search", site.card("value")).click();
  await expect(site.card("value")).toContainText(/Undecided: .*memory/);
  await site.shows(/R c3 B d4/);
  await site.paste("ziggurat");
  await expect(site.card("template")).toContainText("Yes.");
});

test.describe("with a trap in each worker", () => {
  test.use({ serviceWorkers: "block" });

  /** A search with no time limit breaks down when it looks at the clock. */
  function trap() {
    addEventListener("message", ({ data }) => {
      const limits = data.argumentList?.find(({ value }) => value?.megabytes)?.value;
      if (limits === undefined || limits.seconds !== undefined) return;
      performance.now = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
  }

  test("one that breaks down is replaced, and the work stays", async ({ site, context }) => {
    await context.route("**/worker-*.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `(${trap})();${await response.text()}` });
    });
    await site.open({ board: EMPTY_11X11 });
    await site.settled();
    await site.button("Search", site.card("winner")).click();
    await expect(site.card("winner")).toContainText("your work is as it was");
    await site.cell("f6").click();
    await site.shows(/11x11.*R f6/);
  });
});

test("a link holds the whole state", async ({ site, page, browser }) => {
  await site.open({ script: "# ⊤ & 100%\nbridge", record: "4x4 a1 b2", view: "compare" });
  await site.cell("a1", "Q").click();
  await site.shows(/a1/, "Q");
  await site.press("Link");
  const elsewhere = await browser.newPage();
  await elsewhere.goto(await page.getByLabel("The link").inputValue());
  const other = handle(elsewhere);
  await other.shows(/a1/, "Q");
  await other.go("Review");
  await expect(other.board("The board after move 2")).toBeVisible();
  await other.go("Script");
  await expect(other.editor).toContainText("# ⊤ & 100%");
});

const FORMAT_1 = readFileSync(new URL("format-1.txt", import.meta.url), "utf8").trim();

const WAYS = {
  "a link": (page) => page.goto(`${SITE}#${FORMAT_1}`),
  "saved work": async (page) => {
    await page.addInitScript((text) => localStorage.setItem("hexcgt:saved:1-2", `1800000000000 ${text}`), FORMAT_1);
    await page.goto(SITE);
  },
};

for (const [name, open] of Object.entries(WAYS)) {
  test(`${name} of format 1 opens whole`, async ({ site, page }) => {
    await open(page);
    await expect(page.locator(".history li")).toHaveText(["Red a1 in Q", "Blue b1 in Q"]);
    await site.press("Link");
    await expect(page.getByLabel("The link")).toHaveValue(`${SITE}#${FORMAT_1}`);
  });
}

test("a link that cannot be opened says why, and leaves the work", async ({ site, page }) => {
  await site.open({ board: '<hexboard size="2x2"/>' });
  const refusals = { "format=2&view=board": "it has format 2", "format=1&view=x": "its view", top: "no format number" };
  for (const [text, cause] of Object.entries(refusals)) {
    await page.goto(`${SITE}#${text}`);
    await expect(site.notice).toContainText(cause);
  }
  await site.shows(/2x2/);
});

test("the text of a link stays text, and it starts no search", async ({ site, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const label = "text(%3Cimg%20src%3Dx%20onerror%3Dalert%281%29%3E)";
  await site.open({
    board: `<hexboard size="11x11" contents="E ${label}:a1"/>`,
    record: `(;GM[11]SZ[11]PB[${markup}];B[f6])`,
    script: `assert "${markup}" winner(${EMPTY_11X11}, red) == red`,
    played: markup,
  });
  await expect(site.board()).toContainText("<img");
  for (const view of ["Board", "Review", "Play", "Script"]) {
    await site.go(view);
    await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
    await expect(page.locator("main img, main progress")).toHaveCount(0);
  }
  await expect(site.editor).toContainText(markup);
});

test("the site goes on working offline", async ({ site, page, context }) => {
  await site.open();
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  await context.setOffline(true);
  await page.reload();
  await expect(site.card("template")).toContainText("Yes.");
  await site.go("Script");
  await site.press("Run");
  await expect(page.getByText("2 hold, 0 fail, 0 undecided")).toBeVisible();
});
