// A game, move by move, with a verdict on each.

import { proxy } from "comlink";
import { useState } from "preact/hooks";
import type { Judged } from "../../generated/hexcgt_web";
import { Searching } from "../answers/Searching";
import { download } from "../answers/TakeAway";
import { Board, type Mark } from "../board/Board";
import { useCall, useSearch, within } from "../core/task";
import { NumberField } from "../NumberField";
import { take } from "../work/paste";
import { adjust, change, work } from "../work/state";

const SIGNS = { winning: "✓", blunder: "??", lost: "–", unknown: "" };

const AT_ONCE_SECONDS = 0.4;

function Record() {
  const { record } = work.value;
  const [draft, setDraft] = useState<{ of: string; text: string }>();
  const text = draft?.of === record ? draft.text : record;
  return (
    <details open={record === ""}>
      <summary>The record</summary>
      <textarea
        aria-label="The record"
        rows={4}
        spellcheck={false}
        placeholder="SGF, a HexWorld or trmph link, or moves such as: 7x7 a5 swap-pieces d4"
        value={text}
        onInput={({ currentTarget }) => setDraft({ of: record, text: currentTarget.value })}
      />
      <button disabled={text === record} onClick={() => void take(text)}>
        Read this game
      </button>
    </details>
  );
}

function Game() {
  const { record, move } = work.value;
  const index = Number(work.value.index);
  const key = JSON.stringify([record, index]);
  const silent = proxy(() => {});
  const quick = useCall((core) => core.review(record, index, ...within(AT_ONCE_SECONDS), silent), key);
  const [deep, setDeep] = useState<{ key: string; known: Judged }>();
  const search = useSearch(key);
  const known = deep?.key === key ? deep.known : quick.isStale ? undefined : quick.value;
  const count = known?.moves.length;
  const shown = Math.min(move === "" ? 9999 : Number(move), count ?? 9999);
  const moment = useCall((core) => core.moment(record, index, shown), [key, shown]).value;

  const start = async () => {
    const tell = (found: Judged) => setDeep({ key, known: found });
    const found = await search.start((core, watch) => core.review(record, index, ...watch, proxy(tell)));
    if (found) tell(found);
  };
  const go = (to: number) => adjust({ move: String(Math.max(0, Math.min(to, count ?? 0))) });
  const step = (event: KeyboardEvent) => {
    const to = { ArrowLeft: shown - 1, ArrowRight: shown + 1 }[event.key];
    if (to !== undefined) go(to);
  };
  const judged = known?.moves[shown - 1];
  const better: Mark = { sign: "★", meaning: "a better move", tone: "plain" };
  const marks = new Map(judged?.line.slice(0, 1).map((cell) => [cell, better]));

  return (
    <div class="columns" onKeyDown={step}>
      <div>
        {quick.error && <p class="problem">{quick.error}</p>}
        {moment && (
          <Board
            picture={moment.picture}
            name={`The board after move ${shown}`}
            last={moment.last ?? undefined}
            marks={marks}
            isLarge
          />
        )}
        <div class="row">
          <button onClick={() => go(0)}>Start</button>
          <button onClick={() => go(shown - 1)}>Back</button>
          <button onClick={() => go(shown + 1)}>Next</button>
          <button onClick={() => go(count ?? 0)}>End</button>
          {moment && (
            <button onClick={() => change({ view: "board", board: moment.picture.board, mover: moment.mover })}>
              Study this position
            </button>
          )}
        </div>
        <p class="words" role="status">
          {judged?.comment}
        </p>
      </div>
      <div class="answers" aria-busy={known === undefined && !quick.error}>
        {(index > 0 || (known?.games ?? 1) > 1) && (
          <NumberField
            title={known ? `Game, of ${known.games}` : "Game"}
            value={index + 1}
            most={known?.games}
            onEnter={(number) => adjust({ index: String(number - 1), move: "" })}
          />
        )}
        <section class="card" aria-label="Findings">
          {known?.findings.map((finding) => <p key={finding}>{finding}</p>) ?? <p class="note">…</p>}
          <div class="row">
            {known?.moves.some(({ verdict }) => verdict === "unknown") && !search.progress && (
              <button onClick={() => void start()}>Search further</button>
            )}
            {known && <button onClick={() => download(known.sgf, "review.sgf")}>Save as SGF</button>}
          </div>
          <Searching search={search} />
        </section>
        <ol class="moves">
          {known?.moves.map(({ number, player, name, verdict }) => (
            <li key={number}>
              <button
                class={verdict}
                aria-current={number === shown}
                aria-label={`${number}. ${player} ${name}, ${verdict}`}
                onClick={() => go(number)}
              >
                <span class="note">{number}</span> <span class={`stone ${player.toLowerCase()}`} /> {name}{" "}
                <b>{SIGNS[verdict]}</b>
              </button>
            </li>
          ))}
        </ol>
        <p class="note">
          ✓ wins, ?? is a blunder, – was lost already, and a move with no sign is unknown. ★ on the board is a better
          move.
        </p>
      </div>
    </div>
  );
}

export function ReviewView() {
  const hasGame = work.value.record !== "";
  return (
    <>
      {!hasGame && (
        <p class="lead">Paste or drop a game. It is solved from the end backwards, and nothing is guessed.</p>
      )}
      <Record />
      {hasGame && <Game />}
    </>
  );
}
