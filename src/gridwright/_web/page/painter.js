// Draws the map, its answer and the cursor on the canvas.

import { CELL } from "./board.js";
import { byId } from "./dom.js";
import { groundImage } from "./ground.js";
import { INK, colourOf, drawSymbol, fill, sprite, stroke, trace, write } from "./inks.js";
import { topicsOf } from "./rules.js";
import { style } from "./setup.js";
import { boardOf, fittingScene, state, watch } from "./state.js";
import { boundsOf, cellAt, centreOf } from "./view.js";

const SMALLEST_DRAWN_CELL = 2.5; // In CSS pixels. Below it, paths and marks only colour cells.
const SPOT_MARGIN = 12;

const canvas = byId("map");
const context = canvas.getContext("2d", { alpha: false });

/** The cells that can touch the canvas, some perhaps outside the board. */
function sight() {
  const first = cellAt({ x: 0, y: 0 });
  const last = cellAt({ x: canvas.clientWidth, y: canvas.clientHeight });
  const holds = (row, col) =>
    row >= first.row - 1 && row <= last.row + 1 && col >= first.col - 1 && col <= last.col + 1;
  return { first, last, holds };
}

function frameOf({ rows, cols }) {
  const { cell, left, top } = state.view;
  return [left, top, cols * cell, rows * cell];
}

/** The paths and marks of `scene` as far as playback has come. */
function layersOf(scene) {
  if (!scene) return { paths: [], marks: [] };
  if (state.laid === Infinity) return scene;
  const paths = scene.paths.slice(0, Math.ceil(state.laid)).map(({ ink, cells }, index) => {
    const share = Math.min(state.laid - index, 1);
    return { ink, cells: cells.subarray(0, 2 * Math.ceil((share * cells.length) / 2)) };
  });
  return { paths, marks: [] };
}

function drawRules(board, { first, last }) {
  const [left, top, width, height] = frameOf(board);
  const { cell } = state.view;
  context.fillStyle = colourOf(INK.grid);
  for (let row = Math.max(first.row, 1); row <= Math.min(last.row, board.rows - 1); row++) {
    context.fillRect(left, Math.round(top + row * cell), width, 1);
  }
  for (let col = Math.max(first.col, 1); col <= Math.min(last.col, board.cols - 1); col++) {
    context.fillRect(Math.round(left + col * cell), top, 1, height);
  }
}

function drawAxes(board, { first, last }) {
  const { cell, left, top } = state.view;
  const gaps = [1, 5, 10, 20, 50, 100, 200, 500, 1000];
  const gap = gaps.find((each) => each * cell >= (each === 1 ? 22 : 44)) ?? 5000;
  for (let row = 0; row <= Math.min(last.row, board.rows - 1); row += gap) {
    const place = { x: left - 6, y: centreOf({ row, col: 0 }).y };
    if (row >= first.row) write(context, row, place, 10, INK.faint, "right");
  }
  for (let col = 0; col <= Math.min(last.col, board.cols - 1); col += gap) {
    const place = { x: centreOf({ row: 0, col }).x, y: top - 10 };
    if (col >= first.col) write(context, col, place, 10, INK.faint);
  }
}

function drawPaths(board, paths, { holds }) {
  const { cell, left, top } = state.view;
  const width = cell < 6 ? 1 : style.lineWidth * cell; // Hairlines are the quickest to draw.
  context.save();
  context.beginPath();
  context.rect(...frameOf(board)); // Wires end outside the board.
  context.clip();
  for (const { ink, cells } of paths) {
    context.beginPath();
    let penDown = false;
    for (let index = 0; index < cells.length; index += 2) {
      const [row, col] = [cells[index], cells[index + 1]];
      const [x, y] = [left + (col + 0.5) * cell, top + (row + 0.5) * cell];
      const seen = holds(row, col);
      if (seen && !penDown) context.moveTo(x, y);
      if (seen) context.lineTo(x, y);
      penDown = seen;
    }
    stroke(context, ink, width, width < 3 ? "bevel" : "round"); // Round joints are slow in bulk.
  }
  context.restore();
}

function drawMarks({ ink, cells, leastSize }, { holds }) {
  const size = Math.max(state.view.cell, leastSize);
  if (size < SMALLEST_DRAWN_CELL) return;
  const stamp = sprite(2 * style.reach * size, size, (pen) => drawSymbol(pen, ink));
  const side = stamp.width / devicePixelRatio;
  for (let index = 0; index < cells.length; index += 2) {
    const [row, col] = [cells[index], cells[index + 1]];
    if (!holds(row, col)) continue;
    const { x, y } = centreOf({ row, col });
    context.drawImage(stamp, x - side / 2, y - side / 2, side, side);
  }
}

function drawRanks(cells) {
  const shoulder = Math.max(state.view.cell, style.rankedSize) * 0.55;
  for (let rank = cells.length / 2; rank >= 1; rank--) {
    const { x, y } = centreOf({ row: cells[2 * rank - 2], col: cells[2 * rank - 1] });
    context.beginPath();
    context.arc(x + shoulder, y - shoulder, 9, 0, 2 * Math.PI);
    fill(context, INK.best);
    stroke(context, INK.white, 1);
    write(context, rank, { x: x + shoulder, y: y - shoulder }, 11, INK.white);
  }
}

/** A dot on each cell that was painted as a target, since the answer tints its whole region. */
function drawTargets({ cells, cols }, { holds }) {
  const radius = Math.max(state.view.cell / 5, 2);
  for (let at = cells.indexOf(CELL.target); at >= 0; at = cells.indexOf(CELL.target, at + 1)) {
    const [row, col] = [Math.floor(at / cols), at % cols];
    if (!holds(row, col)) continue;
    const { x, y } = centreOf({ row, col });
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    fill(context, INK.text);
  }
}

function drawNumbers(numbers) {
  for (const [row, col, text, ink] of numbers) {
    const size = state.view.cell * Math.min(0.4, 1.3 / text.length);
    write(context, text, centreOf({ row, col }), size, ink);
  }
}

/** Each region's name on a plate, unless an earlier plate is in its way. */
function drawTags(tags) {
  const { tagSize, tagHeight } = style;
  const plates = [];
  for (const [row, col, text] of tags) {
    const { x, y } = centreOf({ row, col });
    const half = 0.32 * tagSize * text.length + 3;
    const hides = (plate) =>
      Math.abs(x - plate.x) < half + plate.half && Math.abs(y - plate.y) < tagHeight;
    if (plates.some(hides)) continue;
    plates.push({ x, y, half });
    context.beginPath();
    context.roundRect(x - half, y - tagHeight / 2, 2 * half, tagHeight, tagHeight / 2);
    fill(context, INK.paper);
    stroke(context, INK.grid, 1);
    write(context, text, { x, y }, tagSize, INK.text);
  }
}

function drawCursor({ cursor, probe, view, work }) {
  const { x, y } = centreOf(cursor);
  const half = Math.max((view.cell * (probe ? work.rules.width : 1)) / 2, 3);
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
  ];
  trace(
    context,
    corners.map(([dx, dy]) => [x + dx * half, y + dy * half]),
  );
  stroke(context, INK.paper, 5);
  stroke(context, INK.text, 2);
}

/** Dim all but a frame around `cells`, which is large enough to find on any map. */
function drawSpot(cells) {
  const { first, last } = boundsOf(cells);
  const [from, to, { cell }] = [centreOf(first), centreOf(last), state.view];
  const margin = cell / 2 + SPOT_MARGIN;
  const frame = [from.x - margin, from.y - margin, to.x - from.x + 2 * margin, to.y - from.y + 2 * margin];
  context.beginPath();
  context.rect(0, 0, canvas.clientWidth, canvas.clientHeight);
  context.roundRect(...frame, SPOT_MARGIN);
  context.fillStyle = `${colourOf(INK.paper)}55`;
  context.fill("evenodd");
  context.beginPath();
  context.roundRect(...frame, SPOT_MARGIN);
  stroke(context, INK.paper, 6);
  stroke(context, INK.marked, 3);
  const side = Math.max(cell / 3, 3);
  context.beginPath();
  for (let index = 0; index < cells.length; index += 2) {
    const { x, y } = centreOf({ row: cells[index], col: cells[index + 1] });
    context.rect(x - side / 2, y - side / 2, side, side);
  }
  fill(context, INK.marked);
}

function clear() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.fillStyle = colourOf(INK.paper);
  context.fillRect(0, 0, width, height);
}

function draw() {
  const [board, scene, seen, { cell }] = [boardOf(), fittingScene(), sight(), state.view];
  const { paths, marks } = layersOf(scene);
  const flat = cell < SMALLEST_DRAWN_CELL;
  clear();
  context.imageSmoothingEnabled = cell * devicePixelRatio < 1;
  context.drawImage(groundImage(flat ? [...paths, ...marks] : []), ...frameOf(board));
  context.imageSmoothingEnabled = true;
  if (cell >= style.smallestRuledCell) drawRules(board, seen);
  context.beginPath();
  context.rect(...frameOf(board));
  stroke(context, INK.faint, 1);
  drawAxes(board, seen);
  for (const mark of marks) if (mark.ink === style.underPaths) drawMarks(mark, seen);
  if (!flat) drawPaths(board, paths, seen);
  if (topicsOf(state.work).some((topic) => ["join", "grow"].includes(topic))) drawTargets(board, seen);
  if (scene) drawTags(scene.tags);
  for (const mark of marks) if (mark.ink !== style.underPaths) drawMarks(mark, seen);
  if (scene && cell >= style.smallestNumberedCell) drawNumbers(scene.numbers);
  if (scene) drawRanks(scene.ranked);
  if (state.spot) drawSpot(state.spot);
  if (state.cursor) drawCursor(state);
}

export function startPainter() {
  let frame;
  watch(["work", "answer", "view", "cursor", "probe", "spot", "laid", "theme"], () => {
    frame ??= requestAnimationFrame(() => {
      frame = null;
      draw();
    });
  });
}
