// The code editor.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { cppLanguage } from "@codemirror/lang-cpp";
import { pythonLanguage } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Compartment, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { find } from "../dom";
import { words } from "../language";
import type { Syntax } from "./saved";

const setMarks = StateEffect.define<DecorationSet>();
/** Marked lines, which move with the text as it is edited. */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) =>
    change.effects.find((effect) => effect.is(setMarks))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  private readonly view: EditorView;
  private readonly settings = new Compartment();

  constructor(code: string, on: { change: (pasted: boolean) => void; submit: () => void }) {
    const submit = (): boolean => {
      on.submit();
      return true;
    };
    this.view = new EditorView({
      parent: find("editor"),
      doc: code,
      extensions: [
        lineNumbers(),
        history(),
        marks,
        indentUnit.of("    "),
        syntaxHighlighting(classHighlighter),
        // Tab is left alone, so that the keyboard can leave the editor.
        keymap.of([{ key: "Mod-Enter", run: submit }, ...defaultKeymap, ...historyKeymap]),
        this.settings.of([]),
        EditorView.updateListener.of((update) => {
          if (update.docChanged)
            on.change(update.transactions.some((it) => it.isUserEvent("input.paste")));
        }),
      ],
    });
  }

  get code(): string {
    return this.view.state.doc.toString();
  }

  /** Undo brings back what was there. */
  set code(insert: string) {
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({
      changes,
      effects: setMarks.of(Decoration.none),
      annotations: isolateHistory.of("full"),
    });
  }

  configure(syntax: Syntax): void {
    const attributes = EditorView.contentAttributes.of({
      "aria-label": words.editor,
      tabindex: "0",
    });
    const settings = [
      syntax === "py" ? pythonLanguage : cppLanguage,
      placeholder(words.placeholder),
      attributes,
    ];
    this.view.dispatch({ effects: this.settings.reconfigure(settings) });
  }

  mark(lines: number[]): void {
    const starts = lines.map((line) =>
      Decoration.line({ class: "marked-line" }).range(this.start(line)),
    );
    this.view.dispatch({ effects: setMarks.of(Decoration.set(starts, true)) });
    // Only the editor scrolls: the page stays on the report.
    if (starts[0]) this.view.scrollDOM.scrollTop = this.view.lineBlockAt(starts[0].from).top - 100;
  }

  goTo(line: number): void {
    const anchor = this.start(line);
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.view.focus();
  }

  private start(line: number): number {
    return this.view.state.doc.line(Math.max(1, Math.min(line, this.view.state.doc.lines))).from;
  }
}
