// "Try a formula": the pupil's own indices move a lettered grid.

import { type Trial, tryFormula } from "../engine/engine";
import { arrow, Board } from "./board";
import { Choice } from "./choice";
import { button, find, prefersStillness } from "./dom";
import { language, words } from "./language";

const EXAMPLES = [
  "b[j][n-1-i] = a[i][j]",
  "b[i][j] = a[n-1-j][i]",
  "b[i][n-j] = a[i][j]",
  "b[j][n+1-i] = a[i][j]",
  "b[j][n-1-j] = a[i][j]",
];

export class FormulaPart {
  private readonly typed = find("typed") as HTMLInputElement;
  private readonly base = new Choice("formula-base", [0, 1], 0, () => {
    this.play();
  });
  private readonly source = new Board();
  private readonly target = new Board();

  constructor() {
    find("trial-boards").append(this.source.element, arrow(), this.target.element);
    this.typed.addEventListener("input", () => {
      this.play();
    });
    for (const example of EXAMPLES) {
      const choose = (): void => {
        this.typed.value = example;
        this.play();
      };
      find("formulas").append(button({}, choose, example));
    }
  }

  render(): Trial {
    const trial = tryFormula(this.typed.value, this.base.value, language);
    this.base.label(words.countFrom);
    const message = find("trial-message");
    message.textContent = trial.sentences;
    message.className = `message ${trial.isRight ? "good" : "bad"}`;

    // The top row is tinted, so that the eye can follow it.
    const look = (source: number | undefined, isFaulty: boolean): string =>
      `letter ${source !== undefined && source < trial.size ? "tinted" : ""} ${isFaulty ? "wrong" : ""}`;
    const letter = (source: number): string => String.fromCharCode(65 + source);
    this.source.titled("a").draw(
      trial.landed.map((_, index) => ({
        text: letter(index),
        look: look(index, trial.faultySources.includes(index)),
      })),
    );
    this.target.titled("b").draw(
      trial.landed.map((sources, index) => ({
        text: sources.slice(0, 2).map(letter).join("") + (sources.length > 2 ? "…" : ""),
        look:
          look(sources[0], trial.faultyTargets.includes(index)) +
          (sources.length === 1 ? "" : sources.length ? " crowded" : " empty"),
      })),
    );
    for (const board of [this.source, this.target]) board.numbered(this.base.value);
    return trial;
  }

  /** Each letter flies from its place in a to its place in b. */
  private play(): void {
    const { landed } = this.render();
    if (prefersStillness()) return;
    for (const [index, cell] of this.target.cells.entries()) {
      for (const old of cell.getAnimations()) old.cancel();
      const source = landed[index]?.[0] ?? -1;
      const from = this.source.cells[source]?.getBoundingClientRect();
      if (!from) continue;
      const to = cell.getBoundingClientRect();
      const start = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
      cell.animate(
        { transform: [start, "none"] },
        { duration: 500, delay: 45 * source, easing: "ease-in-out", fill: "backwards" },
      );
    }
  }
}
