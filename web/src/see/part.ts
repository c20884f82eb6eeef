// "See it": a case that can be drawn or pasted, its answer, and the eight candidates.

import {
  type Drawing,
  explain,
  type Explanation,
  readCase,
  resized,
  sample,
  type Candidate,
} from "../../engine/engine";
import { arrow, Board, patternCells } from "../board";
import { Choice } from "../choice";
import { bringIntoView, button, find, make } from "../dom";
import { language, words } from "../language";
import { caseInAddress, putInAddress } from "./address";
import { Sketch } from "./sketch";
import { Stage } from "./stage";

const FLAG = "4 @@@- @@-- @--- @---";
const TELLING = {
  sample: undefined,
  tie: "3 @-@ -@- @-@  @-@ -@- @-@",
  five90: `${FLAG}  ---- ---@ --@@ @@@@`,
  five180: `${FLAG}  @--- @--- @@-- @@@-`,
  five270: `${FLAG}  @@@@ @@-- @--- ----`,
  noMatch: `${FLAG}  @@@@ --@@ --@- ----`,
};

export class SeePart {
  private drawing = readCase(sample(), language).drawing;
  /** Which candidate is on the stage. */
  private chosen = 0;
  /** Text that was given and has something wrong with it. */
  private doubtful?: string;
  private readonly before = new Sketch((before) => {
    this.draw({ ...this.drawing, before });
  });
  private readonly after = new Sketch((after) => {
    this.draw({ ...this.drawing, after });
  });
  private readonly stage = new Stage();
  private readonly base = new Choice("see-base", [0, 1], 0, () => {
    this.render();
  });
  private readonly input = find("input") as HTMLTextAreaElement;

  constructor() {
    find("patterns").append(this.before.board.element, arrow(), this.after.board.element);
    for (const [id, change] of Object.entries({ smaller: -1, larger: 1 })) {
      find(id).addEventListener("click", () => {
        this.draw(resized(this.drawing, this.drawing.size + change));
      });
    }
    find("adopt").addEventListener("click", () => {
      const after = this.explain().candidates[this.chosen]?.pattern;
      if (after) this.draw({ ...this.drawing, after });
    });
    for (const [name, input] of Object.entries(TELLING)) {
      find("telling").append(
        button({ "data-word": name }, () => {
          this.open(input ?? sample());
        }),
      );
    }
    for (const index of this.explain().candidates.keys()) {
      find("candidates").append(
        button({}, () => {
          this.choose(index);
        }),
      );
    }
    this.input.addEventListener("input", () => {
      this.open(this.input.value);
    });
    const follow = (): void => {
      const input = caseInAddress();
      if (input !== undefined) this.open(input);
    };
    addEventListener("hashchange", follow);
    follow();
  }

  /** Bad input leaves the drawing as it was. */
  open(input: string): void {
    const reading = this.read(input);
    if (reading.drawing) {
      this.drawing = reading.drawing;
      const { candidates, input } = this.explain();
      this.chosen = Math.max(
        0,
        candidates.findIndex((candidate) => candidate.firstWrong === undefined),
      );
      putInAddress(input);
    }
    this.doubtful = reading.remark ? input : undefined;
    this.render();
  }

  render(): void {
    const explanation = this.explain();
    this.before.show(explanation.beforeTitle, this.drawing.before);
    this.after.show(explanation.afterTitle, this.drawing.after);
    find("size").textContent = `N = ${this.drawing.size}`;
    find("smaller").ariaDisabled = String(this.drawing.size === 1);
    find("larger").ariaDisabled = String(this.drawing.size === explanation.maxSize);
    this.renderAnswer(explanation);

    if (document.activeElement !== this.input)
      this.input.value = this.doubtful ?? explanation.input;
    find("input-message").textContent =
      this.doubtful === undefined ? "" : (this.read(this.doubtful).remark ?? "");

    this.base.label(words.countFrom);
    for (const [index, candidate] of explanation.candidates.entries()) {
      const card = find("candidates").children[index];
      if (card) this.renderCandidate(card, candidate, index === this.chosen);
      if (index === this.chosen) this.stage.show(this.drawing.before, candidate, this.base.value);
    }
    find("derivation").textContent = explanation.derivation;
  }

  private renderAnswer({ answer, reason, candidates }: Explanation): void {
    find("answer").textContent = find("answer").dataset.answer = String(answer);
    find("reason").textContent = reason;
    const item = (name: string, index: number): HTMLElement => {
      const number = index + 1;
      const fits =
        number === answer ||
        candidates.some((it) => it.answer === number && it.firstWrong === undefined);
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

  private renderCandidate(card: Element, candidate: Candidate, isChosen: boolean): void {
    const matches = candidate.firstWrong === undefined;
    const board = new Board().draw(patternCells(candidate.pattern, candidate.firstWrong)).element;
    board.ariaHidden = "true";
    card.className = matches ? "candidate matches" : "candidate";
    card.ariaPressed = String(isChosen);
    card.replaceChildren(
      make("b", {}, candidate.title),
      board,
      make("code", {}, candidate.formula),
      make("span", { class: "status" }, `${matches ? "✓" : "✗"} ${candidate.status}`),
    );
  }

  private choose(index: number): void {
    this.chosen = index;
    this.render();
    bringIntoView(find("stage"), "nearest");
    this.stage.play();
  }

  private draw(drawing: Drawing): void {
    this.drawing = drawing;
    this.doubtful = undefined;
    putInAddress(this.explain().input);
    this.render();
  }

  private explain(): Explanation {
    return explain(this.drawing, this.base.value, language);
  }

  private read(input: string): { drawing?: Drawing; remark?: string } {
    try {
      return readCase(input, language);
    } catch (error) {
      return { remark: (error as Error).message };
    }
  }
}
