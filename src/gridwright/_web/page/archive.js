// The work that the browser keeps: a copy of each map for each page that changed it.
//
// A page writes only copies of its own, so no tab can overwrite another's. Each copy has a short
// note: { id, parent, start, time, phrase, source, fileKey, rows, cols, isEdited }. `parent` is the
// { id, time } that it was restored from, and `start` the file that its page started with.

import { Board } from "./board.js";
import { arrival } from "./editing.js";
import { DEFAULT_RULES } from "./rules.js";
import { boardOf } from "./state.js";
import { get, keysOn, valuesOn, write } from "./store.js";

const MOST_EDITED = 50;
const MOST_SPARE = 20; // Of maps that were not edited, and of copies that later ones carry on.
const DRAFT_MILLISECONDS = 7 * 24 * 3600 * 1000;
const RELEASE_1_KEY = "work";

/** Whether it is now kept. */
export function archive(work, { id, parent, start }) {
  const { phrase, source, file, isEdited } = work;
  const { rows, cols } = boardOf(work);
  const note = { id, parent, start, time: Date.now(), phrase, source, fileKey: file?.key, rows, cols, isEdited };
  return write(["works", id, work], ["notes", id, note]);
}

export async function retrieve(id) {
  const work = await get("works", id);
  if (!work) return null;
  return { ...work, rules: { ...DEFAULT_RULES, ...work.rules }, boards: work.boards.map(Board.revived) };
}

/** The latest first. One that a later copy carries on `isSuperseded`. */
export async function allNotes() {
  const notes = await valuesOn("notes");
  const carriesOn = (note) => (other) => other.parent?.id === note.id && other.parent.time === note.time;
  return notes.map((note) => ({ ...note, isSuperseded: notes.some(carriesOn(note)) })).sort((a, b) => b.time - a.time);
}

/** Make room, sparing the copy called `spared`. */
export async function prune(spared) {
  const [uploads, drafts] = await Promise.all([keysOn("uploads"), valuesOn("drafts")]);
  const notes = await allNotes();
  const isDear = ({ isEdited, isSuperseded }) => isEdited && !isSuperseded;
  const old = [...notes.filter(isDear).slice(MOST_EDITED), ...notes.filter((note) => !isDear(note)).slice(MOST_SPARE)];
  const going = old.filter(({ id }) => id !== spared);
  const needed = notes.filter((note) => !going.includes(note)).map(({ fileKey }) => fileKey);
  await write(
    ...going.flatMap(({ id }) => [["works", id], ["notes", id]]),
    ...uploads.filter((key) => !needed.includes(key)).map((key) => ["uploads", key]),
    ...drafts.filter(({ time }) => time < Date.now() - DRAFT_MILLISECONDS).map(({ id }) => ["drafts", id]),
  );
}

/** Release 1 kept one piece of work in localStorage, with two cells to a character. */
export async function adoptRelease1() {
  const unpacked = ({ rows, cols, pairs }) => {
    const cellAt = (_, index) => pairs.charCodeAt(index >> 1) >> (8 * (index % 2));
    return new Board(rows, cols, new Uint8Array(rows * cols).map(cellAt));
  };
  try {
    const { start, problem, rules, boards, index } = JSON.parse(localStorage.getItem(RELEASE_1_KEY));
    const work = { problem, rules: { ...rules, best: rules.best || 1 }, boards: boards.map(unpacked), index };
    const whole = { ...work, ...arrival({ isEdited: true }) };
    if (await archive(whole, { id: whole.origin, start })) localStorage.removeItem(RELEASE_1_KEY);
  } catch {
    // Nothing was kept, or the user has turned storage off.
  }
}
