// The choice of what a click on a cell does.

import { computed, signal } from "@preact/signals";
import type { Tool } from "../../generated/hexcgt_web";
import { canRedo, canUndo, redo, undo } from "../work/state";

const SHADES = ["grey", "red", "blue", "green", "orange", "purple"];

const chosen = signal("r");
const label = signal("a");
const shade = signal("grey");

const TOOLS: { key: string; title: string; sign: string; help: string; make: () => Tool }[] = [
  { key: "r", title: "Red", sign: "", help: "A red stone", make: () => ({ tool: "red" }) },
  { key: "b", title: "Blue", sign: "", help: "A blue stone", make: () => ({ tool: "blue" }) },
  { key: "e", title: "Erase", sign: "⌫", help: "Makes a cell empty", make: () => ({ tool: "erase" }) },
  {
    key: "c",
    title: "In/out",
    sign: "⬡",
    help: "Takes a cell into the region, or out of it",
    make: () => ({ tool: "cell" }),
  },
  {
    key: "t",
    title: "Terminal",
    sign: "↑",
    help: "Marks a stone that must connect. With no marks, all must",
    make: () => ({ tool: "terminal" }),
  },
  {
    key: "+",
    title: "Ladder",
    sign: "+",
    help: "A cell through which a ladder comes",
    make: () => ({ tool: "label", label: "+" }),
  },
  {
    key: "l",
    title: "Label",
    sign: "a",
    help: "A letter, a number or a star",
    make: () => ({ tool: "label", label: label.value }),
  },
  {
    key: "s",
    title: "Shade",
    sign: "▨",
    help: "Grey cells are outside a template's carrier",
    make: () => ({ tool: "shade", shade: shade.value }),
  },
];

export const TOOL_KEYS: Record<string, (() => Tool) | undefined> = {
  ...Object.fromEntries(TOOLS.map(({ key, make }) => [key, make])),
  Delete: () => ({ tool: "erase" }),
  Backspace: () => ({ tool: "erase" }),
};

export const tool = computed((): Tool => TOOL_KEYS[chosen.value]?.() ?? { tool: "red" });

export function Tools({ hasLadder = false }: { hasLadder?: boolean }) {
  return (
    <div class="tools row" role="toolbar" aria-label="Drawing tools">
      {TOOLS.filter(({ key }) => hasLadder || key !== "+" || chosen.value === key).map(({ key, title, sign, help }) => (
        <button
          key={key}
          aria-pressed={chosen.value === key}
          title={`${help}. Key on a cell: ${key}`}
          onClick={() => (chosen.value = key)}
        >
          <span class={sign ? "sign" : `stone ${title.toLowerCase()}`} aria-hidden="true">
            {sign}
          </span>
          {title}
        </button>
      ))}
      {chosen.value === "l" && (
        <input
          aria-label="The label"
          size={2}
          value={label.value}
          onInput={({ currentTarget }) => (label.value = currentTarget.value)}
        />
      )}
      {chosen.value === "s" && (
        <select
          aria-label="The shade"
          value={shade.value}
          onChange={({ currentTarget }) => (shade.value = currentTarget.value)}
        >
          {SHADES.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      <button disabled={!canUndo.value} onClick={undo} title="Ctrl+Z">
        Undo
      </button>
      <button disabled={!canRedo.value} onClick={redo} title="Ctrl+Shift+Z">
        Redo
      </button>
    </div>
  );
}
