// From code to its judgement. The engine says what to build and run, and what it means.

import startEngine, {
  type Batch,
  type Build,
  examine,
  type Judgement,
  type Outcomes,
  type Recipe,
  type Tools,
} from "../../engine/judge";
import type { Files } from "../workers/messages";
import { compile, stopCompiling } from "./compiler";
import { download, sizeOf } from "./download";
import { checkLanguage, checkMessages, OurLimit } from "./limits";
import { Runner, TIME_LIMIT_MS } from "./runner";
import type { Draft, Syntax } from "./saved";

export type Progress =
  | { doing: "compiling" }
  | { doing: "downloading"; done: number; total: number }
  /** `sum` counts the runs of earlier batches too. */
  | { doing: "running"; done: number; total: number; sum: number };

/** The pupil has stopped a search. */
export class Stopped extends Error {}

/** A search ends by itself. This is for a slow device, or edits that keep hanging. */
const SEARCH_MS = 180_000;

/** Each Python program gets a new worker, which starts sooner from code that has run before. */
let interpreter: WebAssembly.Module | undefined;

export async function judge(
  { code, syntax }: Draft,
  progress: (now: Progress) => void,
): Promise<Judgement> {
  checkLanguage(code);
  const kit = syntax === "py" ? "python" : "clang";
  const files = await download(kit, (done) => {
    progress({ doing: "downloading", done, total: sizeOf(kit) });
  });
  await startEngine({ module_or_path: files["judge_bg.wasm"] ?? new ArrayBuffer() });
  const workshop = new Workshop(syntax, files, progress);
  try {
    return await examine(workshop, code, syntax, TIME_LIMIT_MS);
  } finally {
    workshop.close();
  }
}

/** Looks for a repair, which the judgement then holds. Its compiler has been loaded already. */
export async function search(
  judgement: Judgement,
  { syntax }: Draft,
  stop: AbortSignal,
  progress: (now: Progress) => void,
): Promise<void> {
  const files = await download(syntax === "py" ? "python" : "clang", () => undefined);
  const deadline = performance.now() + SEARCH_MS;
  const outOfTime = new Error("out of time");
  const workshop = new Workshop(syntax, files, (now) => {
    stop.throwIfAborted();
    if (performance.now() > deadline) throw outOfTime;
    progress(now);
  });
  // Without this, a stop would wait for the compiler.
  stop.addEventListener("abort", stopCompiling);
  try {
    await judgement.search(workshop);
  } catch (error) {
    if (error !== outOfTime && !stop.aborted) throw error;
  } finally {
    stop.removeEventListener("abort", stopCompiling);
    workshop.close();
  }
  stop.throwIfAborted();
}

/** The builds and the running programs of one judgement, or of one search. */
class Workshop implements Tools {
  private readonly runners: Runner[] = [];
  /** Every build here has the checks in it, so one serves all the purposes that the engine has. */
  private readonly builds = new Map<string, Build>();
  private runs = 0;

  constructor(
    private readonly syntax: Syntax,
    private readonly files: Files,
    private readonly progress: (now: Progress) => void,
  ) {}

  async build(recipe: Recipe): Promise<Build> {
    const key = JSON.stringify(recipe);
    const build = this.builds.get(key) ?? (await this.buildAnew(recipe));
    // Under a standard that is wrong for the source, an error may only look like one of our limits.
    if (this.builds.size === 0) checkMessages(build.messages, this.syntax);
    this.builds.set(key, build);
    return build;
  }

  needsGcc(): Error {
    return new OurLimit("gcc", this.syntax);
  }

  async run({ program, inputs }: Batch): Promise<Outcomes> {
    const runner = this.runners[program];
    if (!runner) throw new Error("no such program");
    const outcomes = await runner.run(inputs, (done) => {
      this.progress({ doing: "running", done, total: inputs.length, sum: this.runs + done });
    });
    this.runs += outcomes.length;
    for (const outcome of outcomes) checkMessages(outcome.stderr, this.syntax);
    return { outcomes };
  }

  close(): void {
    for (const runner of this.runners) runner.close();
  }

  private async buildAnew(recipe: Recipe): Promise<Build> {
    const { files, runners } = this;
    const program = runners.length;
    this.progress({ doing: "compiling" });
    if (this.syntax === "py") {
      interpreter ??= await WebAssembly.compile(files["pyodide.asm.wasm"] ?? new ArrayBuffer());
      const runner = new Runner("run-python", { code: recipe.code, interpreter, files });
      runners.push(runner);
      const { syntaxError } = await runner.start();
      return { program: syntaxError ? undefined : program, messages: syntaxError ?? "" };
    }
    const { module, rowLine, messages, overrun, isTooLarge } = await compile(recipe, files);
    if (isTooLarge) throw new OurLimit("size", this.syntax);
    if (!module) return { program: undefined, messages, overrun };
    runners.push(new Runner("run-wasm", { module, rowLine }));
    return { program, messages };
  }
}
