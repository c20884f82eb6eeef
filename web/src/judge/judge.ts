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
import { download, kitFor, sizeOf } from "./download";
import { checkMessages, OurLimit } from "./limits";
import { Runner, TIME_LIMIT_MS } from "./runner";
import type { Draft, Syntax } from "./saved";

export type Progress =
  | { doing: "compiling" }
  | { doing: "downloading"; done: number; total: number }
  /** `sum` counts the runs of earlier batches too. */
  | { doing: "running"; done: number; total: number; sum: number };

/** A search ends by itself. This is for a slow device, or edits that keep hanging. */
const SEARCH_MS = 180_000;

/** The smaller is enough for a traceback, or the report of a check. A watched program tells more. */
const KEPT_STDERR = { ofAVerdict: 8000, ofATrial: 1 << 20 };

/** Each Python program gets a new worker, which starts sooner from code that has run before. */
let interpreter: WebAssembly.Module | undefined;

/** Fetches and starts what a language needs, unless that has been done. */
export async function load(
  syntax: Syntax,
  stop: AbortSignal,
  progress: (now: Progress) => void,
): Promise<Files> {
  const kit = kitFor(syntax);
  const files = await download(kit, stop, (done) => {
    progress({ doing: "downloading", done, total: sizeOf(kit) });
  });
  await startEngine({ module_or_path: files["judge_bg.wasm"] ?? new ArrayBuffer() });
  return files;
}

export async function judge(
  { code, syntax }: Draft,
  stop: AbortSignal,
  progress: (now: Progress) => void,
): Promise<Judgement> {
  return inWorkshop(syntax, stop, progress, (tools) => examine(tools, code, syntax, TIME_LIMIT_MS));
}

/** Looks for a repair, which the judgement then holds. */
export async function search(
  judgement: Judgement,
  { syntax }: Draft,
  stop: AbortSignal,
  progress: (now: Progress) => void,
): Promise<void> {
  const deadline = performance.now() + SEARCH_MS;
  const outOfTime = new Error("out of time");
  const watched = (now: Progress): void => {
    if (performance.now() > deadline) throw outOfTime;
    progress(now);
  };
  try {
    await inWorkshop(syntax, stop, watched, (tools) => judgement.search(tools));
  } catch (error) {
    if (error !== outOfTime) throw error;
  }
}

/** A stop ends the compiler and the programs at once. Whatever `work` makes of that is dropped. */
async function inWorkshop<Result>(
  syntax: Syntax,
  stop: AbortSignal,
  progress: (now: Progress) => void,
  work: (tools: Tools) => Promise<Result>,
): Promise<Result> {
  const workshop = new Workshop(syntax, await load(syntax, stop, progress), (now) => {
    stop.throwIfAborted();
    progress(now);
  });
  const close = (): void => {
    stopCompiling();
    workshop.close();
  };
  stop.addEventListener("abort", close);
  try {
    return await work(workshop);
  } finally {
    stop.removeEventListener("abort", close);
    workshop.close();
    stop.throwIfAborted();
  }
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
    const keptStderr = recipe.isTrial ? KEPT_STDERR.ofATrial : KEPT_STDERR.ofAVerdict;
    this.progress({ doing: "compiling" });
    if (this.syntax === "py") {
      interpreter ??= await WebAssembly.compile(files["pyodide.asm.wasm"] ?? new ArrayBuffer());
      const runner = new Runner("run-python", {
        code: recipe.code,
        interpreter,
        files,
        keptStderr,
      });
      runners.push(runner);
      const { syntaxError } = await runner.start();
      return { program: syntaxError ? undefined : program, messages: syntaxError ?? "" };
    }
    const { module, rowLines = [], messages, overrun, isTooLarge } = await compile(recipe, files);
    if (isTooLarge) throw new OurLimit("size", this.syntax);
    if (!module) return { program: undefined, messages, overrun };
    runners.push(new Runner("run-wasm", { module, rowLines, keptStderr }));
    return { program, messages };
  }
}
