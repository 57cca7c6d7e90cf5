// The page as a user handles it. Any error in it, and any request to another site, fails the test.

import { test as base, expect } from "@playwright/test";
import { SITE, link } from "./setup.js";

export { expect };

export const ZIGGURAT = '<hexboard size="3x4" edges="bottom" visible="-a1 b1 a2" contents="R c1"/>';

/** No search on it ends. */
export const EMPTY_11X11 = '<hexboard size="11x11"/>';

export function handle(page) {
  const button = (name, within = page) => within.getByRole("button", { name, exact: true });
  const transfer = (type, items) =>
    page.evaluate(
      ([type, items]) => {
        const data = new DataTransfer();
        if (typeof items === "string") data.setData("text/plain", items);
        else for (const [name, bytes] of items) data.items.add(new File([new Uint8Array(bytes)], name));
        const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
        document.body.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, options));
      },
      [type, items],
    );
  const board = (name = "the board") => page.locator(`svg[aria-label="${name}"]`);
  return {
    button,
    board,
    open: async (work) => {
      await page.goto(work ? link(work) : SITE);
      await page.getByRole("navigation").waitFor();
    },
    go: (view) => button(view, page.getByRole("navigation")).click(),
    press: (name) => button(name).click(),
    cell: (name, of) => board(of).locator(`[data-cell="${name}"]`),
    shows: (tag, of) => expect(board(of)).toHaveAttribute("data-board", tag),
    card: (question) => page.locator(`[data-question="${question}"]`),
    mark: (cell) => page.locator(`[data-mark="${cell}"]`),
    settled: () => expect(page.locator(".answers")).toHaveAttribute("aria-busy", "false"),
    notice: page.locator(".notice"),
    editor: page.getByRole("textbox", { name: "The script" }),
    paste: (text) => transfer("paste", text),
    drop: (files) =>
      transfer(
        "drop",
        Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
      ),
  };
}

export const test = base.extend({
  site: async ({ page, context }, use) => {
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
    context.on("request", (request) => request.url().startsWith(SITE) || faults.push(request.url()));
    await use(handle(page));
    expect(faults).toEqual([]);
  },
});
