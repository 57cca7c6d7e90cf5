// A search in progress, or why the last one gave nothing.

import { useEffect, useState } from "preact/hooks";
import type { Search } from "../core/task";

export function Searching({ search: { progress, failure, stop } }: { search: Search }) {
  const [now, setNow] = useState(0);
  useEffect(() => {
    const timer = progress && setInterval(() => setNow(performance.now()), 250);
    return () => clearInterval(timer);
  }, [progress?.since]);
  if (progress === undefined) {
    return failure ? (
      <p class="problem" role="alert">
        {failure}
      </p>
    ) : null;
  }
  const { since, done, megabytes } = progress;
  const figures = [
    `${Math.max(0, Math.floor((now - since) / 1000))} s`,
    done !== undefined && `about ${Math.floor(done * 100)}%`,
    megabytes && `${megabytes} MB`,
  ];
  return (
    <div class="searching row">
      {done === undefined ? (
        <progress key="unknown" aria-label="Searching" />
      ) : (
        <progress aria-label="Searching" value={done} />
      )}
      <span>{figures.filter(Boolean).join(", ")}</span>
      <button onClick={stop}>Stop</button>
    </div>
  );
}
