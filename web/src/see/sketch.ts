// A pattern that is drawn on, by click, drag, touch or keyboard.

import { Board, patternCells } from "../board";
import { words } from "../language";

export class Sketch {
  readonly board = new Board("button").walkable();
  private pattern: boolean[] = [];

  constructor(private readonly changed: (pattern: boolean[]) => void) {
    const grid = this.board.grid;
    grid.classList.add("drawable");
    // What a drag paints: the opposite of the cell on which it began.
    let ink: boolean | undefined;
    grid.addEventListener("pointerdown", (event) => {
      const index = this.board.indexOf(event.target);
      if (event.button !== 0 || index < 0) return;
      ink = !this.pattern[index];
      this.paint(index, ink);
    });
    grid.addEventListener("pointermove", (event) => {
      if (ink === undefined) return;
      this.paint(this.board.indexOf(document.elementFromPoint(event.clientX, event.clientY)), ink);
    });
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => (ink = undefined));
    // A key or a screen reader clicks with no pointer.
    grid.addEventListener("click", (event) => {
      const index = this.board.indexOf(event.target);
      if (event.detail === 0) this.paint(index, !this.pattern[index]);
    });
  }

  show(caption: string, pattern: boolean[]): void {
    this.pattern = pattern;
    this.board.titled(caption).draw(patternCells(pattern));
    this.board.describe((row, column) => words.place(row + 1, column + 1));
  }

  private paint(index: number, marked: boolean): void {
    if (index >= 0 && this.pattern[index] !== marked)
      this.changed(this.pattern.map((old, at) => (at === index ? marked : old)));
  }
}
