// What each statement did, shown under its line.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { render } from "preact";
import type { Outcome } from "../../generated/hexcgt_web";
import { Listing } from "../answers/Listing";
import { Board } from "../board/Board";
import { showBoard } from "../work/paste";

/** A loop may give thousands. Those that do not hold come first. */
const MOST_SHOWN = 40;

const SIGNS = { holds: "✓ holds", fails: "✗ fails", undecided: "? undecided", note: "note", answer: "" };

function Shown({ outcome: { kind, text, notes, pictures } }: { outcome: Outcome }) {
  return (
    <div class={`outcome ${kind}`}>
      {kind !== "answer" && (
        <p>
          <b>{SIGNS[kind]}</b> {text}
        </p>
      )}
      <div class="gallery">
        {pictures.map((picture, index) => (
          <button key={index} title="Open on the board" onClick={() => showBoard(picture.board, "board")}>
            <Board picture={picture} name={`Region ${index + 1}`} />
          </button>
        ))}
      </div>
      {kind === "answer" && (
        <Listing
          text={text}
          title={pictures.length > 0 ? "As text" : undefined}
          isOpen={pictures.length > 0 ? false : undefined}
        />
      )}
      {notes.length > 0 && <Listing text={notes.join("\n")} />}
    </div>
  );
}

class LineOutcomes extends WidgetType {
  constructor(readonly outcomes: Outcome[]) {
    super();
  }

  eq({ outcomes }: LineOutcomes): boolean {
    return outcomes.length === this.outcomes.length && outcomes[0] === this.outcomes[0];
  }

  toDOM(): HTMLElement {
    const box = Object.assign(document.createElement("div"), { className: "outcomes" });
    const { outcomes } = this;
    const ordered =
      outcomes.length > MOST_SHOWN
        ? outcomes.toSorted((one, other) => Number(one.kind === "holds") - Number(other.kind === "holds"))
        : outcomes;
    render(
      <>
        {ordered.slice(0, MOST_SHOWN).map((outcome, index) => (
          <Shown key={index} outcome={outcome} />
        ))}
        {outcomes.length > MOST_SHOWN && <p class="note">and {outcomes.length - MOST_SHOWN} more</p>}
      </>,
      box,
    );
    return box;
  }
}

export const setOutcomes = StateEffect.define<Outcome[]>();

/** Any change to the text takes them all away, as they might no longer be true. */
export const outcomes = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { docChanged, effects, newDoc }) => {
    const all = effects.find((effect) => effect.is(setOutcomes))?.value;
    if (all === undefined) return docChanged ? Decoration.none : old;
    const byLine = new Map<number, Outcome[]>();
    for (const outcome of all) {
      const line = Math.min(outcome.line || newDoc.lines, newDoc.lines);
      if (byLine.get(line)?.push(outcome) === undefined) byLine.set(line, [outcome]);
    }
    const widgets = [...byLine].map(([line, own]) =>
      Decoration.widget({ widget: new LineOutcomes(own), block: true, side: 1 }).range(newDoc.line(line).to),
    );
    return Decoration.set(widgets, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
