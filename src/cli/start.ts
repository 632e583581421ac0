#!/usr/bin/env node
// Starts the command from bytecode, since to parse and compile it would take longer than a small run. It is built as
// CommonJS chunks for that: Node 20 takes bytecode for a script, but not for a module.
import type { Script } from "node:vm";

// An import would load all that these modules offer, such as their streams and promises.
const { existsSync, readFileSync, writeFileSync } = process.getBuiltinModule("node:fs");
const { join } = process.getBuiltinModule("node:path");
const vm = process.getBuiltinModule("node:vm");
const requirePackage = process.getBuiltinModule("node:module").createRequire(import.meta.url);

const chunks = new Map<string, { readonly script: Script; exports: object }>();

/** Bytecode suits only the Node that made it, and V8 does not notice every difference. Any other Node compiles the text. */
function bytecodePath(path: string): string {
  return `${path}.${process.version}-${process.platform}-${process.arch}`;
}

/** The `require` of a chunk. */
function load(name: string): object {
  if (!name.startsWith("./")) return requirePackage(name) as object;
  const path = join(import.meta.dirname, "command", name);
  if (!chunks.has(path)) {
    const source = `(function (exports, require, __filename) {${readFileSync(path, "utf8")}\n})`;
    const cachedData = existsSync(bytecodePath(path)) ? readFileSync(bytecodePath(path)) : undefined;
    const chunk = { script: new vm.Script(source, { filename: path, cachedData }), exports: {} };
    chunks.set(path, chunk);
    chunk.script.runInThisContext()(chunk.exports, load, path);
    // V8 looks a getter up at each use, but takes the field of a prototype as a constant.
    chunk.exports = Object.create({ ...chunk.exports }) as object;
  }
  return chunks.get(path)!.exports;
}

/** For the build: stores the bytecode of each function that has run so far. */
export function saveBytecode(): void {
  for (const [path, { script }] of chunks) writeFileSync(bytecodePath(path), script.createCachedData());
}

load("./main.cjs");
