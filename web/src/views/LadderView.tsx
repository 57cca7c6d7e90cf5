// A ladder escape, at one distance and at all.

import { Card } from "../answers/Card";
import { TakeAway } from "../answers/TakeAway";
import { marksOf } from "../answers/questions";
import { useAnswers } from "../answers/useAnswers";
import { Sketch } from "../board/Sketch";
import { Tools } from "../board/Tools";
import { adjust, work } from "../work/state";

export function LadderView() {
  const { escape: board, distance } = work.value;
  const answers = useAnswers({ board }, ["escapes", "minimalEscape"]);
  const atDistance = useAnswers({ board, distance: Number(distance) }, ["ladder"]);
  return (
    <>
      <p class="lead">
        Mark a column that stands on the edge with +, as high as the ladder's row. The ladder comes from the open side.
      </p>
      <Tools hasLadder />
      <div class="columns">
        <div>
          <Sketch of="escape" name="the escape" marks={marksOf(answers)} />
        </div>
        <div class="answers" aria-busy={answers.isAsking || atDistance.isAsking}>
          <Card question="escapes" answers={answers} />
          <Card question="minimalEscape" answers={answers} />
          <label class="row">
            Distance
            <input
              type="range"
              min={0}
              max={9}
              value={distance}
              onInput={({ currentTarget }) => adjust({ distance: currentTarget.value })}
            />
            {distance}
          </label>
          <Card question="ladder" answers={atDistance} />
          <Card question="escapeProof" answers={answers} offer="Show the induction" />
          <TakeAway subject={answers.subject} forms={["tag", "svg", "tikz"]} />
        </div>
      </div>
    </>
  );
}
