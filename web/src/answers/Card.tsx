// One question with its answer, or with the means to search for that.

import type { Answer, Question } from "../../generated/hexcgt_web";
import { Board } from "../board/Board";
import { useSearch } from "../core/task";
import { Listing } from "./Listing";
import { Searching } from "./Searching";
import { MARKS, TITLES, hiddenMarks } from "./questions";
import type { Answers } from "./useAnswers";

interface Props {
  question: Question;
  answers: Answers;
  /** The button, for a question that is asked only on request. */
  offer?: string;
}

function MarkSwitch({ question }: { question: Question }) {
  const [mark, others] = [MARKS[question], hiddenMarks.value.filter((other) => other !== question)];
  const isShown = others.length === hiddenMarks.value.length;
  return mark ? (
    <label class="switch">
      <input
        type="checkbox"
        checked={isShown}
        aria-label={`Mark: ${mark.meaning}`}
        onChange={() => (hiddenMarks.value = isShown ? [...others, question] : others)}
      />
      <span class={`mark ${mark.tone}`}>{mark.sign}</span>
    </label>
  ) : null;
}

function Found({ question, answer }: { question: Question; answer: Answer }) {
  const isValue = question === "value";
  return (
    <>
      {answer.text && (
        <p
          class={`words ${answer.holds === undefined || answer.holds === null ? "" : answer.holds ? "holds" : "fails"}`}
        >
          {answer.text}
        </p>
      )}
      {answer.listing && (
        <Listing text={answer.listing} title="In symbols" isOpen={!isValue || !answer.listing.includes("\n")} />
      )}
      <div class="row">
        {answer.pictures.map((picture, index) => (
          <Board key={index} picture={picture} name={`${TITLES[question]}, board ${index + 1}`} />
        ))}
      </div>
      {answer.notes.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
    </>
  );
}

export function Card({ question, answers, offer }: Props) {
  const search = useSearch(answers.subject);
  const answer = answers.found[question];
  const start = async () => {
    const found = await search.start((core, watch) => core.ask(question, answers.subject, ...watch));
    if (found) answers.put(question, found);
  };
  const isSlow = typeof answer === "object" && answer.needsTime;
  const isOpen = answer === undefined ? offer !== undefined : typeof answer === "object" && !answer.isDecided;
  return (
    <section
      class={question in MARKS && !question.startsWith("minimal") ? "card brief" : "card"}
      data-question={question}
      aria-label={TITLES[question]}
    >
      {typeof answer === "object" && answer.cells.length > 0 && <MarkSwitch question={question} />}
      <h3>{TITLES[question]}</h3>
      {answer === undefined && offer === undefined && <p class="note">…</p>}
      {typeof answer === "string" && <p class="problem">{answer}</p>}
      {typeof answer === "object" && !isSlow && <Found question={question} answer={answer} />}
      {isOpen && !search.progress && (
        <p class="row">
          {isSlow && (
            <span class="note">Not known yet{answer.cells.length > 0 && `, but for ${answer.cells.join(", ")}`}.</span>
          )}
          <button onClick={() => void start()}>{offer ?? "Search"}</button>
        </p>
      )}
      <Searching search={search} />
    </section>
  );
}
