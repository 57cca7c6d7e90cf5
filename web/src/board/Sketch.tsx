// A board to draw on, with what belongs to that board alone: its size, edges and tag.

import { useRef, useState } from "preact/hooks";
import type { Edit, Tool } from "../../generated/hexcgt_web";
import { withCore } from "../core/pool";
import { messageOf, useCall } from "../core/task";
import { NumberField } from "../NumberField";
import { type BoardKey, take } from "../work/paste";
import { adjust, change, notice, work } from "../work/state";
import { Board, type Mark } from "./Board";
import { TOOL_KEYS, tool } from "./Tools";

const SIDES = ["top", "bottom", "left", "right"];

const CHANGES: [string, Edit][] = [
  ["Turn", { edit: "turn" }],
  ["Mirror", { edit: "mirror" }],
  ["Swap colours", { edit: "dual" }],
  ["Clear", { edit: "clear" }],
];

/** Edits wait for each other, so that each starts from the result of the last. */
let queue = Promise.resolve();

function inTurn(task: () => Promise<void>): void {
  queue = queue.then(task).catch((error: unknown) => void (notice.value = messageOf(error)));
}

interface Props {
  of: BoardKey;
  name: string;
  marks?: Map<string, Mark>;
}

export function Sketch({ of: key, name, marks }: Props) {
  const board = work.value[key];
  const { value: picture, error } = useCall((core) => core.picture(board, true), board);
  const stroke = useRef({ from: board, cells: [] as string[] });
  const [draft, setDraft] = useState<{ of: string; text: string }>();
  const text = draft?.of === board ? draft.text : board;

  const edit = (wanted: Edit) =>
    inTurn(async () => change({ [key]: await withCore((core) => core.edit(work.value[key], wanted)) }));
  const paint = (chosen: Tool, cell: string, isFirst: boolean) =>
    inTurn(async () => {
      if (isFirst) stroke.current = { from: work.value[key], cells: [] };
      const { from, cells } = stroke.current;
      cells.push(cell);
      const painted = await withCore((core) => core.edit(from, { edit: "paint", with: chosen, cells }));
      // A stroke is one step for undo.
      (work.value[key] === from ? change : adjust)({ [key]: painted });
    });
  const type = (letter: string, cell: string) => {
    const chosen = TOOL_KEYS[letter]?.();
    if (chosen) paint(chosen, cell, true);
    return chosen !== undefined;
  };
  const size = (title: string, axis: "rows" | "columns") =>
    picture && (
      <NumberField
        title={title}
        value={picture[axis]}
        most={64}
        onEnter={(length) => edit({ edit: "size", rows: picture.rows, columns: picture.columns, [axis]: length })}
      />
    );

  return (
    <div class="sketch">
      {picture && (
        <Board
          picture={picture}
          name={name}
          marks={marks}
          draws
          onStroke={(cell, isFirst) => paint(tool.value, cell, isFirst)}
          onKey={type}
        />
      )}
      {error && <p class="problem">This board cannot be read: {error}</p>}
      <p class="summary">{picture?.summary}</p>
      <details open={error !== undefined}>
        <summary>Size, edges and tag</summary>
        {picture && (
          <>
            <div class="row">
              {size("Rows", "rows")}
              {size("Columns", "columns")}
              <label title="Everything outside is Blue's, as for a template">
                <input type="checkbox" checked={picture.kind === "walled"} onChange={() => edit({ edit: "walls" })} />{" "}
                Walled
              </label>
            </div>
            <div class="row" role="group" aria-label="Edges">
              Edges:
              {SIDES.map((side) => (
                <label key={side}>
                  <input
                    type="checkbox"
                    checked={picture.edges.includes(side)}
                    onChange={() => edit({ edit: "edge", side })}
                  />{" "}
                  {side}
                </label>
              ))}
            </div>
            <div class="row">
              {CHANGES.map(([title, wanted]) => (
                <button key={title} onClick={() => edit(wanted)}>
                  {title}
                </button>
              ))}
            </div>
          </>
        )}
        <textarea
          aria-label={`Tag of ${name}`}
          rows={3}
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setDraft({ of: board, text: currentTarget.value })}
        />
        <button
          disabled={text === board}
          onClick={() => void take(text, key).then((isRead) => isRead && setDraft(undefined))}
        >
          Read this text
        </button>
      </details>
    </div>
  );
}
