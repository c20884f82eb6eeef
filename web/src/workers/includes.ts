// Which headers a source in C++ starts with. Reading them is most of a build's work.

const BLANK = /\s+/;
const COMMENT = /\/\/(?:.*\\\n)*.*|\/\*[^]*?\*\//;
const INCLUDE = /(#[ \t]*include[ \t]*<[^>\n]+>)/;
const OPENING = new RegExp([BLANK, COMMENT, INCLUDE].map((it) => it.source).join("|"), "gy");

/** It stops at anything else, since a macro may change what a later header means. */
export function leadingIncludes(code: string, isTrial: boolean): string {
  // A trial starts with some text of ours, which no header depends on.
  const theirs = isTrial ? code.slice(code.search(INCLUDE)) : code;
  return [...theirs.matchAll(OPENING)].flatMap(([, include]) => include ?? []).join("\n");
}
