// A finished report, as elements.

import type { Example, Finding, Line, Report, Table } from "../../engine/judge";
import { Board, patternCells } from "../board";
import { button, type Child, make } from "../dom";
import { words } from "../language";

export interface Actions {
  openCase: (input: string) => void;
  goToLine: (line: number) => void;
}

export function renderReport(report: Report, actions: Actions, help?: Child): HTMLElement {
  const look = report.verdict !== "accepted" ? "bad" : report.warnings.length ? "doubtful" : "good";
  const data = {
    "data-verdict": report.verdict,
    "data-mistakes": report.mistakes.join(" "),
    "data-warnings": report.warnings.join(" "),
  };
  return make(
    "div",
    { class: "report", ...data },
    make(
      "h3",
      { class: `verdict ${look}` },
      `${report.verdict === "accepted" ? "✓" : "✗"} ${report.headline}`,
    ),
    report.summary && make("p", {}, report.summary),
    ...report.findings.map((it) => finding(it, actions)),
    ...report.notes.map((note) => make("p", { class: "hint" }, note)),
    report.said && make("pre", { tabindex: "0" }, report.said.slice(0, 4000).trim()),
    help,
    report.table && table(report.table),
    report.example && example(report.example, actions),
  );
}

function finding({ seen, likely, isAside, line }: Finding, actions: Actions): HTMLElement {
  return make(
    "div",
    { class: `finding ${isAside ? "doubtful" : "bad"}` },
    make("span", { class: "tag" }, isAside ? words.warning : words.cause),
    make("p", {}, make("b", {}, seen)),
    likely && make("p", {}, likely),
    line && lineButton(line, actions.goToLine),
  );
}

export function lineButton(line: Line, goToLine: Actions["goToLine"]): HTMLElement {
  return button(
    { class: "line" },
    () => {
      goToLine(line.number);
    },
    make("span", {}, line.label),
    make("code", {}, line.text),
  );
}

function table({ headings, rows, inWords }: Table): HTMLElement {
  const body = rows.map((row) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, row.name),
      make("td", {}, String(row.right)),
      make("td", { class: row.passed ? "" : "bad" }, `${row.printed}${row.passed ? "" : " ✗"}`),
    ),
  );
  const head = make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading)));
  return make(
    "table",
    {},
    make("caption", {}, inWords),
    make("thead", {}, head),
    make("tbody", {}, ...body),
  );
}

function example({ input, sentences, patterns, paste }: Example, actions: Actions): Child {
  const boards = patterns.map(
    ({ title, cells, firstWrong }) =>
      new Board().titled(title).draw(patternCells(cells, firstWrong)).element,
  );
  return make(
    "div",
    { class: "example" },
    make("h4", {}, words.exampleTitle),
    make("p", {}, sentences),
    make("div", { class: "row" }, ...boards),
    button(
      { class: "primary" },
      () => {
        actions.openCase(input);
      },
      words.openCase,
    ),
    make("details", {}, make("summary", {}, paste), make("pre", { tabindex: "0" }, input)),
  );
}
