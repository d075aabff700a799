import * as wasm from "../wasm/hnefi.js";
import { readBytes } from "./platform.js";

let loading: Promise<void> | undefined;
let compiled: WebAssembly.Module | undefined;

/** Loads the WebAssembly. Wait for it once before you call anything else. */
export function init(): Promise<void> {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(): Promise<void> {
  // To compile it as it arrives would need the server to know its media type.
  const module = await WebAssembly.compile(
    await readBytes(new URL("../wasm/hnefi_bg.wasm", import.meta.url).href),
  );
  await wasm.default({ module_or_path: module });
  compiled = module;
}

export function compiledModule(): WebAssembly.Module {
  if (!compiled) throw new Error("wait for init() before you use Hnefi");
  return compiled;
}

/** @internal The bindings, which are of no use before `init`. */
export function bindings(): typeof wasm {
  compiledModule();
  return wasm;
}
