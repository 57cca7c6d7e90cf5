// The whole language, in an editor.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { proxy } from "comlink";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Help, Outcome, Vocabulary } from "../../generated/hexcgt_web";
import { Searching } from "../answers/Searching";
import { download } from "../answers/TakeAway";
import { useCall, useSearch } from "../core/task";
import { language, setMistake } from "../editor/language";
import { outcomes, setOutcomes } from "../editor/outcomes";
import { adjust, attachments, work } from "../work/state";

const SHOW_EVERY_MS = 100;

function tally(all: Outcome[]): string {
  const count = (kind: Outcome["kind"]) => all.filter((outcome) => outcome.kind === kind).length;
  return `${count("holds")} hold, ${count("fails")} fail, ${count("undecided")} undecided`;
}

function Editor({ vocabulary }: { vocabulary: Vocabulary }) {
  const { script } = work.value;
  const box = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const search = useSearch(script);
  const [status, setStatus] = useState<{ script: string; text: string; mistake?: string }>();

  const run = async () => {
    const all: Outcome[] = [];
    const show = (mistake?: string) => {
      if (view.current?.state.doc.toString() !== script) return;
      view.current.dispatch({ effects: setOutcomes.of([...all]) });
      setStatus({ script, text: tally(all), mistake });
    };
    show();
    const timer = setInterval(show, SHOW_EVERY_MS);
    // The outcomes come by another channel than the end of the run, and may be later.
    let heardAll = () => {};
    const heard = new Promise<void>((resolve) => (heardAll = resolve));
    const tell = proxy((outcome?: Outcome) => (outcome ? void all.push(outcome) : heardAll()));
    const mistake = await search.start(
      async (core, watch) => (await Promise.all([core.run(script, attachments.value, ...watch, tell), heard]))[0],
    );
    clearInterval(timer);
    show(mistake?.message);
    view.current?.dispatch({ effects: setMistake.of(mistake) });
  };
  const latestRun = useRef(run);
  latestRun.current = run;

  useLayoutEffect(() => {
    const runByKey = () => {
      void latestRun.current();
      return true;
    };
    const editor = new EditorView({
      doc: work.peek().script,
      parent: box.current ?? undefined,
      extensions: [
        keymap.of([{ key: "Mod-Enter", run: runByKey }, ...defaultKeymap, ...historyKeymap]),
        [lineNumbers(), lintGutter(), history(), bracketMatching(), EditorView.lineWrapping],
        [language(vocabulary), outcomes],
        EditorView.contentAttributes.of({ "aria-label": "The script" }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && adjust({ script: state.doc.toString() })),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const [editor, latest] = [view.current, work.peek().script];
    if (editor && editor.state.doc.toString() !== latest)
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: latest } });
  }, [script]);

  const current = status?.script === script ? status : undefined;
  return (
    <>
      <div class="row bar">
        <button class="main" onClick={() => void run()} title="Ctrl+Enter">
          Run
        </button>
        <button onClick={() => download(script, "script.cgt")}>Save script.cgt</button>
        <span role="status">{current?.text}</span>
        <Searching search={search} />
      </div>
      {current?.mistake && <p class="problem">{current.mistake}</p>}
      <div ref={box} class="editor" />
      {attachments.value.length > 0 && (
        <p class="note">
          Until the page is reloaded, scripts can load: {attachments.value.map(({ name }) => name).join(", ")}
        </p>
      )}
    </>
  );
}

function Reference({ functions }: { functions: Help[] }) {
  const [filter, setFilter] = useState("");
  const fits = ({ name, topic, summary }: Help) =>
    `${name} ${topic} ${summary}`.toLowerCase().includes(filter.toLowerCase());
  return (
    <section class="card reference" aria-label="Functions">
      <h3>Functions</h3>
      <input
        type="search"
        placeholder="Find a function"
        aria-label="Find a function"
        value={filter}
        onInput={({ currentTarget }) => setFilter(currentTarget.value)}
      />
      <div>
        {functions.filter(fits).map(({ name, signature, summary, details, example }) => (
          <details key={name}>
            <summary>
              <code>{signature}</code>
            </summary>
            <p>
              {summary} {details}
            </p>
            <pre>{example}</pre>
            <button onClick={() => adjust({ script: `${work.value.script.trimEnd()}\n${example}\n` })}>
              Add the example
            </button>
          </details>
        ))}
      </div>
    </section>
  );
}

export default function ScriptView() {
  const { value: vocabulary, error } = useCall((core) => core.vocabulary(), null);
  if (vocabulary === undefined) return <p class={error ? "problem" : "note"}>{error ?? "…"}</p>;
  return (
    <div class="columns wide">
      <div>
        <Editor vocabulary={vocabulary} />
      </div>
      <Reference functions={vocabulary.functions} />
    </div>
  );
}
