// What a program was seen to do: a row for each of its tests, and the patterns of the one that is chosen.

import type { AccountRow, Drawing } from "../../engine/judge";
import { Board } from "../board";
import { bringIntoView, button, make } from "../dom";
import { words } from "../language";
import { type Actions, lineButton } from "./report";

/** It outlasts its elements, so that a test stays chosen when the language or the code changes. */
export class AccountView {
  private chosen?: { index: number; line?: number };

  constructor(private readonly onChoice: () => void) {}

  /** The line of the test that is chosen, if one is. */
  get line(): number | undefined {
    return this.chosen?.line;
  }

  render(rows: AccountRow[], goToLine?: Actions["goToLine"]): HTMLElement {
    const detail = make("div", { class: "compared" });
    const showChoice = (): void => {
      const row = rows[this.chosen?.index ?? -1];
      for (const [index, element] of elements.entries()) {
        if (rows[index]?.line)
          element.setAttribute("aria-pressed", String(index === this.chosen?.index));
      }
      if (row?.line) detail.replaceChildren(lineButton(row.line, goToLine), drawn(row.drawings));
      else detail.replaceChildren(make("p", { class: "hint" }, words.chooseTest));
    };
    const elements = rows.map((row, index) => {
      const choose = (): void => {
        this.chosen = this.chosen?.index === index ? undefined : { index, line: row.line?.number };
        showChoice();
        this.onChoice();
        bringIntoView(detail, "nearest");
      };
      return row.line ? button({}, choose, ...sentence(row)) : make("div", {}, ...sentence(row));
    });
    showChoice();
    // The patterns stand below all the rows, so that no row moves when one is chosen.
    return make(
      "div",
      { class: "account" },
      make("h4", {}, words.accountTitle),
      make("ol", {}, ...elements.map((element) => make("li", {}, element))),
      detail,
    );
  }
}

function sentence({ parts: [who, ...what], isRight, remark }: AccountRow): HTMLElement[] {
  const look = isRight === undefined ? "idle" : isRight ? "good" : "bad";
  const sign = { good: "✓", bad: "✗", idle: "–" }[look];
  return [
    make("b", { class: look, role: "img", "aria-label": words.testIs[look] }, sign),
    make("span", { class: "who" }, who),
    make(
      "span",
      { class: "what" },
      make("span", {}, words.clauses(what.filter((part) => part))),
      remark && make("small", { class: look }, remark),
    ),
  ];
}

/** Lettered patterns, side by side. The letters of the top row are tinted, so that the eye can follow them. */
export function drawn(drawings: Drawing[]): HTMLElement {
  const boards = drawings.map(({ title, cells }) => {
    const topRow = "ABCDEFGHIJ".slice(0, Math.sqrt(cells.length));
    const look = (text: string): string =>
      text === "·" ? "empty" : topRow.includes(text) ? "letter tinted" : "letter";
    return new Board().titled(title).draw(cells.map((text) => ({ text, look: look(text) })))
      .element;
  });
  return make("div", { class: "drawings" }, ...boards);
}
