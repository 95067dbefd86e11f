// Builds the WebAssembly module, and from it the package and the explorer in dist/.

import { gzipAsync } from "@gfx/zopfli";
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";

/** @type {import("esbuild").BuildOptions} */
const BUNDLE = {
  bundle: true,
  minify: true,
  target: "es2022",
  loader: { ".gz": "binary", ".txt": "text" },
  logLevel: "warning",
};

/**
 * Gives what the program prints.
 * @param {string} program
 * @param {string[]} args
 */
function run(program, ...args) {
  return execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

async function buildModule() {
  if (!existsSync(run("rustc", "--print", "target-libdir", "--target", TARGET).trim())) {
    run("rustup", "target", "add", TARGET);
  }
  const folder = "../target/web";
  const common = ["--locked", "--target-dir", folder, "--package"];
  run("cargo", "build", ...common, "slidespace-web", "--release", "--target", TARGET);
  const module = `${folder}/${TARGET}/release/slidespace_web.wasm`;
  run("cargo", "run", ...common, "slidespace-bindgen", "--", module, "generated");
  const glue = readFileSync("generated/core.js", "utf8").replace(
    /new Text(De|En)coder/g,
    "new Utf8$1coder",
  );
  writeFileSync(
    "generated/core.js",
    `import { Utf8Decoder, Utf8Encoder } from "../src/text.js";\n${glue}`,
  );
  // Zopfli writes the same format as zlib does, 5% smaller.
  const packed = await gzipAsync(readFileSync("generated/core_bg.wasm"), { numiterations: 1 });
  writeFileSync("generated/core.wasm.gz", packed);
}

async function buildPackage() {
  await build({ ...BUNDLE, entryPoints: ["src/index.ts"], format: "esm", outdir: "dist/package" });
  run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "tsconfig.package.json");
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
    copyFileSync(`../${licence}`, `dist/package/${licence}`);
  }
  writeFileSync("dist/package/NOTICE", packageNotices());
}

/**
 * The licence of a bundled package, which asks to go with every copy.
 * @param {string} name
 * @param {string} file
 */
function notice(name, file) {
  return `This includes ${name}.\n\n${readFileSync(`node_modules/${name}/${file}`, "utf8")}\n`;
}

function packageNotices() {
  return notice("lossless-json", "LICENSE.md") + notice("fflate", "LICENSE");
}

/** @param {string} entry */
async function bundled(entry) {
  const { outputFiles } = await build({ ...BUNDLE, entryPoints: [entry], write: false });
  return outputFiles.map((file) => file.text).join("");
}

async function buildExplorer() {
  // A page that is one file starts its workers from text.
  writeFileSync("generated/worker.txt", await bundled("explorer/work/worker.ts"));
  writeFileSync("generated/report.txt", await bundled("explorer/styles/report.css"));
  const script = await bundled("explorer/main.tsx");
  /** @type {Record<string, string>} */
  const parts = {
    script,
    hash: createHash("sha256").update(script).digest("base64"),
    style: await bundled("explorer/styles/main.css"),
    notices: notice("preact", "LICENSE") + packageNotices(),
  };
  const template = readFileSync("explorer/page.html", "utf8");
  const page = template.replace(/__(\w+)__/g, (_, name) => parts[name] ?? "");
  writeFileSync("dist/explorer.html", page);
  console.error(`web/dist/explorer.html: ${(page.length / 1e6).toFixed(2)} MB`);
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
await buildModule();
await buildPackage();
await buildExplorer();
