// Help with a wrong solution, in steps that the pupil asks for: the line, the change, and making it.

import type { Change, Fix, Help, Judgement } from "../../engine/judge";
import { bringIntoView, button, type Child, make } from "../dom";
import { language, words } from "../language";
import { type Progress, search } from "./judge";
import { lineButton } from "./report";
import type { Draft } from "./saved";
import { Stopped } from "./trouble";

const SIGNS = { kept: " ", removed: "-", added: "+", gap: "…" };

export interface HelpActions {
  /** The box has lines to mark now. */
  mark: () => void;
  goToLine: (line: number) => void;
  apply: (code: string) => void;
}

export class HelpBox {
  readonly element = make("div", { class: "help", tabindex: "-1" });
  /** The lines that the hint points to, once there is one. */
  lines?: number[];
  private step: "offer" | "failed" | "searching" | "hint" | "fix" = "offer";
  private readonly status = make("p");
  private stopper = new AbortController();
  private searching: Promise<void> = Promise.resolve();

  constructor(
    private readonly judgement: Judgement,
    private readonly draft: Draft,
    private readonly actions: HelpActions,
  ) {}

  /** Once this resolves, the judgement and the compiler are no longer in use. */
  async stop(): Promise<void> {
    this.stopper.abort(new Stopped());
    await this.searching;
  }

  render(): HTMLElement {
    this.element.replaceChildren(...(this.content().filter((child) => !!child) as Node[]));
    return this.element;
  }

  private content(): Child[] {
    if (this.step === "searching") {
      return [
        this.status,
        make("progress", { "aria-label": words.searching }),
        button({ "data-action": "stop" }, () => void this.stop(), words.stop),
      ];
    }
    if (this.step === "offer" || this.step === "failed") {
      const ask = (): void => {
        this.searching = this.search();
      };
      return [
        this.step === "failed" && make("p", {}, words.searchFailed),
        button({ class: "primary", "data-action": "hint" }, ask, words.hint),
      ];
    }
    const help = this.judgement.help(language);
    return [this.hint(help), help.fix && this.fix(help.fix)];
  }

  private async search(): Promise<void> {
    this.stopper = new AbortController();
    this.status.textContent = words.searching;
    this.move("searching");
    try {
      await search(this.judgement, this.draft, this.stopper.signal, (progress) => {
        this.showProgress(progress);
      });
      this.lines = this.judgement.help(language).lines;
      this.actions.mark();
      this.move("hint");
    } catch (error) {
      if (!(error instanceof Stopped)) console.warn(error);
      this.move(error instanceof Stopped ? "offer" : "failed");
    }
  }

  private showProgress(progress: Progress): void {
    // A count that changed with every run would take time from the runs.
    const text =
      progress.doing === "running"
        ? words.trying(progress.sum - (progress.sum % 100))
        : words.searching;
    if (this.status.textContent !== text) this.status.textContent = text;
  }

  /** The button that was pressed goes, so the keyboard stays on the box. */
  private move(step: typeof this.step): void {
    const hasFocus = this.element.contains(document.activeElement);
    this.step = step;
    this.render();
    if (!hasFocus) return;
    this.element.focus({ preventScroll: true });
    bringIntoView(this.element.lastElementChild ?? this.element, "nearest");
  }

  private hint({ lines, lead, pointers }: Help): HTMLElement {
    const parts = pointers.flatMap((pointer) => [
      ...pointer.lines.map((line) => lineButton(line, this.actions.goToLine)),
      make("p", {}, pointer.words),
    ]);
    const attributes = { class: "finding doubtful", "data-lines": lines.join(" ") };
    return make("div", attributes, make("p", {}, make("b", {}, lead)), ...parts);
  }

  private fix({ diff, reasons, proof, code }: Fix): HTMLElement {
    if (this.step === "hint") {
      const show = (): void => {
        this.move("fix");
      };
      return button({ "data-action": "fix" }, show, words.fix);
    }
    const apply = (): void => {
      this.actions.apply(code);
    };
    return make(
      "div",
      { class: "fix" },
      make("pre", { class: "diff", tabindex: "0" }, ...diff.map(change)),
      ...[...reasons, proof].map((sentence) => make("p", {}, sentence)),
      button({ class: "primary", "data-action": "apply" }, apply, words.apply),
    );
  }
}

function change({ kind, number, text }: Change): HTMLElement {
  const tag = kind === "added" ? "ins" : kind === "removed" ? "del" : "span";
  return make(tag, {}, `${String(number ?? "").padStart(3)} ${SIGNS[kind]} ${text}`);
}
