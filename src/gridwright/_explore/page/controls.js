// The forms and buttons that change the work, kept in step with it.

import { Board, randomBoard } from "./board.js";
import { byId, element, onChange, onClick } from "./dom.js";
import * as editing from "./editing.js";
import { attempt } from "./messages.js";
import { limits } from "./setup.js";
import { boardOf, state, update, watch } from "./state.js";
import { say } from "./words.js";

const ENDS = ["left", "right", "top", "bottom", "painted"];

const [problems, rules, brushes, size] = ["problems", "rules", "brushes", "size"].map(byId);

function showWork() {
  const { work } = state;
  problems.elements.problem.value = work.problem;
  for (const [name, value] of Object.entries(work.rules)) rules.elements[name].value = value;
  size.elements.rows.value = boardOf().rows;
  size.elements.cols.value = boardOf().cols;
  Object.assign(size.elements.board, { max: work.boards.length, value: work.index + 1 });
  byId("board-count").textContent = `/ ${work.boards.length}`;
  byId("board-choice").hidden = work.boards.length === 1;
  byId("undo").disabled = editing.past.length === 0;
  byId("redo").disabled = editing.future.length === 0;
}

let shownProblem;

function showProblem() {
  const { problem } = state.work;
  byId("question").textContent = say(`${problem}Question`);
  if (problem === shownProblem) return;
  shownProblem = problem;
  for (const part of document.querySelectorAll("[data-for]")) {
    part.hidden = !part.dataset.for.includes(problem);
  }
  update({ brush: brushes.querySelector("label:not([hidden]) input").value });
}

function changeSize({ name, valueAsNumber }) {
  if (name === "board") return editing.change({ index: valueAsNumber - 1 });
  const { rows, cols } = { ...boardOf(), [name]: valueAsNumber };
  attempt("cannotResize", () => {
    if (rows * cols <= limits.cells) return editing.changeBoard(boardOf().resized(rows, cols));
    showWork();
    throw new Error(say("tooManyCells", limits));
  });
}

export function startControls() {
  for (const select of rules.querySelectorAll(".end")) {
    for (const end of ENDS) {
      select.appendChild(element("option", { value: end })).dataset.say = end;
    }
  }
  size.elements.rows.max = size.elements.cols.max = limits.side;

  onChange(problems, ({ value }) => editing.changeProblem(value));
  onChange(rules, ({ name, value }) =>
    editing.changeRule(name, isNaN(value) ? value : Number(value)),
  );
  onChange(brushes, ({ value }) => update({ brush: value }));
  onChange(size, changeSize);
  onClick("undo", editing.undo);
  onClick("redo", editing.redo);
  onClick("example", () => editing.change(editing.exampleWork(state.work.problem)));
  onClick("random", () => editing.changeBoard(randomBoard(state.work.problem, boardOf())));
  onClick("clear", () => editing.changeBoard(new Board(boardOf().rows, boardOf().cols)));

  watch(["work"], showWork);
  watch(["work", "lang"], showProblem);
  watch(["brush"], () => (brushes.elements.brush.value = state.brush));
}
