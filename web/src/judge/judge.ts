// From code to a finished examination. The engine says what to run, and what it means.

import { type Build, Examination, maxOutput, standards } from "../../engine/engine";
import { compile } from "./compiler";
import { download, sizeOf } from "./download";
import { checkLanguage, checkMessages } from "./limits";
import { Runner, TIME_LIMIT_MS } from "./runner";
import type { Draft } from "./saved";

export type Progress =
  { doing: "compiling" } | { doing: "downloading" | "running"; done: number; total: number };

/** Each Python program gets a new worker, which starts sooner from code that has run before. */
let interpreter: WebAssembly.Module | undefined;

export async function judge(
  { code, syntax }: Draft,
  progress: (now: Progress) => void,
): Promise<Examination> {
  checkLanguage(code);
  const kit = syntax === "py" ? "python" : "clang";
  const files = await download(kit, (done) => {
    progress({ doing: "downloading", done, total: sizeOf(kit) });
  });
  progress({ doing: "compiling" });

  let runner: Runner | undefined;
  try {
    let build: Build;
    if (syntax === "py") {
      interpreter ??= await WebAssembly.compile(files["pyodide.asm.wasm"] ?? new ArrayBuffer());
      runner = new Runner("run-python", { code, interpreter, files }, maxOutput());
      const { syntaxError } = await runner.start();
      build = {
        failed: syntaxError !== undefined,
        messages: syntaxError ?? "",
        otherStandard: undefined,
      };
    } else {
      const { module, rowLine, ...compiled } = await compile(code, standards(syntax), files);
      runner = module && new Runner("run-wasm", { module, rowLine }, maxOutput());
      build = compiled.build;
    }
    checkMessages(build.messages, syntax);

    const examination = new Examination(code, syntax, build, TIME_LIMIT_MS);
    // The one build has the checks in it, and runs one case at a time, so it serves every batch.
    for (let batch = examination.next(); batch && runner; batch = examination.next()) {
      const total = batch.inputs.length;
      const outcomes = await runner.run(batch.inputs, (done) => {
        progress({ doing: "running", done, total });
      });
      for (const outcome of outcomes) checkMessages(outcome.stderr, syntax);
      examination.record({ outcomes });
    }
    return examination;
  } finally {
    runner?.close();
  }
}
