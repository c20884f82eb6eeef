// One candidate, up close: the move is played, and each cell can be followed.

import type { Candidate } from "../../engine/engine";
import { arrow, Board, patternCells } from "../board";
import { find, prefersStillness } from "../dom";
import { words } from "../language";

export class Stage {
  private readonly source = new Board("button").walkable();
  private readonly result = new Board();
  private shown?: { before: boolean[]; candidate: Candidate; base: number };
  private pointed = 0;
  private motion?: Animation;

  constructor() {
    find("stage-boards").append(this.source.element, arrow(), this.result.element);
    for (const kind of ["pointerover", "focusin"]) {
      this.source.grid.addEventListener(kind, (event) => {
        this.point(this.source.indexOf(event.target));
      });
    }
    this.result.grid.addEventListener("pointerover", (event) => {
      const index = this.result.indexOf(event.target);
      if (!this.motion)
        this.point(this.shown?.candidate.steps.findIndex((step) => step.to === index) ?? -1);
    });
    find("replay").addEventListener("click", () => {
      this.play();
    });
  }

  show(before: boolean[], candidate: Candidate, base: number): void {
    this.motion?.cancel();
    this.motion = undefined;
    this.shown = { before, candidate, base };
    find("stage-title").textContent = candidate.title;
    find("stage-formula").textContent = `${candidate.formula} = a[i][j]`;
    this.point(this.pointed < before.length ? this.pointed : 0);
  }

  /** Mirrors and then turns, as the problem puts it. */
  play(): void {
    if (!this.shown || prefersStillness()) return;
    const { mirrored, quarterTurns } = this.shown.candidate;
    const pose = (turns: number, flipped: boolean, scale = 1): Keyframe => ({
      transform: `perspective(900px) rotate(${90 * turns}deg) rotateY(${flipped ? 180 : 0}deg) scale(${scale})`,
      easing: "ease-in-out",
    });
    const poses = [pose(0, false)];
    if (mirrored) poses.push(pose(0, true));
    for (let turns = 1; turns <= quarterTurns; turns++) poses.push(pose(turns, mirrored));
    if (poses.length === 1) poses.push(pose(0, false, 0.92), pose(0, false));

    this.motion?.cancel();
    this.motion = this.result.grid.animate(poses, {
      delay: 200,
      duration: 550 * (poses.length - 1),
    });
    this.motion.addEventListener("finish", () => {
      this.motion = undefined;
      this.point(this.pointed);
    });
    this.point(this.pointed);
  }

  private point(index: number): void {
    const step = this.shown?.candidate.steps[index];
    if (!this.shown || !step) return;
    const { before, candidate, base } = this.shown;
    this.pointed = index;
    this.source.titled("a").draw(patternCells(before)).numbered(base);
    this.source.describe((row, column) => `a[${row + base}][${column + base}]`);
    this.source.cells[index]?.classList.add("pointed");
    // While it moves, the second board is still the first pattern.
    const cells = this.motion
      ? patternCells(before)
      : patternCells(candidate.pattern, candidate.firstWrong);
    this.result.titled(words.result).draw(cells).numbered(base);
    this.result.cells[this.motion ? index : step.to]?.classList.add("pointed");
    find("worked").textContent = step.worked;
  }
}
