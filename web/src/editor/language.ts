// Colours, completion, help and errors for the script language. The words and the errors are the library's.

import { autocompletion, completeFromList } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, linter } from "@codemirror/lint";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Help, Mistake, Vocabulary } from "../../generated/hexcgt_web";
import { withCore } from "../core/pool";

/** Marks the mistake that ended a run, until the text changes. */
export const setMistake = StateEffect.define<Mistake | undefined>();

const runMistake = StateField.define<Mistake | undefined>({
  create: () => undefined,
  update: (old, { docChanged, effects }) =>
    effects.reduce((kept, effect) => (effect.is(setMistake) ? effect.value : kept), docChanged ? undefined : old),
});

const mistakes = linter(
  async ({ state }): Promise<Diagnostic[]> => {
    const mistake = state.field(runMistake) ?? (await withCore((core) => core.check(state.doc.toString())));
    const within = (place: number) => Math.min(place, state.doc.length);
    return mistake
      ? [{ from: within(mistake.from), to: within(mistake.to), message: mistake.message, severity: "error" }]
      : [];
  },
  { delay: 300, needsRefresh: ({ startState, state }) => startState.field(runMistake) !== state.field(runMistake) },
);

const colours = HighlightStyle.define([
  { tag: tags.comment, class: "comment" },
  { tag: tags.string, class: "string" },
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.function(tags.variableName), class: "function" },
]);

function helpOn({ signature, summary, details, example }: Help): HTMLElement {
  const box = Object.assign(document.createElement("div"), { className: "help" });
  const part = (tag: string, textContent: string) => Object.assign(document.createElement(tag), { textContent });
  box.append(part("code", signature), part("p", `${summary} ${details}`), part("pre", example));
  return box;
}

export function language({ functions, names, keywords }: Vocabulary): Extension {
  const helps = new Map(functions.map((help) => [help.name, help]));
  const tokens = StreamLanguage.define({
    token: (stream) => {
      if (stream.match(/^https?:\S+|^"[^"]*"/)) return "string";
      if (stream.match(/^#.*/)) return "comment";
      if (!stream.match(/^\w+/)) stream.next();
      return keywords.includes(stream.current())
        ? "keyword"
        : helps.has(stream.current())
          ? "variableName.function"
          : null;
    },
    languageData: { commentTokens: { line: "#" } },
  });
  const completions = names.map((label) => {
    const help = helps.get(label);
    return help ? { label, detail: help.signature.slice(label.length), info: () => helpOn(help) } : { label };
  });
  const hover = hoverTooltip(({ state }, place) => {
    const word = state.wordAt(place);
    const help = word && helps.get(state.sliceDoc(word.from, word.to));
    return help ? { pos: word.from, end: word.to, create: () => ({ dom: helpOn(help) }) } : null;
  });
  // Nothing is selected at first, since Enter must end a line after a cell such as `a1`.
  const completion = autocompletion({ override: [completeFromList(completions)], icons: false, selectOnOpen: false });
  return [tokens, syntaxHighlighting(colours), completion, hover, runMistake, mistakes];
}
