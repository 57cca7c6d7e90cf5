// The library's picture of a board, with marks on it, and cells that answer to mouse, touch and keys.

import { useRef, useState } from "preact/hooks";
import type { Picture } from "../../generated/hexcgt_web";

export interface Mark {
  sign: string;
  meaning: string;
  tone: "red" | "blue" | "plain";
}

interface Props {
  picture: Picture;
  name: string;
  marks?: Map<string, Mark>;
  last?: string;
  /** A press on a cell, and then each further cell of the same stroke. */
  onStroke?: (cell: string, isFirst: boolean) => void;
  /** Whether a finger draws, and does not scroll. */
  draws?: boolean;
  isLarge?: boolean;
  /** Whether the key was used. */
  onKey?: (key: string, cell: string) => boolean;
}

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** How much larger than in the library's pictures a cell may be drawn. */
const MOST_ZOOM = 1.7;

export function Board({ picture, name, marks, last, onStroke, draws, isLarge, onKey }: Props) {
  const [cursor, setCursor] = useState<string>();
  const stroke = useRef<Set<string> | undefined>(undefined);
  const { cells, viewBox } = picture;
  const focused = cells.find((cell) => cell.name === cursor) ?? cells[0];

  const touch = (event: PointerEvent) => {
    const cell = document.elementFromPoint(event.clientX, event.clientY)?.getAttribute("data-cell");
    if (!cell || stroke.current?.has(cell) !== false) return;
    stroke.current.add(cell);
    setCursor(cell);
    onStroke?.(cell, stroke.current.size === 1);
  };
  const press = (event: PointerEvent) => {
    if (event.button !== 0) return;
    stroke.current = new Set();
    touch(event);
  };
  const release = () => (stroke.current = undefined);

  const type = (event: KeyboardEvent) => {
    if (focused === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = STEPS[event.key];
    if (step) {
      const ahead = cells.filter(
        ({ column, row }) => Math.sign(column - focused.column) === step[0] && Math.sign(row - focused.row) === step[1],
      );
      const next =
        (step[0] + step[1] > 0 ? ahead[0] : ahead.at(-1)) ?? cells[cells.indexOf(focused) + step[0] + step[1]];
      (event.currentTarget as Element).querySelector<SVGElement>(`[data-cell="${next?.name}"]`)?.focus();
    } else if (event.key === "Enter" || event.key === " ") onStroke?.(focused.name, true);
    else if (!onKey?.(event.key, focused.name)) return;
    event.preventDefault();
  };

  const pointer = draws
    ? {
        onPointerDown: press,
        onPointerMove: touch,
        onPointerUp: release,
        onPointerLeave: release,
        onPointerCancel: release,
      }
    : {};
  return (
    <svg
      class={draws ? "board draws" : "board"}
      viewBox={viewBox.join(" ")}
      style={{ maxWidth: `${viewBox[2] * (onStroke || isLarge ? MOST_ZOOM : 1)}px` }}
      role={onStroke ? "group" : "img"}
      aria-label={name}
      data-board={picture.board}
      onKeyDown={onStroke && type}
      {...pointer}
    >
      {/* The library escapes every label in its markup. */}
      <g class="drawing" aria-hidden="true" dangerouslySetInnerHTML={{ __html: picture.markup }} />
      {cells.map((cell) => {
        const [[x, y], mark] = [cell.centre, marks?.get(cell.name)];
        // A mark on a stone or a label moves aside.
        const aside = cell.contents === "empty" ? 0 : 11;
        return (
          <g key={cell.name}>
            {cell.name === last && <circle class="last" cx={x} cy={y} r={19} />}
            {mark && (
              <text
                class={`mark ${mark.tone} ${aside ? "aside" : ""}`}
                x={x + aside}
                y={y - aside}
                data-mark={cell.name}
                aria-hidden="true"
              >
                {mark.sign}
              </text>
            )}
            {onStroke && (
              <polygon
                class="cell"
                points={cell.outline}
                data-cell={cell.name}
                role="button"
                tabindex={cell === focused ? 0 : -1}
                aria-label={[cell.name, cell.contents, mark?.meaning].filter(Boolean).join(", ")}
                onFocus={() => setCursor(cell.name)}
                onClick={draws ? undefined : () => onStroke(cell.name, true)}
              />
            )}
          </g>
        );
      })}
    </svg>
  );
}
