// The pupil's code, and the code that it has replaced.

import { keep, recall } from "../storage";

export const SYNTAXES = { cpp: "C++", c: "C", py: "Python" };
export type Syntax = keyof typeof SYNTAXES;

export function isSyntax(name: string): name is Syntax {
  return Object.hasOwn(SYNTAXES, name);
}

export interface Draft {
  code: string;
  syntax: Syntax;
}

const MOST_REPLACED = 20;

export function load(): Draft {
  const syntax = recall("syntax") ?? "";
  return { code: recall("code") ?? "", syntax: isSyntax(syntax) ? syntax : "cpp" };
}

export function save({ code, syntax }: Draft): void {
  keep("code", code);
  keep("syntax", syntax);
}

/** The latest comes last. */
export function loadReplaced(): Draft[] {
  return JSON.parse(recall("replaced") ?? "[]") as Draft[];
}

export function saveReplaced(drafts: Draft[]): void {
  keep(
    "replaced",
    JSON.stringify(drafts.filter((draft) => draft.code.trim()).slice(-MOST_REPLACED)),
  );
}
