// The whole state of the page, and the text that holds it in links and in storage.

export const FORMAT = "1";

export const VIEWS = ["board", "compare", "play", "ladder", "review", "script"] as const;
export type View = (typeof VIEWS)[number];

const BEND = '<hexboard size="4x3" edges="none" contents="B b1 c1 c2 c3 b4 R';

export const START = {
  view: "board" as View,
  board: '<hexboard size="3x4" edges="bottom" visible="-a1 b1 a2" contents="R c1"/>',
  mover: "red" as "red" | "blue",
  /** The two sides of the comparison. */
  p: `${BEND} b3"/>`,
  q: `${BEND} b2"/>`,
  escape: '<hexboard size="3x3" edges="bottom" contents="R b1 E +:a1 +:a2 +:a3"/>',
  distance: "2",
  /** What is played against the solver, and its moves with commas between them. */
  game: "board" as "board" | "p<=q" | "q<=p",
  played: "",
  record: "",
  /** Which game of the record is shown, from 0, and after how many moves. */
  index: "0",
  move: "",
  script: `# Ctrl+Enter runs this script. Ctrl+Space completes a name.
let Z = ziggurat
Z
assert "the ziggurat is a minimal template" connects(Z) and minimal(Z)
assert "a stone never hurts" Z <= play(Z, red, d1)
value(walled(play(Z, blue, b3)))
`,
};

export type Work = typeof START;

const WHOLE_NUMBER = /^\d{0,4}$/;

const ALLOWED: Partial<Record<keyof Work, RegExp>> = {
  view: new RegExp(`^(${VIEWS.join("|")})$`),
  mover: /^(red|blue)$/,
  game: /^(board|p<=q|q<=p)$/,
  distance: /^\d$/,
  index: WHOLE_NUMBER,
  move: WHOLE_NUMBER,
};

const KEYS = Object.keys(START) as (keyof Work)[];

/** What a view shows is always written, so that a link does not depend on today's defaults. */
const SHOWN: Record<View, (keyof Work)[]> = {
  board: ["board", "mover"],
  compare: ["p", "q"],
  play: ["game", "board", "mover", "p", "q"],
  ladder: ["escape", "distance"],
  review: [],
  script: ["script"],
};

export function write(work: Work): string {
  const keys = KEYS.filter((key) => key === "view" || work[key] !== START[key] || SHOWN[work.view].includes(key));
  return new URLSearchParams([["format", FORMAT], ...keys.map((key) => [key, work[key]])]).toString();
}

export function read(text: string): Work {
  const fields = new URLSearchParams(text);
  const format = fields.get("format");
  if (format === null) throw new Error("it has no format number, so it is not hexcgt's or was cut short");
  if (format !== FORMAT)
    throw new Error(`it has format ${format}, and this page reads format ${FORMAT}; reload to update the page`);
  const entries = KEYS.map((key) => {
    const value = fields.get(key) ?? START[key];
    if (ALLOWED[key]?.test(value) === false) throw new Error(`its ${key} cannot be "${value.slice(0, 40)}"`);
    return [key, value];
  });
  return Object.fromEntries(entries) as Work;
}
