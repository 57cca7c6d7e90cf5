// Pasted and dropped things, each taken to where it belongs.

import { signal } from "@preact/signals";
import type { Picture } from "../../generated/hexcgt_web";
import { withCore } from "../core/pool";
import { messageOf } from "../core/task";
import { attachments, change, notice, open, replace, work } from "./state";

export type BoardKey = "board" | "p" | "q" | "escape";

/** The side of the comparison that was touched last. */
export const activeSide = signal<"p" | "q">("p");

/** The diagrams of a file, of which the user has yet to choose one. */
export const offered = signal<{ pictures: Picture[]; problems: string[] } | undefined>(undefined);

export function activeBoard(): BoardKey {
  const { view } = work.value;
  return view === "compare" ? activeSide.value : view === "ladder" ? "escape" : "board";
}

export function showBoard(board: string, key = activeBoard()): void {
  change(key === "board" ? { board, view: "board" } : { [key]: board });
}

function attach(name: string, text: string): void {
  if (name !== "") attachments.value = [...attachments.value.filter((file) => file.name !== name), { name, text }];
}

/** Whether it could be read. If not, the notice says why, and nothing has changed. */
export async function take(item: File | string, key = activeBoard()): Promise<boolean> {
  const ownLink = typeof item === "string" && /^\S*#(format=\S*)$/.exec(item.trim())?.[1];
  if (ownLink) {
    open(ownLink, "The link");
    return true;
  }
  const [name, blob] = typeof item === "string" ? ["", new Blob([item])] : [item.name, item];
  try {
    const pasted = await withCore(async (core) => {
      const bytes = await blob.slice(0, (await core.mostBytes()) + 1).arrayBuffer();
      return core.read(name, new Uint8Array(bytes));
    });
    notice.value = "";
    if (pasted.kind !== "board") attach(name, pasted.text);
    if (pasted.kind === "board") showBoard(pasted.board, key);
    else if (pasted.kind === "diagrams") offered.value = pasted;
    else if (pasted.kind === "script") replace({ view: "script", script: pasted.text });
    else if (key !== "board") showBoard(pasted.board, key);
    else {
      const view = work.value.view === "review" ? "review" : "board";
      change({ view, board: pasted.board, mover: pasted.mover, record: pasted.text, index: "0", move: "" });
    }
    return true;
  } catch (error) {
    notice.value = `${name || "That"} cannot be read: ${messageOf(error)}`;
    return false;
  }
}

async function takeAll(data: DataTransfer | null): Promise<void> {
  const files = [...(data?.files ?? [])];
  for (const item of files.length > 0 ? files : [data?.getData("text/plain") ?? ""]) await take(item);
}

export function isTyping(event: Event): boolean {
  return event.target instanceof Element && event.target.closest("input, textarea, select, .cm-editor") !== null;
}

export function listenForPastes(): void {
  addEventListener("paste", (event) => isTyping(event) || void takeAll(event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  const drop = (event: DragEvent) => {
    if (isTyping(event) && event.dataTransfer?.files.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    void takeAll(event.dataTransfer);
  };
  addEventListener("drop", drop, { capture: true });
}
