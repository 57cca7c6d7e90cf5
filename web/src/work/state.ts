// The work in this tab, with its history.

import { computed, signal } from "@preact/signals";
import type { Attachment } from "../../generated/hexcgt_web";
import { START, type Work, read, write } from "./format";
import { branch, own, save, saved } from "./storage";

const MOST_STEPS = 500;

export const work = signal<Work>(START);

/** A message for the top of the page. */
export const notice = signal("");

/** The files that were dropped, for scripts to load. */
export const attachments = signal<Attachment[]>([]);

/** A step holds only what it changed, so that undoing a stone keeps a script that was typed since. */
const past = signal<Partial<Work>[]>([]);
const future = signal<Partial<Work>[]>([]);

export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

function put(next: Work): void {
  work.value = next;
  if (!save(write(next))) notice.value = "This browser does not let the page save your work. Copy a link to keep it.";
}

/** A change that is no step for undo, such as another view or a letter in the editor. */
export function adjust(changes: Partial<Work>): void {
  put({ ...work.value, ...changes });
}

/** What takes `changes` back, in the view in which they were made. */
function reverse(changes: Partial<Work>): Partial<Work> {
  const keys = [...Object.keys(changes), "view"] as (keyof Work)[];
  return Object.fromEntries(keys.map((key) => [key, work.value[key]]));
}

export function change(changes: Partial<Work>): void {
  const changed = Object.entries(changes).filter(([key, value]) => value !== work.value[key as keyof Work]);
  if (changed.length === 0) return;
  // The moves of a game belong to its boards.
  const endsGame = changed.some(([key]) => ["board", "mover", "p", "q", "game"].includes(key));
  const step = { ...(endsGame && { played: changes.played ?? "" }), ...Object.fromEntries(changed) };
  past.value = [...past.value.slice(-MOST_STEPS), reverse(step)];
  future.value = [];
  notice.value = "";
  adjust(step);
}

/** Takes up other work, and leaves what was here among the recent ones. */
export function replace(changes: Partial<Work>): void {
  branch();
  change(changes);
}

function move(from: typeof past, to: typeof past): void {
  const next = from.value.at(-1);
  if (next === undefined) return;
  from.value = from.value.slice(0, -1);
  to.value = [...to.value, reverse(next)];
  adjust(next);
}

export const undo = (): void => move(past, future);
export const redo = (): void => move(future, past);

export function link(): string {
  return new URL(`#${write(work.value)}`, location.href).href;
}

export function open(text: string, what: string, take: (found: Work) => void = replace): void {
  try {
    take(read(text));
  } catch (error) {
    notice.value = `${what} cannot be opened: ${(error as Error).message}.`;
  }
}

function openLink(): void {
  const text = location.hash.slice(1);
  if (text === "") return;
  // Left in the address, it would undo later changes at each reload.
  history.replaceState(null, "", location.pathname + location.search);
  open(text, "The link");
}

export function restore(): void {
  const text = own() ?? saved()[0]?.text;
  if (text !== undefined) open(text, "Your saved work", put);
  openLink();
  addEventListener("hashchange", openLink);
}
