// What all views share: opening a file, the link, recent work and the memory limit.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CopyButton } from "./answers/TakeAway";
import { Gallery } from "./board/Gallery";
import { offered, showBoard, take } from "./work/paste";
import { MEMORY_CHOICES, megabytes } from "./work/settings";
import { link, notice, open } from "./work/state";
import { saved } from "./work/storage";

function Dialog({ title, onClose, children }: { title: string; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <h2 class="row">
        {title}
        <button onClick={onClose}>Close</button>
      </h2>
      {children}
    </dialog>
  );
}

function Open({ close }: { close: () => void }) {
  const [text, setText] = useState("");
  const [isRefused, setRefused] = useState(false);
  const read = async (item: File | string) => ((await take(item)) ? close() : setRefused(true));
  const resume = (work: string) => {
    open(work, "That work");
    close();
  };
  return (
    <>
      <textarea
        aria-label="Text to read"
        rows={4}
        placeholder="A tag, a picture, a link, a list of moves, a wiki page or a script"
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <p class="row">
        <button onClick={() => void read(text)}>Read it</button>
        <input
          type="file"
          aria-label="A file to read"
          onChange={({ currentTarget }) => currentTarget.files?.[0] && void read(currentTarget.files[0])}
        />
      </p>
      {isRefused && <p class="problem">{notice.value}</p>}
      {saved().length > 0 && <h3>Recent work in this browser</h3>}
      <div class="row">
        {saved().map(({ key, time, text: work }) => (
          <button key={key} data-recent onClick={() => resume(work)}>
            {new URLSearchParams(work).get("view")}, {new Date(time).toLocaleString()}
          </button>
        ))}
      </div>
    </>
  );
}

export function Menu() {
  const [shown, setShown] = useState<"open" | "link">();
  const close = () => setShown(undefined);
  const choose = (board: string) => {
    offered.value = undefined;
    showBoard(board);
  };
  return (
    <div class="row menu">
      <button onClick={() => setShown("open")}>Open</button>
      <button onClick={() => setShown("link")}>Link</button>
      {shown === "open" && (
        <Dialog title="Open" onClose={close}>
          <Open close={close} />
        </Dialog>
      )}
      {shown === "link" && (
        <Dialog title="A link to all that is here" onClose={close}>
          <textarea
            aria-label="The link"
            rows={5}
            readonly
            value={link()}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          <CopyButton text={link()} />
        </Dialog>
      )}
      {offered.value && (
        <Dialog title="Choose a diagram" onClose={() => (offered.value = undefined)}>
          {offered.value.problems.map((problem) => (
            <p key={problem} class="problem">
              {problem}
            </p>
          ))}
          <Gallery
            items={offered.value.pictures.map((picture, index) => ({ name: `Diagram ${index + 1}`, picture }))}
            onChoose={choose}
          />
        </Dialog>
      )}
    </div>
  );
}

export function MemoryLimit() {
  return (
    <label>
      A search may take{" "}
      <select
        aria-label="Memory limit"
        value={megabytes.value}
        onChange={({ currentTarget }) => (megabytes.value = Number(currentTarget.value))}
      >
        {MEMORY_CHOICES.map((size) => (
          <option key={size} value={size}>
            {size} MB
          </option>
        ))}
      </select>
    </label>
  );
}
