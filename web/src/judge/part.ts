// "Judge my code": the editor, and whatever stands beside it.

import { usualExtension, wrongSolution } from "../../engine/engine";
import type { Judgement } from "../../engine/judge";
import { Choice } from "../choice";
import { bringIntoView, button, type Child, find, make } from "../dom";
import { language, words } from "../language";
import { sizeOf } from "./download";
import { Editor } from "./editor";
import { HelpBox } from "./help";
import { judge, type Progress } from "./judge";
import { OurLimit } from "./limits";
import { renderReport } from "./report";
import { type Draft, isSyntax, load, save, type Syntax, SYNTAXES } from "./saved";
import { readSource, syntaxOfCode } from "./source";

const MAX_FILE_BYTES = 200_000;
/** Languages that pupils use, and that not even the command builds. */
const OTHER_LANGUAGES = /^(go|js|cs|kt)$/i;
/** Drawing a count any more often would take time from the work that it counts. */
const PROGRESS_MS = 200;

function megabytes(bytes: number): number {
  return Math.round(bytes / 1e6);
}

function notice(text: string, ...more: Child[]): HTMLElement {
  return make("div", { class: "notice" }, make("p", {}, text), ...more);
}

export class JudgePart {
  private readonly editor: Editor;
  private readonly syntax: Choice<Syntax>;
  /** Draws what stands beside the editor, in the current language. */
  private view: () => HTMLElement;
  private judgement?: Judgement;
  private help?: HelpBox;
  /** The code that an applied fix replaced, while that can still be undone. */
  private beforeFix?: { code: string; fixed: string };
  private isBusy = false;
  /** Whether the pupil asked again while a run was under way. */
  private isWanted = false;
  private shown?: { doing: Progress["doing"]; at: number };

  constructor(private readonly openCase: (input: string) => void) {
    const draft = load();
    this.syntax = new Choice<Syntax>("syntax", ["cpp", "c", "py"], draft.syntax, () => {
      this.choose(this.syntax.value);
    });
    this.editor = new Editor(draft.code, {
      change: (pasted) => {
        save(this.draft);
        this.help?.render();
        // The editor cannot be configured while it reports a change.
        if (pasted)
          queueMicrotask(() => {
            this.choose(syntaxOfCode(this.editor.code, this.syntax.value));
          });
      },
      submit: () => void this.run(),
    });
    this.view =
      location.protocol === "file:"
        ? () => notice(words.needsServer, make("pre", {}, "python3 -m http.server"))
        : () =>
            notice(
              words.waiting,
              make(
                "p",
                { class: "hint" },
                words.firstUse(megabytes(sizeOf("clang")), megabytes(sizeOf("python"))),
              ),
            );

    find("run").addEventListener("click", () => void this.run());
    find("example").addEventListener("click", () => {
      this.replace({ code: wrongSolution(), syntax: "cpp" });
    });
    const picker = find("file") as HTMLInputElement;
    picker.addEventListener("change", () => {
      const file = picker.files?.[0];
      // So that the same file can be chosen again, once it is mended.
      picker.value = "";
      if (file) void this.openFile(file);
    });
  }

  render(): void {
    this.syntax.label((syntax) => SYNTAXES[syntax]);
    this.editor.configure(this.syntax.value);
    this.show(this.view);
  }

  private get draft(): Draft {
    return { code: this.editor.code, syntax: this.syntax.value };
  }

  private choose(syntax: Syntax): void {
    this.syntax.value = syntax;
    this.editor.configure(syntax);
    save(this.draft);
  }

  private async openFile(file: File): Promise<void> {
    const extension = file.name.split(".").at(-1) ?? "";
    const known = usualExtension(extension);
    if (file.size > MAX_FILE_BYTES) {
      this.show(() => notice(words.tooLong));
    } else if (known ? !isSyntax(known) : OTHER_LANGUAGES.test(extension)) {
      this.showLimit(new OurLimit("language", extension));
    } else {
      const code = await readSource(file);
      this.replace({
        code,
        syntax: known && isSyntax(known) ? known : syntaxOfCode(code, this.syntax.value),
      });
    }
  }

  private replace({ code, syntax }: Draft): void {
    this.editor.code = code;
    this.choose(syntax);
    void this.run();
  }

  private async run(): Promise<void> {
    bringIntoView(find("result"), "nearest");
    this.isWanted = true;
    if (this.isBusy || location.protocol === "file:") return;
    this.isBusy = true;
    find("result").ariaBusy = "true";
    while (this.isWanted) {
      this.isWanted = false;
      await this.judgeOnce(this.draft);
    }
    find("result").ariaBusy = "false";
    this.isBusy = false;
  }

  private async judgeOnce(draft: Draft): Promise<void> {
    await this.help?.stop();
    this.help = undefined;
    this.editor.mark([]);
    this.shown = undefined;
    if (!draft.code.trim()) {
      this.show(() => notice(words.noCode));
      return;
    }
    try {
      const judgement = await judge(draft, (progress) => {
        this.showProgress(progress);
      });
      this.judgement?.free();
      this.judgement = judgement;
      // A report on code that has been replaced would only mislead.
      if (this.isWanted) return;
      const actions = {
        openCase: this.openCase,
        goToLine: (line: number) => {
          this.editor.goTo(line);
        },
      };
      if (judgement.offersHelp()) this.help = this.helpFor(judgement, draft);
      this.show(() =>
        renderReport(judgement.report(language), actions, this.help?.render() ?? this.undoing()),
      );
      this.editor.mark(
        judgement.report(language).findings.flatMap((finding) => finding.line?.number ?? []),
      );
    } catch (error) {
      if (error instanceof OurLimit) {
        this.showLimit(error);
      } else {
        console.warn(error);
        this.show(() =>
          notice(
            words.downloadFailed,
            button({ class: "primary" }, () => void this.run(), words.retry),
          ),
        );
      }
    }
  }

  private helpFor(judgement: Judgement, draft: Draft): HelpBox {
    return new HelpBox(judgement, draft, {
      isCurrent: () => this.editor.code === draft.code,
      mark: (lines) => {
        this.editor.mark(lines);
      },
      goToLine: (line) => {
        this.editor.goTo(line);
      },
      apply: (fixed) => {
        this.beforeFix = { code: draft.code, fixed };
        this.replace({ ...draft, code: fixed });
      },
    });
  }

  /** The button is offered only while nothing else would be lost with the fix. */
  private undoing(): Child {
    const { beforeFix } = this;
    if (beforeFix?.fixed !== this.editor.code) return undefined;
    const undo = (): void => {
      if (beforeFix.fixed === this.editor.code)
        this.replace({ ...this.draft, code: beforeFix.code });
      else this.show(this.view);
    };
    return make("div", { class: "help" }, button({ "data-action": "undo" }, undo, words.undo));
  }

  private showLimit({ kind, extension }: OurLimit): void {
    const known = usualExtension(extension);
    const command = `gridsym judge ${known ? `solution.${known}` : "-- COMMAND"}`;
    this.show(() => notice(words.ourLimit(words.limits[kind]), make("pre", {}, command)));
  }

  private showProgress(progress: Progress): void {
    const at = performance.now();
    if (this.shown?.doing === progress.doing && at < this.shown.at + PROGRESS_MS) return;
    this.shown = { doing: progress.doing, at };
    this.show(() => {
      if (progress.doing === "compiling")
        return notice(words.compiling, make("progress", { "aria-label": words.compiling }));
      const { doing, done, total } = progress;
      const text =
        doing === "running"
          ? words.running(done, total)
          : words.downloading(megabytes(done), megabytes(total));
      return notice(
        text,
        make("progress", { value: String(done), max: String(total), "aria-label": text }),
      );
    });
  }

  private show(view: () => HTMLElement): void {
    this.view = view;
    find("result").replaceChildren(view());
  }
}
