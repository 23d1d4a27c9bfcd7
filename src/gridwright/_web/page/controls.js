// The forms and buttons that change the work, kept in step with it.

import { Refusal } from "./api.js";
import { Board, randomBoard } from "./board.js";
import { byId, element, onClick } from "./dom.js";
import * as editing from "./editing.js";
import { onEntry } from "./fields.js";
import { showError } from "./messages.js";
import { allowsForward, endsOf, hasBody, rulesInForce, topicsOf, withUnit } from "./rules.js";
import { limits } from "./setup.js";
import { boardOf, fileOf, state, update, watch } from "./state.js";
import { say } from "./words.js";

const LENGTHS = ["pipes", "join", "routes"]; // The topics that have a field for one.

const [problems, rules, brushes, size] = ["problems", "rules", "brushes", "size"].map(byId);

/** A field that is right is left alone, as setting it would move its caret. */
function show(field, value) {
  if (field.value !== String(value)) field.value = value;
}

/** The ends include the places that the file names. */
function showEnds() {
  const ends = endsOf(state.work);
  for (const select of rules.querySelectorAll(".end")) {
    if (JSON.stringify([...select.options].map(({ value }) => value)) === JSON.stringify(ends)) continue;
    select.replaceChildren(
      ...ends.map((end) => {
        const option = element("option", { value: end }, end.startsWith("@") ? end.slice(1) : say(end));
        if (!end.startsWith("@")) option.dataset.say = end;
        return option;
      }),
    );
  }
}

function showWork() {
  const { work } = state;
  const file = fileOf();
  showEnds();
  problems.elements.problem.value = work.problem;
  const inForce = rulesInForce(work);
  for (const [name, value] of Object.entries(inForce)) show(rules.elements[name], value);
  rules.querySelector("[value=forward]").disabled = !allowsForward(work.problem, inForce);
  rules.elements.count.disabled = hasBody(inForce);
  rules.elements.unit.disabled = !file?.cellAreas.ha;
  rules.elements.radius.placeholder = file?.hasMetres ? "0.25m" : "0";
  byId("lengths-note").hidden = !file?.hasMetres || !topicsOf(work).some((topic) => LENGTHS.includes(topic));
  byId("source").textContent = work.source ?? "";
  byId("moves-note").hidden = rules.elements.moves.parentElement.hidden || inForce.moves === work.rules.moves;
  show(size.elements.rows, boardOf().rows);
  show(size.elements.cols, boardOf().cols);
  size.elements.board.max = work.boards.length;
  show(size.elements.board, work.index + 1);
  byId("board-count").textContent = `/ ${work.boards.length}`;
  byId("board-choice").hidden = work.boards.length === 1;
  byId("undo").disabled = editing.past.length === 0;
  byId("redo").disabled = editing.future.length === 0;
}

let shownTopics;

function showProblem() {
  const topics = topicsOf(state.work);
  byId("question").textContent = say(`${topics.at(-1)}Question`);
  if (topics.join() === shownTopics) return;
  shownTopics = topics.join();
  document.body.dataset.problem = state.work.problem;
  for (const part of document.querySelectorAll("[data-for]")) {
    part.hidden = !part.dataset.for.split(" ").some((topic) => topics.includes(topic));
  }
  const offered = [...brushes.querySelectorAll(".segments label:not([hidden]) input")].map(({ value }) => value);
  update({ brush: state.brush === "pan" ? "pan" : offered[0] });
}

function showBrush() {
  brushes.elements.brush.value = state.brush;
  show(brushes.elements.price, state.price);
  brushes.elements.price.parentElement.hidden = state.brush !== "priced";
}

function changeBrush({ name, value }) {
  update({ [name]: name === "price" ? Number(value) : value });
}

function changeRule({ name, value }) {
  if (name === "unit") editing.change({ rules: withUnit(state.work, value) });
  else editing.changeRule(name, value.trim() === "" || isNaN(value) ? value.trim() : Number(value));
}

function changeSize({ name, valueAsNumber }) {
  if (name === "board") return editing.showBoard(valueAsNumber - 1);
  const { rows, cols } = { ...boardOf(), [name]: valueAsNumber };
  if (boardOf().hasShapeOf({ rows, cols })) return;
  if (rows * cols <= limits.cells) editing.changeBoard(boardOf().resized(rows, cols));
  else showError("cannotEnter", new Refusal(() => say("tooManyCells", limits)));
}

export function startControls() {
  size.elements.rows.max = size.elements.cols.max = limits.side;

  onEntry(problems, ({ value }) => editing.changeProblem(value));
  onEntry(rules, changeRule, showWork);
  onEntry(brushes, changeBrush, showBrush);
  onEntry(size, changeSize, showWork);
  onClick("undo", editing.undo);
  onClick("redo", editing.redo);
  onClick("example", () => editing.change(editing.exampleWork(state.work.problem)));
  onClick("random", () => editing.replaceBoard(randomBoard(state.work.problem, boardOf()), "random"));
  onClick("clear", () => editing.replaceBoard(new Board(boardOf().rows, boardOf().cols), "map"));

  watch(["work", "lang"], showProblem);
  watch(["work"], showWork);
  watch(["brush", "price"], showBrush);
}
