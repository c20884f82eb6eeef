// Starts the engine, and then the page's three parts.

import startEngine from "../engine/engine";
import engine from "../engine/engine_bg.wasm";
import { find, goTo } from "./dom";
import { FormulaPart } from "./formula";
import { JudgePart } from "./judge/part";
import { labelPage, language, switchLanguage } from "./language";
import { SeePart } from "./see/part";

// If this fails, index.html says that the browser is too old.
await startEngine({ module_or_path: engine });

const see = new SeePart();
const judge = new JudgePart((input) => {
  // The history notes the place of the report before a larger drawing can move it.
  goTo("see");
  see.open(input);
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
document.body.classList.add("started");
if (find("see").classList.contains("damaged")) see.revealAnswer();
