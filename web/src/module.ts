import { gunzipSync } from "fflate";
import packed from "../generated/core.wasm.gz";

let compiled: Promise<WebAssembly.Module> | undefined;

/** The module is part of the script, so it needs no fetch, no file and no bundler's setting. */
export function compiledModule(): Promise<WebAssembly.Module> {
  // The platform's own unpacking needs streams, which jsdom lacks.
  compiled ??= WebAssembly.compile(gunzipSync(packed));
  return compiled;
}
