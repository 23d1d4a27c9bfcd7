// Changes to the work, each of which can be undone.

import { Board, CELL } from "./board.js";
import { examples } from "./setup.js";
import { boardOf, state, update } from "./state.js";

const MOST_UNDO_STEPS = 200;
const MOST_UNDO_CELLS = 200e6;

const DEFAULT_RULES = {
  moves: "forward",
  source: "left",
  sink: "right",
  connectivity: 4,
  width: 1,
  best: 3,
  wires: "straight",
};

const exampleBoards = Object.fromEntries(
  Object.entries(examples).map(([problem, json]) => [problem, Board.fromJSON(json)]),
);

export const past = [];
export const future = [];

/** The work for a problem's example. */
export function exampleWork(problem) {
  return { problem, rules: DEFAULT_RULES, boards: [exampleBoards[problem]], index: 0 };
}

/** The work for a file that the server has read. Its rules start as the command's would. */
export function openedWork({ problem, boards, contest }) {
  const rules = { ...DEFAULT_RULES, moves: contest ? "forward" : 4 };
  return { problem, rules, boards: boards.map(Board.fromJSON), index: 0 };
}

export function change(changes) {
  past.push(state.work);
  future.length = 0;
  let cells = past.reduce((sum, work) => sum + boardOf(work).cells.length, 0);
  while (past.length > MOST_UNDO_STEPS || cells > MOST_UNDO_CELLS) {
    cells -= boardOf(past.shift()).cells.length;
  }
  update({ work: { ...state.work, ...changes } });
}

function travel(from, to) {
  if (from.length === 0) return;
  to.push(state.work);
  update({ work: from.pop() });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

const withBoard = (board) => ({ boards: state.work.boards.with(state.work.index, board) });

export const changeBoard = (board) => change(withBoard(board));

/** An untouched example gives way to the next problem's. The user's own map stays. */
export function changeProblem(problem) {
  change(boardOf() === exampleBoards[state.work.problem] ? exampleWork(problem) : { problem });
}

export function changeRule(name, value) {
  change({ rules: rulesWith(name, value) });
}

/** Forward moves only run between opposite sides, so other ends bring four-way moves along. */
function rulesWith(name, value) {
  const rules = { ...state.work.rules, [name]: value };
  const opposite = ["left right", "bottom top"].includes(
    [rules.source, rules.sink].sort().join(" "),
  );
  return name !== "moves" && rules.moves === "forward" && !opposite
    ? { ...rules, moves: 4 }
    : rules;
}

/** Painted cells exist only in this page, so the browser is to ask before closing it. */
const confirmLeaving = (event) => event.preventDefault();

/**
 * Paint `first`, and return a function that carries the stroke on to another cell.
 *
 * A stroke is one step to undo. If it `toggles`, it erases when `first` is painted already.
 */
export function startStroke(first, { toggles = true } = {}) {
  const { brush } = state;
  const erasing = toggles && boardOf().holds(first) && boardOf().at(first) === CELL[brush];
  const kind = erasing ? CELL.open : CELL[brush];
  const paintsEnd = kind === CELL.source || kind === CELL.sink;
  let last = first;
  let begun = false;

  function carryOn(cell) {
    const board = boardOf().withLine(last, cell, kind);
    last = cell;
    if (board === boardOf()) return;
    if (begun) update({ work: { ...state.work, ...withBoard(board) } });
    else change({ ...withBoard(board), ...(paintsEnd && { rules: rulesWith(brush, "painted") }) });
    begun = true;
    addEventListener("beforeunload", confirmLeaving);
  }

  carryOn(first);
  return carryOn;
}
