// What the page and its workers say to each other.

import type { Input, Outcome, Recipe } from "../../engine/engine";

/** A compiler's files, unpacked, by name. */
export type Files = Record<string, ArrayBuffer>;

export interface CompileRequest {
  /** Only the first time. */
  files?: Files;
  recipe: Recipe;
}

export interface CompileReply {
  module?: WebAssembly.Module;
  messages: string;
  /** The first line that reads a row with `>>`: see include/istream.h. */
  rowLine?: string;
}

export type Program =
  | { module: WebAssembly.Module; rowLine?: string }
  | { code: string; interpreter: WebAssembly.Module; files: Files };

/** First the program, which gets one reply; then batches, which get a reply for each input. */
export type RunRequest = { program: Program; maxOutput: number } | { inputs: Input[] };

export interface RunReply {
  syntaxError?: string;
  outcome?: Outcome;
  /** The worker cannot run another case. */
  isLast?: boolean;
}
