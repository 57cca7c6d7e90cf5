// The library, in a thread of its own.

import { expose } from "comlink";
import * as core from "../../generated/hexcgt_web";

const calls = {
  ...core,
  start: async (module: WebAssembly.Module): Promise<void> => {
    await core.default({ module_or_path: module });
  },
};

export type Calls = typeof calls;

expose(calls);
