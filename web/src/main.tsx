// The frame of the page, and its start.

import { type FunctionComponent, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { MemoryLimit, Menu } from "./Menu";
import "./style.css";
import { BoardView } from "./views/BoardView";
import { CompareView } from "./views/CompareView";
import { LadderView } from "./views/LadderView";
import { PlayView } from "./views/PlayView";
import { ReviewView } from "./views/ReviewView";
import { Templates, Welcome } from "./views/Welcome";
import { VIEWS, type View } from "./work/format";
import { isTyping, listenForPastes } from "./work/paste";
import { adjust, notice, redo, restore, undo, work } from "./work/state";

/** The editor is larger than all the rest of the page's code, so it comes when it is wanted. */
function ScriptView() {
  const [loaded, setLoaded] = useState<{ default: FunctionComponent }>();
  useEffect(
    () =>
      void import("./views/ScriptView").then(
        setLoaded,
        () => (notice.value = "The editor could not be loaded. Reload the page."),
      ),
    [],
  );
  return loaded ? <loaded.default /> : null;
}

const PAGES: Record<View, [title: string, page: FunctionComponent]> = {
  board: ["Board", BoardView],
  compare: ["Compare", CompareView],
  play: ["Play", PlayView],
  ladder: ["Ladders", LadderView],
  review: ["Review", ReviewView],
  script: ["Script", ScriptView],
};

function App() {
  const { view } = work.value;
  const Page = PAGES[view][1];
  return (
    <>
      <header>
        <h1>
          <img src="./icon.svg" alt="" width={28} height={28} /> hexcgt
        </h1>
        <nav aria-label="Views">
          {VIEWS.map((name) => (
            <button key={name} aria-current={name === view && "page"} onClick={() => adjust({ view: name })}>
              {PAGES[name][0]}
            </button>
          ))}
        </nav>
        <Menu />
      </header>
      {notice.value && (
        <p class="notice problem row" role="alert">
          <span>{notice.value}</span>
          <button onClick={() => (notice.value = "")}>Dismiss</button>
        </p>
      )}
      <main>
        {view === "board" && <Welcome />}
        <Page />
        {view === "board" && <Templates />}
      </main>
      <footer class="row">
        <span>Red is the dark, solid stone and joins top to bottom. Blue is the light one in a ring.</span>
        <MemoryLimit />
      </footer>
    </>
  );
}

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping(event)) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});
listenForPastes();
restore();
render(<App />, document.getElementById("app") as HTMLElement);
