import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { ZIGGURAT, expect, test } from "./page.js";
import { HEXCGT_VERIFY, hexcgt } from "./setup.js";

async function saved({ site, page }, form) {
  await site.press(form);
  await expect(site.button(form)).toHaveAttribute("aria-pressed", "true");
  const save = page.getByRole("button", { name: /^Save / });
  const [download] = await Promise.all([page.waitForEvent("download"), save.click()]);
  return download.path();
}

test("tags, pictures, records and proofs are those of the program", async ({ site, page }) => {
  const board = '<hexboard size="3x3" contents="R b2 B a1"/>';
  const same = async (form, format, expression) => {
    const text = readFileSync(await saved({ site, page }, form), "utf8");
    expect(text.trim(), form).toBe(hexcgt("draw", "--format", format, expression).trim());
  };
  await site.open({ board });
  for (const [form, format] of Object.entries({ Tag: "wiki", SVG: "svg", TikZ: "tikz" })) {
    await same(form, format, board);
  }
  expect(readFileSync(await saved({ site, page }, "SGF"), "utf8")).toContain("SZ[3];AB[b2]AW[a1]PL[B])");
  await site.paste(ZIGGURAT);
  await site.shows(/edges="bottom"/);
  await same("Wiki proof", "wiki", `let P = ${ZIGGURAT}; why(connects(P, red))`);
});

for (const view of ["board", "compare"]) {
  test(`the checker accepts a certificate from the ${view} view`, async ({ site, page }) => {
    await site.open({ view });
    const file = await saved({ site, page }, "Certificate");
    expect(execFileSync(HEXCGT_VERIFY, [file], { encoding: "utf8" })).toContain(" proves:");
  });
}
