// What the page is for, with examples and the named templates.

import { useState } from "preact/hooks";
import { Gallery } from "../board/Gallery";
import { useCall } from "../core/task";
import { EXAMPLES } from "../work/examples";
import { showBoard } from "../work/paste";
import { change } from "../work/state";

export function Welcome() {
  return (
    <section class="welcome" aria-label="Examples">
      <p class="lead">
        Draw a Hex position, or paste a HexWiki tag, a HexWorld link or an SGF file. The answers are proved, and nothing
        leaves your browser.
      </p>
      <div class="row chips">
        <button onClick={() => document.getElementById("templates")?.scrollIntoView({ behavior: "smooth" })}>
          Templates ↓
        </button>
        {EXAMPLES.map(({ title, work }) => (
          <button key={title} onClick={() => change(work)}>
            {title}
          </button>
        ))}
      </div>
    </section>
  );
}

export function Templates() {
  const all = useCall((core) => core.templates(), null).value ?? [];
  const [filter, setFilter] = useState("");
  const plain = (name: string) => name.toLowerCase().replaceAll(/[-_ ]/g, "");
  const choose = (board: string) => {
    showBoard(board);
    scrollTo({ top: 0 });
  };
  return (
    <section id="templates" aria-label="Templates">
      <h2 class="row">
        Templates
        <input
          type="search"
          placeholder="Find by name"
          aria-label="Find a template"
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
      </h2>
      <Gallery items={all.filter(({ name }) => plain(name).includes(plain(filter)))} onChoose={choose} />
    </section>
  );
}
