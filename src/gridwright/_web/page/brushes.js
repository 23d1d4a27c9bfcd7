// What each brush does to a cell. A mark or a price never adds, removes or unlocks a wall.

import { CELL, isOpen, isWall, pricedCell } from "./board.js";

const anything = () => true;

/** The cells that a brush `covers`, and what is `beneath` its paint when that is taken off. */
const BRUSHES = {
  open: { covers: anything, beneath: CELL.open },
  wall: { covers: (cell) => !isWall(cell), beneath: CELL.open, isPaint: isWall },
  core: { covers: anything, beneath: CELL.open },
  locked: { covers: anything, beneath: CELL.wall },
  priced: { covers: isWall, beneath: CELL.wall },
  target: { covers: isOpen, beneath: CELL.open },
  source: { covers: isOpen, beneath: CELL.open, isEnd: true },
  sink: { covers: isOpen, beneath: CELL.open, isEnd: true },
};

/** The `kind` that a stroke leaves on the cells that it `covers`, if it starts on `first`. */
export function strokeOf(brush, price, first) {
  const paint = brush === "priced" ? pricedCell(price) : CELL[brush];
  const { covers, beneath, isEnd, isPaint = (cell) => cell === paint } = BRUSHES[brush];
  const takesOff = first !== null && beneath !== paint && isPaint(first);
  return takesOff ? { kind: beneath, covers: isPaint } : { kind: paint, covers, isEnd };
}
