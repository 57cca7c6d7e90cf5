import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { expect, test } from "./page.js";
import { check, inRepository } from "./setup.js";

test("claims show their verdicts, and regions their pictures", async ({ site, page }) => {
  await site.open({ view: "script", script: 'bridge\nassert "yes" connects(bridge)\nassert "no" top <= bot\n' });
  await site.press("Run");
  await expect(page.locator(".outcome.holds")).toContainText("✓ holds yes");
  await expect(page.locator(".outcome.fails")).toContainText("✗ fails no");
  await page.locator(".outcome svg").click();
  await expect(site.card("template")).toContainText("bridge");
});

test("the editor completes, helps, and marks a mistake in place", async ({ site, page }) => {
  await site.open({ view: "script", script: "" });
  await site.editor.pressSequentially("winning_m");
  await page.getByRole("option", { name: /winning_moves/ }).click();
  await expect(site.editor).toHaveText("winning_moves");
  await site.editor.locator(".function").hover();
  await expect(page.locator(".help")).toContainText("winning_moves(");
  await site.editor.fill('"⊤"; conects(bridge)');
  await page.keyboard.press("Control+Enter");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("conects");
  await expect(page.locator("p.problem")).toContainText("connects");
});

test("a script that is stopped keeps what it found", async ({ site, page }) => {
  await site.open({ view: "script", script: 'assert connects(bridge)\nwinner(<hexboard size="11x11"/>, red)' });
  await site.press("Run");
  await expect(page.locator(".outcome.holds")).toBeVisible();
  await site.press("Stop");
  await expect(page.getByText("1 hold, 0 fail, 0 undecided")).toBeVisible();
});

// The acceptance claims are kept outside the repository, so not every checkout has them.
const FOLDERS = ["examples", ...(process.env.HEXCGT_CLAIMS?.split(" ") ?? [])];

const scripts = FOLDERS.map(inRepository)
  .filter(existsSync)
  .flatMap((path) => (path.endsWith(".cgt") ? path : readdirSync(path).map((name) => `${path}/${name}`)))
  .filter((file) => file.endsWith(".cgt"));

/** Without the statements that read a file, and those that use what they read. */
function withoutFiles(script) {
  const statements = script.split(/^(?=let |assert |for |include )/m);
  const names = [];
  const readsFile = (text) => /load\(|^include /.test(text) || names.some((name) => name.test(text));
  return statements
    .filter((text) => {
      const [isLeftOut, name] = [readsFile(text), /^let (\w+)/.exec(text)?.[1]];
      if (isLeftOut && name) names.push(new RegExp(`\\b${name}\\b`));
      return !isLeftOut;
    })
    .join("");
}

for (const file of scripts) {
  const script = withoutFiles(readFileSync(file, "utf8"));
  if (!/^\s*assert /m.test(script)) continue;
  test(`${file.split("/").slice(-2).join("/")} has the program's verdicts`, async ({ site, page }, info) => {
    test.slow();
    const copy = info.outputPath("claims.cgt");
    writeFileSync(copy, script);
    const rows = check(copy);
    expect(rows.filter(({ verdict }) => verdict !== "holds")).toEqual([]);
    await site.open();
    await site.drop({ "claims.cgt": script });
    await site.press("Run");
    await expect(page.locator(".bar [role=status]")).toHaveText(`${rows.length} hold, 0 fail, 0 undecided`, {
      timeout: 240_000,
    });
  });
}
