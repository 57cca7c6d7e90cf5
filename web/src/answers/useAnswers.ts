// Answers that come by themselves if they are quick.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Answer, Question, Subject } from "../../generated/hexcgt_web";
import { withCore } from "../core/pool";
import { messageOf, within } from "../core/task";

/** The seconds that each question gets at once, and then once more if the board is left alone. Nothing longer starts unasked. */
const TURNS = [0.04, 0.4];

export interface Answers {
  subject: Subject;
  /** Only those that are about `subject`. A string says why the question was refused. */
  found: Partial<Record<Question, Answer | string>>;
  isAsking: boolean;
  put: (question: Question, answer: Answer) => void;
}

export function useAnswers(subject: Subject, questions: Question[]): Answers {
  const key = JSON.stringify(subject);
  const [state, setState] = useState<{ key: string } & Pick<Answers, "found" | "isAsking">>({
    key,
    found: {},
    isAsking: true,
  });
  const update = (found: Answers["found"], isAsking?: boolean) =>
    setState((old) => {
      const kept = old.key === key ? old : { found: {}, isAsking: true };
      // What a longer search has decided stays.
      const decided = Object.entries(kept.found).filter(([, answer]) => typeof answer === "object" && answer.isDecided);
      return {
        key,
        found: { ...kept.found, ...found, ...Object.fromEntries(decided) },
        isAsking: isAsking ?? kept.isAsking,
      };
    });

  useLayoutEffect(() => {
    const stop = new AbortController();
    const askAll = async () => {
      let open = questions;
      for (const seconds of TURNS) {
        for (const question of open) {
          const answer = await withCore((core) => core.ask(question, subject, ...within(seconds)), stop.signal).catch(
            messageOf,
          );
          if (stop.signal.aborted) return;
          update({ [question]: answer }, true);
          if (typeof answer === "string" || !answer.needsTime) open = open.filter((other) => other !== question);
        }
      }
      update({}, false);
    };
    void askAll();
    return () => stop.abort();
  }, [key, questions.join()]);

  const isCurrent = state.key === key;
  return {
    subject,
    found: isCurrent ? state.found : {},
    isAsking: !isCurrent || state.isAsking,
    put: (question, answer) => update({ [question]: answer }),
  };
}
