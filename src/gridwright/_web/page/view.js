// Zoom and pan: where the map lies on the canvas.

import { byId, onClick } from "./dom.js";
import { boardOf, state, update, watch } from "./state.js";

const MARGIN = 30; // Room for the row and column numbers.
const LARGEST_FITTED_CELL = 52;
const LARGEST_CELL = 120;
const CLOSE_CELL = 12;
const KEPT_IN_SIGHT = 48;
export const ZOOM_STEP = 1.4;

const canvas = byId("map");
let fittedBoard = null;

function fittingCell() {
  const { rows, cols } = boardOf();
  const room = (side) => Math.max(side - 2 * MARGIN, MARGIN);
  const cell = Math.min(room(canvas.clientWidth) / cols, room(canvas.clientHeight) / rows);
  return cell < 8 ? cell : Math.min(Math.floor(cell), LARGEST_FITTED_CELL);
}

function moveTo(cell, left, top) {
  const { rows, cols } = boardOf();
  const inSight = (start, length, side) =>
    Math.min(Math.max(start, KEPT_IN_SIGHT - length), side - KEPT_IN_SIGHT);
  left = inSight(left, cols * cell, canvas.clientWidth);
  top = inSight(top, rows * cell, canvas.clientHeight);
  update({ view: { cell, left, top } });
}

export function fit() {
  const cell = fittingCell();
  fittedBoard = boardOf();
  const left = Math.round((canvas.clientWidth - fittedBoard.cols * cell) / 2);
  const top = Math.round((canvas.clientHeight - fittedBoard.rows * cell) / 2);
  update({ view: { cell, left, top, fitted: true } });
}

export function pan(dx, dy) {
  moveTo(state.view.cell, state.view.left + dx, state.view.top + dy);
}

/** Zoom about a point of the canvas. */
export function zoom(factor, { x, y } = { x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 }) {
  const { cell, left, top } = state.view;
  const zoomed = Math.min(Math.max(cell * factor, fittingCell() / 2), LARGEST_CELL);
  moveTo(zoomed, x - ((x - left) * zoomed) / cell, y - ((y - top) * zoomed) / cell);
}

/** The cell at a point of the canvas. It may lie outside the board. */
export function cellAt({ x, y }) {
  const { cell, left, top } = state.view;
  return { row: Math.floor((y - top) / cell), col: Math.floor((x - left) / cell) };
}

export function centreOf({ row, col }) {
  const { cell, left, top } = state.view;
  return { x: left + (col + 0.5) * cell, y: top + (row + 0.5) * cell };
}

/** Pan just enough to show `cell`. */
export function reveal(cell) {
  const { x, y } = centreOf(cell);
  const inset = state.view.cell / 2 + 2;
  const shortfall = (at, side) => Math.max(inset - at, 0) + Math.min(side - inset - at, 0);
  const [dx, dy] = [shortfall(x, canvas.clientWidth), shortfall(y, canvas.clientHeight)];
  if (dx || dy) pan(dx, dy);
}

/** The first and last corner of some cells, which are rows and columns in turn. */
export function boundsOf(cells) {
  const corner = (pick) => {
    const along = (axis) => cells.filter((_, index) => index % 2 === axis).reduce((a, b) => pick(a, b));
    return { row: along(0), col: along(1) };
  };
  return { first: corner(Math.min), last: corner(Math.max) };
}

/** Bring `cells` to the middle, large enough to be told apart. */
export function closeIn(cells) {
  const { first, last } = boundsOf(cells);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const fitting = Math.min(width / (last.col - first.col + 1), height / (last.row - first.row + 1)) / 2;
  const cell = Math.min(fitting, CLOSE_CELL);
  if (cell <= fittingCell()) return fit();
  moveTo(cell, (width - (first.col + last.col + 1) * cell) / 2, (height - (first.row + last.row + 1) * cell) / 2);
}

export function startView() {
  watch(["work"], () => {
    if (fittedBoard?.hasShapeOf(boardOf())) return;
    update({ cursor: null });
    fit();
  });
  // A longer legend takes room from the map, which must not move in the middle of a stroke.
  const refit = () => (state.view.fitted ? fit() : pan(0, 0));
  new ResizeObserver(() => canvas.matches(":active") || refit()).observe(canvas);
  canvas.addEventListener("lostpointercapture", refit);
  onClick("zoom-in", () => zoom(ZOOM_STEP));
  onClick("zoom-out", () => zoom(1 / ZOOM_STEP));
  onClick("fit", fit);
}
