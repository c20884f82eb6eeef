// From a file or the clipboard to code.

import type { Syntax } from "./saved";

/** Editors on Chinese Windows save GBK, unless they start the file with a byte-order mark. */
export async function readSource(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("gbk").decode(bytes);
  }
}

/** Corrects the choice only where the code plainly contradicts it. */
export function syntaxOfCode(code: string, chosen: Syntax): Syntax {
  if (/using\s+namespace|#\s*include\s*<(iostream|bits\/)/.test(code)) return "cpp";
  if (/#\s*include\s*</.test(code)) return chosen === "py" ? "cpp" : chosen;
  return /\b(input|print|open)\(|^import \w+$/m.test(code) ? "py" : chosen;
}
