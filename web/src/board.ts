// A square of cells. Cells are numbered in reading order.

import { make } from "./dom";

export interface Cell {
  text: string;
  /** Class names. */
  look?: string;
}

export function patternCells(pattern: boolean[], wrong?: number): Cell[] {
  return pattern.map((marked, index) => ({
    text: marked ? "@" : "-",
    look: (marked ? "marked" : "") + (index === wrong ? " wrong" : ""),
  }));
}

export class Board {
  readonly element: HTMLElement;
  readonly grid = make("span", { class: "grid" });
  readonly caption = make("span", { class: "caption" });
  cells: HTMLElement[] = [];
  size = 0;
  private readonly columns = make("span", { class: "columns", "aria-hidden": "true" });
  private readonly rows = make("span", { class: "rows", "aria-hidden": "true" });

  constructor(private readonly tag: "span" | "button" = "span") {
    this.element = make(
      "span",
      { class: "board" },
      this.caption,
      this.columns,
      this.rows,
      this.grid,
    );
  }

  /** Elements are kept where they can be, so that the keyboard's focus stays. */
  draw(cells: Cell[]): this {
    if (cells.length !== this.cells.length) {
      this.size = Math.sqrt(cells.length);
      this.element.style.setProperty("--n", String(this.size));
      this.cells = cells.map((_, index) =>
        make(
          this.tag,
          this.tag === "button" ? { type: "button", tabindex: index ? "-1" : "0" } : {},
        ),
      );
      this.grid.replaceChildren(...this.cells);
    }
    for (const [index, element] of this.cells.entries()) {
      element.textContent = cells[index]?.text ?? "";
      element.className = `cell ${cells[index]?.look ?? ""}`;
    }
    return this;
  }

  titled(caption: string): this {
    this.caption.textContent = caption;
    return this;
  }

  /** Numbers the rows and columns from `base`. */
  numbered(base: number): this {
    for (const ruler of [this.columns, this.rows]) {
      ruler.replaceChildren(
        ...Array.from({ length: this.size }, (_, index) => make("span", {}, String(base + index))),
      );
    }
    return this;
  }

  /** Lets the arrow keys move between buttons, of which only one is a stop for Tab. */
  walkable(): this {
    this.grid.setAttribute("role", "group");
    this.grid.addEventListener("keydown", (event) => {
      const steps: Record<string, number | undefined> = {
        ArrowLeft: -1,
        ArrowRight: 1,
        ArrowUp: -this.size,
        ArrowDown: this.size,
      };
      const step = steps[event.key];
      if (step === undefined) return;
      event.preventDefault();
      this.cells[this.indexOf(event.target) + step]?.focus();
    });
    this.grid.addEventListener("focusin", (event) => {
      for (const cell of this.cells) cell.tabIndex = cell === event.target ? 0 : -1;
    });
    return this;
  }

  /** -1 for anything but one of its cells. */
  indexOf(target: EventTarget | null): number {
    return this.cells.findIndex((cell) => cell === target);
  }

  /** For a screen reader. */
  describe(name: (row: number, column: number) => string): void {
    this.grid.setAttribute("aria-label", this.caption.textContent);
    for (const [index, cell] of this.cells.entries()) {
      const place = name(Math.floor(index / this.size), index % this.size);
      cell.setAttribute("aria-label", `${cell.textContent} ${place}`);
    }
  }
}

export function arrow(): HTMLElement {
  return make("span", { class: "arrow", "aria-hidden": "true" }, "→");
}
