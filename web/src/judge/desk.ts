// The pupil's code: its editor, its language, and the ways in which it is replaced and brought back.

import { Choice } from "../choice";
import { find } from "../dom";
import { onOtherTabs } from "../storage";
import { Editor } from "./editor";
import { type Draft, load, loadReplaced, save, saveReplaced, type Syntax, SYNTAXES } from "./saved";
import { syntaxOfCode } from "./source";

export class Desk {
  readonly editor: Editor;
  private readonly syntax: Choice<Syntax>;

  constructor(private readonly on: { change: () => void; submit: () => void }) {
    const draft = load();
    this.syntax = new Choice<Syntax>("syntax", ["cpp", "c", "py"], draft.syntax, () => {
      this.store();
    });
    this.editor = new Editor(draft.code, {
      change: (isPasted, overwritten) => {
        if (overwritten) this.setAside({ code: overwritten, syntax: this.syntax.value });
        if (isPasted) this.syntax.value = syntaxOfCode(this.editor.code, this.syntax.value);
        this.store();
      },
      submit: on.submit,
    });
    find("undo").addEventListener("click", () => {
      this.bringBack();
    });
    onOtherTabs(() => {
      this.show(load());
    });
  }

  get draft(): Draft {
    return { code: this.editor.code, syntax: this.syntax.value };
  }

  holds({ code, syntax }: Draft): boolean {
    return code === this.editor.code && syntax === this.syntax.value;
  }

  render(): void {
    this.syntax.label((syntax) => SYNTAXES[syntax]);
    this.editor.configure(this.syntax.value);
    find("undo").hidden = this.others().length === 0;
  }

  /** Puts other code in the editor, and has it judged. */
  replace(draft: Draft): void {
    this.setAside(this.draft);
    this.take(draft);
  }

  /** The code in the editor goes to the end of the queue, so that pressing again and again loses nothing. */
  private bringBack(): void {
    const others = this.others();
    const latest = others.pop();
    if (!latest) return;
    saveReplaced([this.draft, ...others]);
    this.take(latest);
  }

  private take(draft: Draft): void {
    save(draft);
    this.show(draft);
    this.on.submit();
  }

  private others(): Draft[] {
    return loadReplaced().filter((other) => other.code !== this.editor.code);
  }

  private setAside(draft: Draft): void {
    saveReplaced([...loadReplaced().filter((other) => other.code !== draft.code), draft]);
  }

  private show(draft: Draft): void {
    if (draft.code !== this.editor.code) this.editor.code = draft.code;
    this.syntax.value = draft.syntax;
    this.render();
    this.on.change();
  }

  private store(): void {
    save(this.draft);
    // The editor cannot be configured while it reports a change.
    queueMicrotask(() => {
      this.show(this.draft);
    });
  }
}
