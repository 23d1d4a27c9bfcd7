// Everything that the page shows. Values are replaced, never changed in place, so that comparing
// identities tells what is new and an old value serves for undo.

export const state = {
  /** What the user has made: { problem, rules, boards, index }, and what `arrival` in editing.js
   * notes of where the map came from. */
  work: null,
  /** The latest reply: { work, scene, findings, census, progress, name }. It may be for earlier
   * work while the next is solved. A plan that is still being improved has no `name`. */
  answer: null,
  /** While an answer is awaited: { isLong, progress, isStopping }. */
  search: null,
  /** The cells of the row of findings that is pointed at: rows and columns in turn. */
  spot: null,
  /** The key of a file that neither the server nor the browser has. */
  lostFile: null,
  /** The cell under the pointer or the keyboard's cursor: { row, col }. */
  cursor: null,
  /** What breaking the wall under the cursor would do. */
  probe: null,
  /** How many routes are drawn, perhaps a fraction; Infinity for the finished picture. */
  laid: Infinity,
  /** Where the map lies on the canvas, in CSS pixels: { cell, left, top }. */
  view: null,
  brush: "wall",
  /** What the price brush paints. */
  price: 5,
  lang: "en",
  theme: "light",
};

const watchers = [];

export function update(changes) {
  const changed = Object.keys(changes).filter((key) => changes[key] !== state[key]);
  Object.assign(state, changes);
  for (const { keys, action } of watchers) {
    if (keys.some((key) => changed.includes(key))) action();
  }
}

/** Run `action` now, and whenever one of `keys` changes. */
export function watch(keys, action) {
  watchers.push({ keys, action });
  action();
}

export const boardOf = (work = state.work) => work.boards[work.index];

/** The file that the board came from, unless the board has been resized. */
export const fileOf = (work = state.work) => (work.file && boardOf(work).hasShapeOf(work.file) ? work.file : null);

/** The latest answer, if it can stand for the present board until the next one comes. */
export function fittingAnswer() {
  const { answer, work } = state;
  const fits = answer?.work.problem === work.problem && boardOf(answer.work).hasShapeOf(boardOf());
  return fits ? answer : null;
}

export const fittingScene = () => fittingAnswer()?.scene ?? null;

/** The answer, if it is the last word on the present work. */
export function finalAnswer() {
  const { answer, work, search } = state;
  return answer?.work === work && answer.name && !search ? answer : null;
}
