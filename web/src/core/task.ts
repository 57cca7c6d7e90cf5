// Calls to the library, as components use them.

import { proxy } from "comlink";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Limits, Report } from "../../generated/hexcgt_web";
import { megabytes } from "../work/settings";
import { type Core, withCore } from "./pool";

export interface Progress {
  since: number;
  done?: number;
  megabytes?: number;
}

/** What a search takes as its last arguments. */
export type Watch = [Limits, Report];

/** Limits for a search that nobody watches. */
export function within(seconds: number): Watch {
  return [{ seconds, megabytes: megabytes.peek() }, proxy(() => {})];
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export interface Reply<T> {
  value?: T;
  error?: string;
  /** Whether it is still the reply to an earlier key. */
  isStale: boolean;
}

/** The reply to a quick call, which is made again whenever `key` changes. The last one stays until then. */
export function useCall<T>(call: (core: Core) => Promise<T>, key: unknown): Reply<T> {
  const text = JSON.stringify(key);
  const [reply, setReply] = useState<{ value?: T; error?: string; text?: string }>({});
  useLayoutEffect(() => {
    const stop = new AbortController();
    withCore(call, stop.signal).then(
      (value) => setReply({ value, text }),
      (error: unknown) => stop.signal.aborted || setReply({ error: messageOf(error), text }),
    );
    return () => stop.abort();
  }, [text]);
  return { value: reply.value, error: reply.error, isStale: reply.text !== text };
}

export interface Search {
  progress?: Progress;
  /** Why the last one gave nothing. */
  failure?: string;
  /** The promise has no value if the search failed, was stopped, or was overtaken by a change of the key. */
  start: <T>(call: (core: Core, watch: Watch) => Promise<T>, seconds?: number) => Promise<T | undefined>;
  stop: () => void;
}

/** A search that starts on request, and is stopped when `key` changes. */
export function useSearch(key: unknown): Search {
  const [state, setState] = useState<Pick<Search, "progress" | "failure">>({});
  const current = useRef<AbortController | undefined>(undefined);
  const end = (failure?: string) => {
    current.current?.abort();
    setState({ failure });
  };
  useLayoutEffect(() => () => end(), [JSON.stringify(key)]);
  const start: Search["start"] = async (call, seconds) => {
    end();
    const stop = new AbortController();
    const since = performance.now();
    let isRunning = true;
    const report: Report = (done, used) => {
      if (isRunning && !stop.signal.aborted) setState({ progress: { since, done, megabytes: used } });
    };
    current.current = stop;
    setState({ progress: { since } });
    try {
      const limits = { seconds, megabytes: megabytes.peek() };
      const value = await withCore((core) => call(core, [limits, proxy(report)]), stop.signal);
      setState({});
      return value;
    } catch (error) {
      if (!stop.signal.aborted) setState({ failure: messageOf(error) });
      return undefined;
    } finally {
      isRunning = false;
    }
  };
  return { ...state, start, stop: () => end("Stopped.") };
}
