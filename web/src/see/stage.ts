// One candidate, up close: the move is played, and each cell can be followed.

import type { Candidate } from "../../engine/engine";
import { arrow, Board, patternCells } from "../board";
import { base } from "../counting";
import { find, prefersStillness } from "../dom";
import { words } from "../language";

/** The move mirrors and then turns, as the problem puts it. Each pose is itself one of the eight. */
function posesOnTheWay(move: Candidate, all: Candidate[]): Candidate[] {
  const order = (it: Candidate): number => Number(it.mirrored) + it.quarterTurns;
  const isOnTheWay = (it: Candidate): boolean =>
    order(it) === 0 || (it.mirrored === move.mirrored && order(it) <= order(move));
  return all.filter(isOnTheWay).sort((one, other) => order(one) - order(other));
}

export class Stage {
  private readonly source = new Board("button").walkable();
  private readonly result = new Board();
  private shown?: { before: boolean[]; candidate: Candidate; poses: Candidate[] };
  /** Where motion is not wanted, the move is shown one pose at a time. This is the one on show. */
  private pose?: number;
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
      if (!this.motion && this.pose === undefined)
        this.point(this.shown?.candidate.steps.findIndex((step) => step.to === index) ?? -1);
    });
    find("replay").addEventListener("click", () => {
      if (prefersStillness()) this.step();
      else this.play();
    });
  }

  show(before: boolean[], candidate: Candidate, all: Candidate[]): void {
    this.motion?.cancel();
    this.motion = this.pose = undefined;
    this.shown = { before, candidate, poses: posesOnTheWay(candidate, all) };
    find("stage-title").textContent = candidate.title;
    find("stage-formula").textContent = `${candidate.formula} = a[i][j]`;
    this.point(this.pointed < before.length ? this.pointed : 0);
  }

  play(): void {
    if (!this.shown || prefersStillness()) return;
    const pose = (turns: number, flipped: boolean, scale = 1): Keyframe => ({
      transform: `perspective(900px) rotate(${90 * turns}deg) rotateY(${flipped ? 180 : 0}deg) scale(${scale})`,
      easing: "ease-in-out",
    });
    const poses = this.shown.poses.map((it) => pose(it.quarterTurns, it.mirrored));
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

  private step(): void {
    const next = this.pose === undefined ? 0 : this.pose + 1;
    // The last pose is the result, which is shown as such.
    const isLast = next > 0 && next >= (this.shown?.poses.length ?? 0) - 1;
    this.pose = isLast ? undefined : next;
    this.point(this.pointed);
  }

  private point(index: number): void {
    const step = this.shown?.candidate.steps[index];
    if (!this.shown || !step) return;
    const { before, candidate, poses } = this.shown;
    this.pointed = index;
    this.source.titled("a").draw(patternCells(before)).numbered(base);
    this.source.describe((row, column) => `a[${row + base}][${column + base}]`);
    this.source.cells[index]?.classList.add("pointed");
    // While it moves, the second board is still the first pattern.
    const pose = this.motion ? poses[0] : poses[this.pose ?? -1];
    const cells = pose
      ? patternCells(pose.pattern)
      : patternCells(candidate.pattern, candidate.firstWrong);
    const caption =
      pose && !this.motion ? words.pose(pose.mirrored, 90 * pose.quarterTurns) : words.result;
    this.result.titled(caption).draw(cells).numbered(base);
    this.result.cells[(pose ?? candidate).steps[index]?.to ?? -1]?.classList.add("pointed");
    const stepping = this.pose === undefined ? words.stepThrough : words.nextStep;
    find("replay").textContent = prefersStillness() ? stepping : words.replay;
    find("worked").textContent = step.worked;
  }
}
