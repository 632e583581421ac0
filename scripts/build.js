// Builds dist/: the grammar's bundle, then the compiler, then patterns/ with that compiler, then the entry points and
// the command.
// With --quick it leaves out the bytecode and the types, and goes on past a rule set that has an error.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join } from "node:path";
import { build } from "rolldown";

process.chdir(join(import.meta.dirname, ".."));
const quick = process.argv.includes("--quick");

function runTool(name, script, ...args) {
  const folder = dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
  execFileSync(process.execPath, [join(folder, script), ...args], { stdio: ["ignore", process.stderr, "inherit"] });
}

function bundle(input, dir, output = { format: "esm" }) {
  // The runtime is one chunk, in which V8 can treat every class and table as a constant.
  const groups = [{ name: "core", test: /src[\\/](ir|mlir|engine|runtime)[\\/.]/ }];
  // Less text starts faster, and V8 holds ASCII in half the room. Names stay, for stack traces and profiles.
  const minify = { compress: false, mangle: false, codegen: { removeWhitespace: true, asciiOnly: true } };
  return build({
    input,
    platform: "node",
    external: (id) => /^[@\w]/.test(id) && !isAbsolute(id) && id !== "rulewright/runtime",
    preserveEntrySignatures: "allow-extension",
    output: { dir, codeSplitting: { groups }, minify, comments: false, ...output },
  });
}

/** The entry point for Node: inside the command it gives the command's own classes, which `instanceof` must agree on. */
async function writeNodeEntry(entry) {
  const names = Object.keys(await import(`../dist/${entry}.js`));
  const source = `globalThis[Symbol.for("rulewright.command")]?.${entry} ?? own`;
  writeFileSync(
    `dist/${entry}.node.js`,
    `import * as own from "./${entry}.js";\nexport const { ${names.join(", ")} } = ${source};\n`,
  );
}

/** Generates each `.rules` file of a folder, and gives the names of those that are now there. */
async function generateFolder(folder, { checkFile, generateFile }) {
  const names = [];
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".rules"))) {
    const path = join(folder, file);
    try {
      writeFileSync(`${path}.ts`, await generateFile(checkFile(path).program, `${path}.ts`));
      names.push(file.slice(0, -".rules".length));
    } catch (error) {
      console.error(error.diagnostics ? error.message : error);
      if (!quick) process.exit(1);
    }
  }
  return names;
}

function hashSources() {
  const files = ["grammar", "patterns", "scripts", "src"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => /\.(js|ohm|rules|ts)$/.test(path) && !/\.rules\.ts$|\.ohm-bundle\./.test(path));
  const hash = createHash("sha256");
  for (const path of [...files.sort(), "package.json", "tsconfig.json"]) hash.update(path).update(readFileSync(path));
  return hash.digest("hex");
}

const camelCase = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

// The cache of compiled rules is keyed on this, so that no entry outlives the compiler that wrote it.
const fingerprint = hashSources();
// npm prepares the package again before `npx` first runs it, which must not take dist/ from under a running command.
const isBuilt = ["dist/fingerprint", "dist/types", "patterns/index.rules.ts"].every(existsSync);
if (isBuilt && readFileSync("dist/fingerprint", "utf8") === fingerprint) process.exit();

rmSync("dist", { recursive: true, force: true });
runTool("@ohm-js/cli", "index.js", "generateBundles", "--withTypes", "--esm", "grammar/rules.ohm");

await bundle({ compile: "./src/compiler/compile.ts" }, "dist/bootstrap");
const compiler = await import("../dist/bootstrap/compile.js");
const dialects = await generateFolder("patterns/dialects", compiler);
const sets = await generateFolder("patterns", compiler);
rmSync("dist/bootstrap", { recursive: true });
writeFileSync(
  "patterns/dialects/index.rules.ts",
  dialects.map((name) => `import ${name} from "./${name}.rules.js";\n`).join("") +
    `export default [${dialects.join(", ")}].flatMap(({ dialects }) => dialects);\n`,
);
writeFileSync(
  "patterns/index.rules.ts",
  sets.map((name) => `export { default as ${camelCase(name)} } from "./${name}.rules.js";\n`).join(""),
);

// The command loads only the sets that it is asked for.
writeFileSync(
  "patterns/loaders.rules.ts",
  `import type { RuleSet } from "rulewright/runtime";\nexport default new Map<string, () => Promise<{ default: RuleSet }>>([\n${sets.map((name) => `  ["${name}", () => import("./${name}.rules.js")],\n`).join("")}]);\n`,
);

await bundle(
  {
    index: "./src/index.ts",
    runtime: "./src/runtime.ts",
    patterns: "./patterns/index.ts",
    compiler: "./src/compiler/index.ts",
    vite: "./src/vite.ts",
    cli: "./src/cli/start.ts",
    "progress-thread": "./src/cli/progress-thread.ts",
  },
  "dist",
);
for (const entry of ["index", "runtime"]) await writeNodeEntry(entry);
await bundle({ main: "./src/cli/main.ts" }, "dist/command", {
  format: "cjs",
  dynamicImportInCjs: false,
  entryFileNames: "[name].cjs",
  chunkFileNames: "[name]-[hash].cjs",
});
chmodSync("dist/cli.js", 0o755);

if (!quick) {
  execFileSync(process.execPath, ["scripts/bytecode.js"], { stdio: ["ignore", "ignore", "pipe"] });
  runTool("typescript", "bin/tsc", "--noCheck");
}
writeFileSync("dist/fingerprint", fingerprint);
