// Changes to the work, each of which can be undone.

import { Board } from "./board.js";
import { strokeOf } from "./brushes.js";
import { showNotice } from "./messages.js";
import { DEFAULT_RULES, withoutPlaces } from "./rules.js";
import { examples } from "./setup.js";
import { boardOf, state, update } from "./state.js";
import { say } from "./words.js";

const MOST_UNDO_STEPS = 200;
const MOST_UNDO_CELLS = 200e6;

const exampleBoards = Object.fromEntries(
  Object.entries(examples).map(([problem, json]) => [problem, Board.fromJSON(json)]),
);

/** The steps to undo and to redo, each the work { before, after } it. */
export const past = [];
export const future = [];

/**
 * Where a map came from. `origin` is new for each that comes in, and stays the same through edits.
 *
 * `source` is a file's name, or else the `phrase` for a map that the page made. `contest` is the
 * problem whose contest text it was.
 */
export function arrival(details) {
  const nothing = { phrase: "map", source: null, file: null, contest: null, isEdited: false };
  return { origin: crypto.randomUUID(), ...nothing, ...details };
}

const exampleMoves = (problem) => (problem === "plan" ? 4 : DEFAULT_RULES.moves);

export function exampleWork(problem) {
  const rules = { ...DEFAULT_RULES, moves: exampleMoves(problem) };
  return { problem, rules, boards: [exampleBoards[problem]], index: 0, ...arrival({ phrase: "example" }) };
}

/** The work for a file that the server has read. Its rules start as the command's would. */
export function openedWork({ problem, boards, contest, file, source }) {
  const goal = state.work?.rules.goal ?? DEFAULT_RULES.goal;
  const rules = { ...DEFAULT_RULES, goal, ...(contest ? { layer: "sizes" } : { moves: 4 }) };
  return { problem, rules, boards: boards.map(Board.fromJSON), index: 0, ...arrival({ source, file, contest }) };
}

export function change(changes) {
  const step = { before: state.work, after: { ...state.work, ...changes } };
  past.push(step);
  future.length = 0;
  const cellsOf = ({ before }) => boardOf(before).cells.length;
  let cells = past.reduce((sum, each) => sum + cellsOf(each), 0);
  while (past.length > MOST_UNDO_STEPS || cells > MOST_UNDO_CELLS) cells -= cellsOf(past.shift());
  update({ work: step.after });
}

/** Make `changes` a part of the last step, as when a stroke goes on. */
function amend(changes) {
  const work = { ...state.work, ...changes };
  if (past.length) past.at(-1).after = work;
  update({ work });
}

function travel(from, to, side) {
  if (from.length === 0) return;
  to.push(from.pop());
  update({ work: to.at(-1)[side] });
}

export const undo = () => travel(past, future, "before");
export const redo = () => travel(future, past, "after");

/** Looking at another board changes nothing, so it is no step. Undo returns to the changed one. */
export function showBoard(index) {
  if (index !== state.work.index) update({ work: { ...state.work, index } });
}

const withBoard = (board) => ({ boards: state.work.boards.with(state.work.index, board), isEdited: true });

export const changeBoard = (board) => change(withBoard(board));

/** Put a board that owes nothing to the last one in its place. One of several stays in its file. */
export function replaceBoard(board, phrase) {
  const { boards, rules } = state.work;
  change({ ...withBoard(board), ...(boards.length === 1 && arrival({ phrase })), rules: withoutPlaces(rules) });
}

/** An untouched example gives way to the next problem's. The user's own map and rules stay. */
export function changeProblem(problem) {
  const { rules, problem: last } = state.work;
  if (boardOf() !== exampleBoards[last]) return change({ problem });
  const moves = rules.moves === exampleMoves(last) ? exampleMoves(problem) : rules.moves;
  change({ problem, boards: [exampleBoards[problem]], rules: { ...rules, moves } });
}

const withRule = (name, value) => ({ rules: { ...state.work.rules, [name]: value } });

/** A change that `goesOn` from the last, as a slider's does, is undone with it. */
export function changeRule(name, value, { goesOn = false } = {}) {
  if (value !== state.work.rules[name]) (goesOn ? amend : change)(withRule(name, value));
}

/**
 * Paint `first`, and return a function that carries the stroke on to another cell.
 *
 * A stroke is one step to undo. If it `toggles`, it takes the brush's paint off when `first` has it.
 */
export function startStroke(first, { toggles = true } = {}) {
  const { brush } = state;
  const under = boardOf().holds(first) ? boardOf().at(first) : null;
  const { kind, covers, isEnd } = strokeOf(brush, state.price, toggles ? under : null);
  let last = first;
  let begun = false;

  function carryOn(cell) {
    const board = boardOf().withLine(last, cell, kind, covers);
    last = cell;
    if (board === boardOf()) return;
    if (begun) amend(withBoard(board));
    else change({ ...withBoard(board), ...(isEnd && withRule(brush, "painted")) });
    begun = true;
  }

  if (under !== null && brush !== "wall" && !covers(under)) {
    showNotice("brush", () => say(brush === "priced" ? "pricesWalls" : "marksOpenCells"), { fades: true });
  }
  carryOn(first);
  return carryOn;
}
