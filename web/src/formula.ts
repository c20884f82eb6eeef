// "Try a formula": the pupil's own indices move a lettered grid.

import { type Trial, tryFormula } from "../engine/engine";
import { arrow, Board } from "./board";
import { base, countingSwitch } from "./counting";
import { bringIntoView, button, find, prefersStillness } from "./dom";
import { language, words } from "./language";
import { keep, onOtherTabs, recall } from "./storage";

const EXAMPLES = [
  "b[j][n-1-i] = a[i][j]",
  "b[i][j] = a[n-1-j][i]",
  "b[i][n-j] = a[i][j]",
  "b[j][n+1-i] = a[i][j]",
  "b[j][n-1-j] = a[i][j]",
];

export class FormulaPart {
  private readonly typed = find("typed") as HTMLTextAreaElement;
  private readonly renderSwitch = countingSwitch("formula-base", () => {
    this.play();
  });
  private readonly source = new Board();
  private readonly target = new Board();
  /** What the pupil typed last. An example is shown in its place, but does not replace it. */
  private own = recall("formula");
  /** The two arrays, as the engine takes them, that the pupil has told it to swap. */
  private swapped?: string;

  constructor() {
    find("trial-boards").append(this.source.element, arrow(), this.target.element);
    this.typed.value = this.own ?? this.typed.value;
    this.typed.addEventListener("input", () => {
      keep("formula", (this.own = this.typed.value));
      this.play();
      bringIntoView(find("trial-message"), "nearest");
    });
    for (const example of EXAMPLES) {
      find("formulas").append(button({}, this.choose.bind(this, example), example));
    }
    find("own-formula").addEventListener("click", () => {
      this.choose(this.own ?? "");
    });
    find("swap").addEventListener("click", () => {
      this.swapped = this.swapped === this.arrays() ? undefined : this.arrays();
      this.play();
    });
    onOtherTabs(() => {
      if (recall("formula") === this.own) return;
      this.typed.value = this.own = recall("formula") ?? "";
      this.render();
    });
  }

  render(): Trial {
    const trial = tryFormula(this.typed.value, this.swapped === this.arrays(), base, language);
    const { meaning } = trial;
    this.renderSwitch();
    find("formula-base").hidden = meaning?.hasLoops ?? false;
    find("own-formula").hidden = !this.own?.trim() || this.own === this.typed.value;
    const message = find("trial-message");
    message.textContent = trial.sentences;
    message.className = `message ${trial.isRight ? "good" : "bad"}`;
    find("meaning").textContent = meaning?.sentence ?? "";
    find("swap").hidden = !meaning;
    find("swap").textContent = words.swap(meaning?.after ?? "");

    // The top row is tinted, so that the eye can follow it.
    const look = (source: number | undefined, isFaulty: boolean): string =>
      `letter ${source !== undefined && source < trial.size ? "tinted" : ""} ${isFaulty ? "wrong" : ""}`;
    const letter = (source: number): string => String.fromCharCode(65 + source);
    this.source.titled(words.before(meaning?.before ?? "a")).draw(
      trial.landed.map((_, index) => ({
        text: letter(index),
        look: look(index, trial.faultySources.includes(index)),
      })),
    );
    this.target.titled(words.after(meaning?.after ?? "b")).draw(
      trial.landed.map((sources, index) => ({
        text: sources.slice(0, 2).map(letter).join("") + (sources.length > 2 ? "…" : ""),
        look:
          look(sources[0], trial.faultyTargets.includes(index)) +
          (sources.length === 1 ? "" : sources.length ? " crowded" : " empty"),
      })),
    );
    for (const board of [this.source, this.target]) board.numbered(meaning?.base ?? base);
    return trial;
  }

  private arrays(): string {
    const { meaning } = tryFormula(this.typed.value, false, base, language);
    return [meaning?.before, meaning?.after].join();
  }

  private choose(text: string): void {
    this.typed.value = text;
    this.swapped = undefined;
    this.play();
    bringIntoView(find("trial-outcome"), "nearest");
  }

  /** Each letter flies from its place before to its place after. */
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
