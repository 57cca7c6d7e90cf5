// Where work is kept. A tab has its own copy for reloads, and its own entry in the list that all tabs share.

const OWN = "hexcgt:work";
const PREFIX = "hexcgt:saved:";
const MOST_ENTRIES = 30;

export interface Saved {
  key: string;
  time: number;
  text: string;
}

/** No other tab, and no other visit of this one, writes under it. */
let key = freshKey();

function freshKey(): string {
  return PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** A browser may refuse all storage. */
function orElse<T>(fallback: T, use: () => T): T {
  try {
    return use();
  } catch {
    return fallback;
  }
}

/** The newest first. An entry is its time, a blank and the work. */
export function saved(): Saved[] {
  const entries = orElse([], () => Object.entries<string>(localStorage));
  return entries
    .filter(([name]) => name.startsWith(PREFIX))
    .map(([name, entry]) => ({ key: name, time: parseInt(entry), text: entry.slice(entry.indexOf(" ") + 1) }))
    .sort((one, other) => other.time - one.time);
}

export function own(): string | null {
  return orElse(null, () => sessionStorage.getItem(OWN));
}

/** Leaves the present entry in the list as it is, and writes a new one from now on. */
export function branch(): void {
  key = freshKey();
}

/** Whether it could be saved. */
export function save(text: string): boolean {
  return orElse(false, () => {
    sessionStorage.setItem(OWN, text);
    const others = saved().filter((entry) => entry.key !== key);
    if (others.some((entry) => entry.text === text) && localStorage.getItem(key) === null) return true;
    others.slice(MOST_ENTRIES - 1).forEach((entry) => localStorage.removeItem(entry.key));
    localStorage.setItem(key, `${Date.now()} ${text}`);
    return true;
  });
}

export function setting(name: string): string | null {
  return orElse(null, () => localStorage.getItem(`hexcgt:${name}`));
}

export function setSetting(name: string, value: string): void {
  orElse(undefined, () => localStorage.setItem(`hexcgt:${name}`, value));
}
