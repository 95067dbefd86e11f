import packed from "../generated/core.wasm.gz";

let compiled: Promise<WebAssembly.Module> | undefined;

/** The module is part of the script, so it needs no fetch, no file and no bundler's setting. */
export function compiledModule(): Promise<WebAssembly.Module> {
  compiled ??= compile();
  return compiled;
}

async function compile(): Promise<WebAssembly.Module> {
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}
