// One board, and all that can be said of it.

import type { Export } from "../../generated/hexcgt_web";
import { Card } from "../answers/Card";
import { TakeAway } from "../answers/TakeAway";
import { marksOf } from "../answers/questions";
import { useAnswers } from "../answers/useAnswers";
import { Sketch } from "../board/Sketch";
import { Tools } from "../board/Tools";
import { useCall } from "../core/task";
import { change, work } from "../work/state";

export function BoardView() {
  const { board, mover, record } = work.value;
  const questions = useCall((core) => core.questions(board), board).value ?? [];
  const answers = useAnswers({ board, mover }, questions);
  const isWhole = questions.includes("winner");
  const isGame = isWhole || questions.includes("template");
  const forms: Export[] = ["tag", "svg", "tikz"];
  if (isWhole) forms.push("sgf", "hexworld");
  if (isGame) forms.push("wikiProof", "certificate");
  return (
    <>
      <Tools />
      <div class="columns">
        <div>
          <Sketch of="board" name="the board" marks={marksOf(answers)} />
          <div class="row">
            <span class="row" role="radiogroup" aria-label="To move">
              To move:
              {(["red", "blue"] as const).map((colour) => (
                <label key={colour}>
                  <input
                    type="radio"
                    name="mover"
                    checked={mover === colour}
                    onChange={() => change({ mover: colour })}
                  />{" "}
                  {colour === "red" ? "Red" : "Blue"}
                </label>
              ))}
            </span>
            {isGame && <button onClick={() => change({ view: "play", game: "board" })}>Play it</button>}
            <button onClick={() => change({ view: "compare", p: board, q: board })}>Compare with a change</button>
            {isWhole && record !== "" && <button onClick={() => change({ view: "review" })}>Review the game</button>}
          </div>
        </div>
        <div class="answers" aria-busy={answers.isAsking}>
          {questions.map((question) => (
            <Card key={question} question={question} answers={answers} />
          ))}
          {isGame && <Card question="proof" answers={answers} offer="Show the proof" />}
          <TakeAway subject={answers.subject} forms={forms} />
        </div>
      </div>
    </>
  );
}
