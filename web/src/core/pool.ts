// Workers that each take one call at a time. A search cannot hear a message, so it is stopped by ending its worker.

import { type Remote, wrap } from "comlink";
import { XzReadableStream } from "xz-decompress";
import address from "../../generated/core.wasm.xz?url";
import type { Calls } from "./worker";

export type Core = Remote<Calls>;

interface Hand {
  worker: Worker;
  core: Core;
  ready: Promise<unknown>;
}

/** Most calls that are no longer wanted end sooner than a new worker starts. */
const GRACE_MS = 120;

/** WebAssembly never gives memory back, so a worker that has searched this long is not kept. */
const LONG_MS = 2000;

const MOST_IDLE = 3;

/** What a call throws if its worker has broken down, as opposed to the library refusing it. */
const CRASHES = ["RuntimeError", "RangeError", "InternalError"];

const compiled = fetch(address).then(({ ok, body, status }) => {
  if (!ok || body === null) throw new Error(`the calculator could not be loaded (status ${status}); reload the page`);
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(new XzReadableStream(body), { headers }));
});

const idle: Hand[] = [];

function hire(): Hand {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const core = wrap<Calls>(worker);
  const broken = new Promise((_, reject) => {
    worker.onerror = () => reject(new Error("the calculator could not start; reload the page"));
  });
  return { worker, core, ready: Promise.race([compiled.then((module) => core.start(module)), broken]) };
}

idle.push(hire(), hire());

/** Runs `call` on a free worker. Once `signal` is aborted, the promise is rejected with its reason. */
export async function withCore<T>(call: (core: Core) => Promise<T>, signal?: AbortSignal): Promise<T> {
  signal?.throwIfAborted();
  const hand = idle.pop() ?? hire();
  if (idle.length === 0) idle.push(hire());
  const start = performance.now();
  let isFit = true;
  let timer: number | undefined;
  const dismiss = () => {
    isFit = false;
    hand.worker.terminate();
  };
  let abandon = () => {};
  const abandoned = new Promise<never>((_, reject) => {
    abandon = () => {
      timer = window.setTimeout(dismiss, GRACE_MS);
      reject(signal?.reason as Error);
    };
  });
  signal?.addEventListener("abort", abandon);
  const work = hand.ready
    .catch((error: unknown) => {
      dismiss();
      throw error;
    })
    .then(() => call(hand.core))
    .catch((error: unknown) => {
      if (!(error instanceof Error && CRASHES.includes(error.name))) throw error;
      dismiss();
      throw new Error("the calculation broke off, most likely for want of memory; your work is as it was");
    })
    .finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abandon);
      if (performance.now() - start > LONG_MS || idle.length >= MOST_IDLE) dismiss();
      if (isFit) idle.push(hand);
    });
  return Promise.race([work, abandoned]);
}
