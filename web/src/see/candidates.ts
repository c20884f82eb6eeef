// The answer with its reason, and a card for each of the eight candidates.

import type { Candidate, Explanation } from "../../engine/engine";
import { Board, patternCells } from "../board";
import { find, make } from "../dom";
import { words } from "../language";

export function matches(candidate: Candidate): boolean {
  return candidate.firstWrong === undefined;
}

export function renderAnswer({ answer, reason, candidates }: Explanation): void {
  find("answer").textContent = find("answer").dataset.answer = String(answer);
  find("reason").textContent = reason;
  const item = (name: string, index: number): HTMLElement => {
    const number = index + 1;
    const fits = candidates.some((it) => it.answer === number && matches(it));
    const mark = number === answer ? words.wins : fits && words.alsoFits;
    return make(
      "li",
      { class: number === answer ? "wins" : fits ? "fits" : "" },
      make("b", {}, String(number)),
      make("span", {}, name),
      mark && make("em", {}, mark),
    );
  };
  find("answers").replaceChildren(...words.answers.map(item));
}

export function renderNoAnswer(reason: string): void {
  find("answer").textContent = "?";
  delete find("answer").dataset.answer;
  find("reason").textContent = reason;
}

export function renderCard(card: Element, candidate: Candidate, isChosen: boolean): void {
  const board = new Board().draw(patternCells(candidate.pattern, candidate.firstWrong)).element;
  board.setAttribute("aria-hidden", "true");
  card.className = matches(candidate) ? "candidate matches" : "candidate";
  card.setAttribute("aria-pressed", String(isChosen));
  card.replaceChildren(
    make("b", {}, candidate.title),
    board,
    make("code", {}, candidate.formula),
    make("span", { class: "status" }, `${matches(candidate) ? "✓" : "✗"} ${candidate.status}`),
  );
}
