// Two positions side by side.

import { useState } from "preact/hooks";
import { Card } from "../answers/Card";
import { TakeAway } from "../answers/TakeAway";
import { useAnswers } from "../answers/useAnswers";
import { Sketch } from "../board/Sketch";
import { Tools } from "../board/Tools";
import { activeSide } from "../work/paste";
import { change, work } from "../work/state";

export function CompareView() {
  const { p, q } = work.value;
  const answers = useAnswers({ board: p, other: q }, ["compare"]);
  const [claim, setClaim] = useState("P <= Q");
  return (
    <>
      <p class="lead">Draw two positions on the same cells. A yes holds on every board that has them.</p>
      <Tools />
      <div class="pair">
        {(["p", "q"] as const).map((side) => (
          <div
            key={side}
            onFocusIn={() => (activeSide.value = side)}
            onPointerDown={() => (activeSide.value = side)}
            onDragEnter={() => (activeSide.value = side)}
          >
            <h2 class="row">
              {side.toUpperCase()}
              <button onClick={() => change(side === "p" ? { q: p } : { p: q })}>
                Copy to {side === "p" ? "Q" : "P"}
              </button>
            </h2>
            <Sketch of={side} name={side.toUpperCase()} />
            {activeSide.value === side && <p class="note">Pastes go here.</p>}
          </div>
        ))}
      </div>
      <div class="answers" aria-busy={answers.isAsking}>
        <Card question="compare" answers={answers} />
        <Card question="reason" answers={answers} offer="Show the reason" />
        <Card question="witness" answers={answers} offer="Find a witness" />
        <p class="row">
          <select aria-label="The claim" value={claim} onChange={({ currentTarget }) => setClaim(currentTarget.value)}>
            <option value="P <= Q">P ≤ Q</option>
            <option value="Q <= P">Q ≤ P</option>
          </select>
          <button onClick={() => change({ view: "play", game: claim === "P <= Q" ? "p<=q" : "q<=p" })}>Play it</button>
        </p>
        <TakeAway subject={answers.subject} forms={["wikiProof", "certificate"]} claim={claim} />
      </div>
    </>
  );
}
