// Clang, made to take what Luogu's GCC takes.

import type * as Clang from "@yowasp/clang";
import stdcpp from "../../include/bits/stdc++.h";
import checks from "../../include/checks.h";
import istream from "../../include/istream.h";
import runtime from "../../include/runtime.c";
import type { CompileReply, CompileRequest } from "./messages";
import { fetchOnlyFrom, importTool, MAX_MEMORY, onRequest } from "./serve";

const INCLUDE = { bits: { "stdc++.h": stdcpp }, "checks.h": checks, istream };
const FLAGS = [
  "-O1 -DONLINE_JUDGE -Wall -fno-exceptions -fno-color-diagnostics -Iinclude -include checks.h",
  // Errors to Clang, and only warnings to GCC.
  "-Wno-c++11-narrowing -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion",
  "-Wno-incompatible-pointer-types -Wno-error=return-mismatch -Wno-register -Wno-reserved-user-defined-literal",
  // The driver knows of no checks for WebAssembly, but the compiler behind it makes them.
  "-Xclang -fsanitize=array-bounds,return -Xclang -fsanitize-recover=array-bounds",
  "-D_WASI_EMULATED_PROCESS_CLOCKS -lwasi-emulated-process-clocks",
  // With the stack first in memory, an overflow traps, and spoils no array.
  `-Wl,--stack-first,-z,stack-size=${8 << 20},--max-memory=${MAX_MEMORY},--strip-all`,
].flatMap((line) => line.split(" "));

let clang: typeof Clang;
let runtimeObject: Clang.Tree;

async function run(
  command: "clang" | "clang++",
  words: string[],
  files: Clang.Tree,
): Promise<{ made?: Clang.Tree; said: string }> {
  let said = "";
  const decoder = new TextDecoder();
  const listen = (bytes: Uint8Array | null): void => {
    said += decoder.decode(bytes ?? undefined, { stream: true });
  };
  try {
    const made = await clang.commands[command](words, files, {
      stdout: listen,
      stderr: listen,
      decodeASCII: false,
    });
    return { made, said };
  } catch (error) {
    if (error instanceof clang.Exit) return { said };
    throw error;
  }
}

/** Two things that no flag can do. Lines keep their numbers. */
function asGccTakesIt(code: string, standard: string): string {
  // GCC lets main go without its type.
  const typed = code.replace(/^(?<!\w\s+)main\s*\(/m, "int main(");
  // libc++ has these names of C++11 even under C++98, where a solution may use them for its own.
  const taken = /(?<!\.|->|::)\b(begin|end|next|prev|move|ref|rank|hash)\b/g;
  return standard === "c++98" ? typed.replace(taken, "$1_") : typed;
}

onRequest(async ({ files, recipe }: CompileRequest) => {
  const { fileName, code, standard = "" } = recipe;
  if (files) {
    fetchOnlyFrom(files);
    clang = await importTool<typeof Clang>("clang.js");
    await clang.runLLVM(undefined, {}, { fetchProgress: () => undefined });
    runtimeObject =
      (await run("clang", ["-O1", "-c", "runtime.c"], { "runtime.c": runtime })).made ?? {};
  }
  const isCpp = standard.startsWith("c++");
  const words = [
    `-std=${standard}`,
    `-DGRIDSYM_SOURCE="${fileName}"`,
    fileName,
    "runtime.o",
    "-o",
    "program",
    ...FLAGS,
  ];
  const { made, said } = await run(isCpp ? "clang++" : "clang", words, {
    ...runtimeObject,
    [fileName]: asGccTakesIt(code, standard),
    include: INCLUDE,
  });
  const reply: CompileReply =
    made?.program instanceof Uint8Array
      ? {
          module: await WebAssembly.compile(made.program.slice()),
          messages: said,
          rowLine: /^solution\.cpp:(\d+):.*gridsym reads a row/m.exec(said)?.[1],
        }
      : { messages: said };
  postMessage(reply);
});
