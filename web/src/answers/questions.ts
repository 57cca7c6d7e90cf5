// How each question is put, and how its cells are marked.

import { signal } from "@preact/signals";
import type { Question } from "../../generated/hexcgt_web";
import type { Mark } from "../board/Board";
import type { Answers } from "./useAnswers";

export const TITLES: Record<Question, string> = {
  template: "Is it a template?",
  minimal: "Is it minimal?",
  proof: "Why?",
  winner: "Who wins?",
  winning: "Winning moves",
  value: "Value",
  dead: "Dead cells",
  capturedRed: "Captured by Red",
  capturedBlue: "Captured by Blue",
  inferior: "Inferior moves",
  compare: "Which is better for Red?",
  reason: "Why?",
  witness: "A real board that tells them apart",
  escapes: "Is it an escape?",
  ladder: "At this distance",
  minimalEscape: "Is it minimal?",
  escapeProof: "Why?",
};

/** Where a cell has several, the last one shows. */
export const MARKS: Partial<Record<Question, Mark>> = {
  inferior: { sign: "▾", meaning: "inferior move", tone: "plain" },
  capturedRed: { sign: "■", meaning: "captured by Red", tone: "red" },
  capturedBlue: { sign: "□", meaning: "captured by Blue", tone: "blue" },
  dead: { sign: "×", meaning: "dead", tone: "plain" },
  minimal: { sign: "○", meaning: "spare", tone: "plain" },
  minimalEscape: { sign: "○", meaning: "spare", tone: "plain" },
  winning: { sign: "★", meaning: "winning move", tone: "plain" },
};

export const hiddenMarks = signal<Question[]>([]);

export function marksOf({ found }: Answers): Map<string, Mark> {
  const shown = (Object.entries(MARKS) as [Question, Mark][]).filter(
    ([question]) => !hiddenMarks.value.includes(question),
  );
  return new Map(
    shown.flatMap(([question, mark]) => {
      const answer = found[question];
      return typeof answer === "object" ? answer.cells.map((cell) => [cell, mark] as const) : [];
    }),
  );
}
