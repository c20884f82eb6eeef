// A row of radio buttons.

import { find, make } from "./dom";

export class Choice<Value extends string | number> {
  private readonly options = new Map<Value, { input: HTMLInputElement; text: HTMLElement }>();

  constructor(
    id: string,
    values: Value[],
    private chosen: Value,
    changed: () => void,
  ) {
    for (const value of values) {
      const input = make("input", { type: "radio", name: id, class: "unseen" });
      const text = make("span");
      input.checked = value === chosen;
      input.addEventListener("change", () => {
        this.chosen = value;
        changed();
      });
      find(id).append(make("label", {}, input, text));
      this.options.set(value, { input, text });
    }
  }

  get value(): Value {
    return this.chosen;
  }

  set value(chosen: Value) {
    this.chosen = chosen;
    for (const [value, { input }] of this.options) input.checked = value === chosen;
  }

  label(name: (value: Value) => string): void {
    for (const [value, { text }] of this.options) text.textContent = name(value);
  }
}
