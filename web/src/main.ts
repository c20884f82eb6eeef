// Starts the engine, and then the page's three parts.

import startEngine from "../engine/engine";
import engine from "../engine/engine_bg.wasm";
import { find, goTo } from "./dom";
import { FormulaPart } from "./formula";
import { JudgePart } from "./judge/part";
import { labelPage, language, switchLanguage } from "./language";
import { SeePart } from "./see/part";

await startEngine({ module_or_path: engine });

const see = new SeePart();
const judge = new JudgePart((input) => {
  see.open(input);
  goTo("see");
});
const parts = [see, new FormulaPart(), judge];

function render(): void {
  labelPage();
  find("language").textContent = language === "zh" ? "English" : "中文";
  find("language").lang = language === "zh" ? "en" : "zh";
  for (const part of parts) part.render();
}

find("language").addEventListener("click", () => {
  switchLanguage();
  render();
});
for (const link of document.querySelectorAll<HTMLElement>("[data-go]")) {
  link.addEventListener("click", () => {
    goTo(link.dataset.go ?? "");
  });
}
render();
