// Tags, pictures, records, proofs and certificates, to copy or to save.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Export, Subject } from "../../generated/hexcgt_web";
import { useSearch } from "../core/task";
import { notice } from "../work/state";
import { Listing } from "./Listing";
import { Searching } from "./Searching";

const FORMS: Record<Export, [title: string, file: string]> = {
  tag: ["Tag", "board.txt"],
  svg: ["SVG", "board.svg"],
  tikz: ["TikZ", "board.tex"],
  sgf: ["SGF", "board.sgf"],
  hexworld: ["HexWorld link", "link.txt"],
  wikiProof: ["Wiki proof", "proof.wiki"],
  certificate: ["Certificate", "claim.proof"],
};

export function download(text: string, file: string): void {
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export function CopyButton({ text }: { text: string }) {
  const [copied, setCopied] = useState<string>();
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      notice.value = "This browser does not let the page copy. Select the text, and copy it yourself.";
    }
  };
  return <button onClick={() => void copy()}>{copied === text ? "Copied" : "Copy"}</button>;
}

interface Props {
  subject: Subject;
  forms: Export[];
  /** What a proof is of, if not the board's own question. */
  claim?: string;
}

export function TakeAway({ subject, forms, claim }: Props) {
  const search = useSearch([subject, claim]);
  const [made, setMade] = useState<{ form: Export; text: string }>();
  useLayoutEffect(() => setMade(undefined), [JSON.stringify([subject, claim])]);
  const make = async (form: Export) => {
    setMade(undefined);
    const text = await search.start((core, watch) => core.exported(form, subject, claim, ...watch));
    if (text !== undefined) setMade({ form, text });
  };
  return (
    <section class="card" aria-label="Take it away">
      <h3>Take it away</h3>
      <div class="row">
        {forms.map((form) => (
          <button key={form} aria-pressed={made?.form === form} onClick={() => void make(form)}>
            {FORMS[form][0]}
          </button>
        ))}
      </div>
      <Searching search={search} />
      {made && (
        <>
          <Listing text={made.text} isOpen />
          <div class="row">
            <CopyButton text={made.text} />
            <button onClick={() => download(made.text, FORMS[made.form][1])}>Save {FORMS[made.form][1]}</button>
          </div>
        </>
      )}
    </section>
  );
}
