// The pupil's code, kept between visits. These keys and their meanings never change.

export const SYNTAXES = { cpp: "C++", c: "C", py: "Python" };
export type Syntax = keyof typeof SYNTAXES;

export function isSyntax(name: string): name is Syntax {
  return Object.hasOwn(SYNTAXES, name);
}

export interface Draft {
  code: string;
  syntax: Syntax;
}

// A browser may forbid storage. The page still works then, but forgets.

export function load(): Draft {
  try {
    const syntax = localStorage.getItem("gridsym.syntax") ?? "";
    return {
      code: localStorage.getItem("gridsym.code") ?? "",
      syntax: isSyntax(syntax) ? syntax : "cpp",
    };
  } catch {
    return { code: "", syntax: "cpp" };
  }
}

export function save({ code, syntax }: Draft): void {
  try {
    localStorage.setItem("gridsym.code", code);
    localStorage.setItem("gridsym.syntax", syntax);
  } catch (error) {
    console.warn(error);
  }
}
