#!/usr/bin/env node
// The page's own Clang and its `ar`, as commands. The parser behind the hints is written in C, and with
// these Cargo can build it for WebAssembly on a machine that has no such compiler.
//   llvm.js clang|ar ARGUMENT...

import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { commands, Exit } from "@yowasp/clang";

const [tool, ...words] = process.argv.slice(2);

function contentOf(name) {
  if (!fs.statSync(name).isDirectory()) return fs.readFileSync(name);
  return Object.fromEntries(fs.readdirSync(name).map((it) => [it, contentOf(path.join(name, it))]));
}

// The tool sees only the files that it is handed. Each one that a word names gets a numbered folder.
const files = {};
const written = words[tool === "ar" ? 1 : words.indexOf("-o") + 1];
let output;
const moved = words.map((word, index) => {
  if (word !== written && !fs.existsSync(word)) return word;
  const name = path.basename(word);
  if (word === written) output = [index, name];
  // A source includes the files beside it.
  if (word.endsWith(".c")) files[index] = contentOf(path.dirname(word));
  else files[index] = fs.existsSync(word) ? { [name]: contentOf(word) } : {};
  return `${index}/${name}`;
});

try {
  // The grammars need a C library's headers, which Clang has only for its own target.
  const kept = moved.filter((word) => !word.startsWith("--target="));
  const made = await commands[tool](kept, files, { decodeASCII: false, fetchProgress: () => {} });
  if (tool === "ar" || words.includes("-o")) fs.writeFileSync(written, made[output[0]][output[1]]);
} catch (error) {
  if (!(error instanceof Exit)) throw error;
  process.exitCode = error.code;
}
