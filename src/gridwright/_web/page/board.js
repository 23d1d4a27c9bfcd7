// A board: one letter for each cell, as in board.py.

const LETTERS = { open: ".", wall: "#", locked: "L", core: "o", source: "s", sink: "t", target: "T" };

export const CELL = Object.fromEntries(
  Object.entries(LETTERS).map(([name, letter]) => [name, letter.charCodeAt(0)]),
);

/** A wall that costs from 2 to 9 to open is that digit. */
export const pricedCell = (price) => "0".charCodeAt(0) + price;

/** The price painted on a cell, or 0 if it has none. */
export const priceOf = (cell) => (cell >= pricedCell(2) && cell <= pricedCell(9) ? cell - pricedCell(0) : 0);

export const isWall = (cell) => cell === CELL.wall || priceOf(cell) > 0;

export const isOpen = (cell) => [CELL.open, CELL.source, CELL.sink, CELL.target].includes(cell);

export class Board {
  /** `beneath` holds the boards that this one was cropped from, the earliest first. */
  constructor(rows, cols, cells = new Uint8Array(rows * cols).fill(CELL.open), beneath = []) {
    Object.assign(this, { rows, cols, cells, beneath });
  }

  static fromJSON({ cols, cells }) {
    return new Board(cells.length / cols, cols, new TextEncoder().encode(cells));
  }

  /** From the plain copy that the browser's storage makes. */
  static revived({ rows, cols, cells, beneath = [] }) {
    return new Board(rows, cols, cells, beneath.map(Board.revived));
  }

  toJSON() {
    return { cols: this.cols, cells: new TextDecoder().decode(this.cells) };
  }

  hasShapeOf({ rows, cols }) {
    return rows === this.rows && cols === this.cols;
  }

  holds({ row, col }) {
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols;
  }

  at({ row, col }) {
    return this.cells[row * this.cols + col];
  }

  /** A board with `kind` on the cells of a line that it `covers`; this same board if there are none. */
  withLine(from, to, kind, covers) {
    const steps = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col), 1);
    const line = Array.from({ length: steps + 1 }, (_, step) => ({
      row: Math.round(from.row + ((to.row - from.row) * step) / steps),
      col: Math.round(from.col + ((to.col - from.col) * step) / steps),
    }));
    const changed = line.filter((cell) => this.holds(cell) && this.at(cell) !== kind && covers(this.at(cell)));
    if (changed.length === 0) return this;
    const cells = this.cells.slice();
    for (const { row, col } of changed) cells[row * this.cols + col] = kind;
    return new Board(this.rows, this.cols, cells, this.beneath);
  }

  /** A board with `cells` open. They are rows and columns in turn. */
  withOpened(cells) {
    const letters = this.cells.slice();
    for (let index = 0; index < cells.length; index += 2) {
      letters[cells[index] * this.cols + cells[index + 1]] = CELL.open;
    }
    return new Board(this.rows, this.cols, letters, this.beneath);
  }

  /** A board cropped or extended at the bottom and the right. What was cropped before comes back. */
  resized(rows, cols) {
    const layers = [...this.beneath, new Board(this.rows, this.cols, this.cells)];
    const overhanging = layers.filter((layer) => layer.rows > rows || layer.cols > cols);
    const board = new Board(rows, cols, undefined, overhanging);
    for (const layer of layers) {
      const width = Math.min(cols, layer.cols);
      for (let row = 0; row < Math.min(rows, layer.rows); row++) {
        const start = row * layer.cols;
        board.cells.set(layer.cells.subarray(start, start + width), row * cols);
      }
    }
    return board;
  }
}

/** A board just crowded enough to make `problem` interesting. */
export function randomBoard(problem, { rows, cols }) {
  const [kind, share] = {
    pipes: [CELL.wall, 0.25],
    walls: [CELL.wall, 0.46],
    plan: [CELL.wall, 0.66],
    cores: [CELL.core, Math.min(0.14, 40 / (rows * cols))],
  }[problem];
  const board = new Board(rows, cols);
  for (let index = 0; index < board.cells.length; index++) {
    const keptOpen = problem === "pipes" && (index + 1) % cols < 2; // The first and last columns.
    if (!keptOpen && Math.random() < share) board.cells[index] = kind;
  }
  return board;
}
