// The page's own words. Its type makes every other language complete.

export const en = {
  origin: "USACO Training · Luogu P1205",
  title: "Transformations",
  problem:
    "You get two square patterns, before and after. Which move turned one into the other? There are seven answers, and if several fit, the smallest number wins.",
  navSee: "See it",
  navFormula: "Formula",
  navJudge: "Judge",
  privacy: "Everything runs in your browser. Your code is sent nowhere.",
  licences: "Licences",

  seeTitle: "See it",
  drawHint: "Click or drag to draw. Arrow keys and Space work too.",
  answers: [
    "Turn 90° clockwise",
    "Turn 180°",
    "Turn 270° clockwise",
    "Mirror left and right",
    "Mirror, then turn",
    "Unchanged",
    "None of these",
  ],
  wins: "✓ answer",
  alsoFits: "fits too",
  size: "Size",
  smaller: "Smaller",
  larger: "Larger",
  tryThese: "Cases to try",
  sample: "Sample",
  tie: "A tie",
  five90: "Mirror + 90°",
  five180: "Mirror + 180°",
  five270: "Mirror + 270°",
  noMatch: "No match",
  asText: "Paste or copy it as contest input",
  contestInput: "Contest input",
  shareHint: "The case is in this page's address too. Send that to share it.",
  place: (row: number, column: number): string => `row ${row}, column ${column}`,
  eightTitle: "The eight candidates: choose one to watch it",
  counting: "How indices are counted",
  countFrom: (base: number): string => `Count from ${base}`,
  result: "a, moved",
  replay: "Play again",
  adopt: "Use this as b",

  formulaTitle: "Try a formula",
  formulaLead: "Type the line from inside your two loops, with i, j and n.",
  formulaExamples: "Or try one of these. Not all of them are right.",

  judgeTitle: "Judge my code",
  judgeLead:
    "Paste your solution. It is tested on every kind of case, and the report says what to mend.",
  syntax: "Programming language",
  chooseFile: "Choose a file",
  editor: "Your code",
  placeholder: "Paste your code here",
  editorHint: "Your code is kept in this browser. Ctrl+Enter judges it.",
  run: "Judge",
  example: "Try a wrong solution",
  waiting: "The report will appear here.",
  firstUse: (clang: number, python: number): string =>
    `The first run downloads a compiler: ${clang} MB for C and C++, ${python} MB for Python.`,
  noCode: "There is no code to judge yet.",
  downloading: (done: number, total: number): string =>
    `Downloading the compiler: ${done} of ${total} MB`,
  compiling: "Compiling…",
  running: (done: number, total: number): string => `Running: ${done} of ${total}`,
  downloadFailed:
    "The compiler could not be loaded. Check the connection and try again; your code is safe.",
  retry: "Try again",
  needsServer:
    "Judging needs the compilers in the tools folder, and browsers load those only from a web server. Serve the whole site, for example with this command in its folder:",
  tooLong: "This file is over 200 KB, far more than any solution takes.",
  ourLimit: (what: string): string =>
    `This page cannot judge ${what}. That is our limit, and no mistake of yours. The gridsym command can:`,
  limits: {
    language: "programs in this language",
    exceptions: "C++ exceptions (try, catch, throw)",
    gcc: "some features that only GCC has",
    size: "arrays of many hundred megabytes",
    library: "Python programs that need NumPy or threads",
  },
  cause: "Look here",
  warning: "Warning",
  exampleTitle: "A small case that fails",
  openCase: "Open it under “See it”",
};

export type Words = typeof en;
