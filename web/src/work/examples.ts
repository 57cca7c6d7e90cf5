// One for each kind of question.

import { START, type Work } from "./format";

export const EXAMPLES: { title: string; work: Partial<Work> }[] = [
  {
    title: "A cell to spare",
    work: { view: "board", board: '<hexboard size="3x5" edges="bottom" visible="-a1 b1 a2 e1" contents="R c1"/>' },
  },
  {
    title: "Who wins on 5×5?",
    work: { view: "board", board: '<hexboard size="5x5" contents="R d2 B c3"/>', mover: "red" },
  },
  {
    title: "A value with three terminals",
    work: {
      view: "board",
      board: '<hexboard size="3x4" edges="none" visible="-a1 d3" contents="R 2:c1 1:a2 3:b3 B b1 d1 d2 a3 c3"/>',
    },
  },
  { title: "Two moves that are equal", work: { view: "compare", p: START.p, q: START.q } },
  { title: "A ladder escape", work: { view: "ladder", escape: START.escape } },
  {
    title: "Try to break the ziggurat",
    work: { view: "play", game: "board", board: START.board, played: "" },
  },
  {
    title: "Find the blunders",
    work: { view: "review", record: "7x7 d4 c6 d5 d6 b6 c3 e3 e2 f2 f1 c4 b3", index: "0", move: "11" },
  },
];
