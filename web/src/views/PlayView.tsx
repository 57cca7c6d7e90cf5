// A game against the solver: a template, a whole board or a comparison.

import { useState } from "preact/hooks";
import type { Match } from "../../generated/hexcgt_web";
import { Searching } from "../answers/Searching";
import { Board } from "../board/Board";
import { useCall, useSearch, within } from "../core/task";
import type { Work } from "../work/format";
import { change, work } from "../work/state";

const GAMES: Record<Work["game"], string> = { board: "The board", "p<=q": "P ≤ Q", "q<=p": "Q ≤ P" };

export function PlayView() {
  const { game, board, mover, p, q, played } = work.value;
  const moves = played === "" ? [] : played.split(",");
  const subject = game === "board" ? { board, mover } : { board: p, other: q };
  const match: Match = { subject, claim: game === "board" ? undefined : game.toUpperCase(), moves };
  const { value: table, error, isStale } = useCall((core) => core.table(match, ...within(1)), match);
  const search = useSearch(match);
  /** The user's move, while the solver thinks. It counts only once it is answered. */
  const [pending, setPending] = useState<string>();
  /** How many moves there were before the last turn, which may have added only one. */
  const [last, setLast] = useState({ played: "", before: 0 });
  const [hint, setHint] = useState<{ match: string; text?: string }>();
  const isWaiting = isStale || search.progress !== undefined;

  const turn = async (own: string[]) => {
    setPending(own[0]);
    const after = [...moves, ...own];
    const reply = await search.start(async (core, watch) => ({
      move: await core.solverMove({ ...match, moves: after }, ...watch),
    }));
    if (reply === undefined) return;
    const all = [...after, ...(reply.move === undefined ? [] : [reply.move])].join();
    setLast({ played: all, before: moves.length });
    change({ played: all });
  };
  const askForHint = async () => {
    setPending(undefined);
    setHint({ match: JSON.stringify(match), text: await search.start((core, watch) => core.hint(match, ...watch)) });
  };

  return (
    <>
      <p class="row">
        <label>
          Play{" "}
          <select value={game} onChange={({ currentTarget }) => change({ game: currentTarget.value as Work["game"] })}>
            {Object.entries(GAMES).map(([value, title]) => (
              <option key={value} value={value}>
                {title}
              </option>
            ))}
          </select>
        </label>
        <span>{table?.rules}</span>
      </p>
      {error && <p class="problem">{error}</p>}
      <div class={table?.boards.length === 2 ? "pair" : "single"} aria-busy={isWaiting}>
        {table?.boards.map(({ name, picture, legal, last: lastCell }) => {
          const choices = new Map(legal);
          const press = (cell: string) => {
            const move = choices.get(cell);
            if (move !== undefined && !isWaiting) void turn([move]);
          };
          const chosen = search.progress && legal.find(([, move]) => move === pending)?.[0];
          return (
            <div key={name}>
              {table.boards.length === 2 && <h2>{name}</h2>}
              <Board
                picture={picture}
                name={name || "the board"}
                last={chosen ?? lastCell ?? undefined}
                onStroke={press}
              />
            </div>
          );
        })}
      </div>
      {table && (
        <p class="words" role="status">
          {table.winner
            ? `${table.winner} wins, however the rest is filled.`
            : `You are ${table.mover}. Choose a cell.`}{" "}
          {hint?.match === JSON.stringify(match) && hint.text}
        </p>
      )}
      <div class="row">
        <button disabled={!table || !!table.winner || isWaiting} onClick={() => void askForHint()}>
          Hint
        </button>
        <button disabled={!table || !!table.winner || isWaiting} onClick={() => void turn([])}>
          Change sides
        </button>
        <button
          disabled={moves.length === 0}
          onClick={() => change({ played: moves.slice(0, last.played === played ? last.before : -2).join() })}
        >
          Take back
        </button>
        <button disabled={moves.length === 0} onClick={() => change({ played: "" })}>
          Start again
        </button>
      </div>
      <Searching search={search} />
      <ol class="history">
        {table?.history.map((move) => (
          <li key={move}>{move}</li>
        ))}
      </ol>
    </>
  );
}
