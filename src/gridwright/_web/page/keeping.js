// Keeps each change in the archive as it is made, and brings work back from there.

import { tab } from "./api.js";
import { adoptRelease1, allNotes, archive, prune, retrieve } from "./archive.js";
import { byId, element, onClick } from "./dom.js";
import { change } from "./editing.js";
import { enterTyped } from "./fields.js";
import { showNotice, withdraw } from "./messages.js";
import { startedWith } from "./setup.js";
import { state, watch } from "./state.js";
import { get, isWriting, recall, remember } from "./store.js";
import { say } from "./words.js";

const restoredFrom = new Map(); // The note that each origin was last restored from.
const unkept = new Map(); // The latest work of each origin that is not in the archive yet.
let lastSeen;
let isKeeping = false;
let isRestoring = false;

/** The copy that a reload of this tab is to bring back. */
const bookmark = (id) => remember("bookmark", { id, start: startedWith });

/** One write at a time, so that a stroke on a large map does not queue up copies. */
async function keepAll() {
  if (isKeeping) return;
  isKeeping = true;
  let isKept = true;
  while (isKept && unkept.size) {
    const [[origin, work]] = unkept;
    const { id, time, start = startedWith } = restoredFrom.get(origin) ?? {};
    const own = `${tab} ${origin}`;
    if (origin === state.work.origin) bookmark(own);
    isKept = await archive(work, { id: own, parent: { id, time }, start });
    if (isKept && unkept.get(origin) === work) unkept.delete(origin);
  }
  isKeeping = false;
}

function keep() {
  lastSeen = state.work;
  unkept.set(lastSeen.origin, lastSeen);
  keepAll();
}

/** It gets an origin of its own, so that it overwrites no other version of the same map. */
async function restore(note) {
  const work = await retrieve(note.id);
  if (!work) return;
  const origin = crypto.randomUUID();
  restoredFrom.set(origin, note);
  isRestoring = true;
  change({ ...work, origin });
  isRestoring = false;
  lastSeen = state.work;
  bookmark(note.id);
  withdraw("offered");
  showNotice("restored", () => say("restored"), { fades: true });
}

function describe({ source, phrase, rows, cols, isEdited, time }) {
  const when = new Date(time).toLocaleString(state.lang, { dateStyle: "medium", timeStyle: "short" });
  return [source ?? say(phrase), `${rows} × ${cols}`, ...(isEdited ? [say("edited")] : []), when].join(" · ");
}

async function showShelf() {
  const shown = recall("bookmark")?.id;
  const isListed = ({ id, isSuperseded, isEdited, source }) => id !== shown && !isSuperseded && (isEdited || source);
  const notes = (await allNotes()).filter(isListed);
  byId("shelf-note").textContent = say(notes.length ? "earlierHelp" : "noEarlier");
  byId("kept-works").replaceChildren(
    ...notes.map((note) => element("button", { onclick: () => restore(note) }, describe(note))),
  );
  byId("shelf").showModal();
}

/**
 * A reloaded tab gets its own work, and a new one the latest from a page with the same file.
 *
 * Work never hides a file that has just been named, but is offered beside it.
 */
async function resume() {
  const [notes, mark] = [await allNotes(), recall("bookmark")];
  const own = notes.find(({ id }) => id === mark?.id);
  const isSameStart = mark?.start === startedWith;
  const latest = notes.find(({ start }) => start === startedWith);
  const resumed = (own && !startedWith) || isSameStart ? own : latest;
  if (resumed) await restore(resumed);
  else bookmark(null);
  const offered = isSameStart ? null : (own ?? notes.find(({ isEdited }) => isEdited));
  if (offered && offered !== resumed && !(resumed?.time > offered.time)) {
    const offer = { phrase: "bringBack", action: () => restore(offered) };
    showNotice("offered", () => say("offered", describe(offered)), { offer });
  }
}

/** Other tabs may have made room at this one's expense while it was out of sight. */
async function keepIfPruned() {
  const { id } = recall("bookmark") ?? {};
  if (id && !document.hidden && !(await get("notes", id))) keep();
}

export async function startKeeping() {
  await adoptRelease1();
  await resume();
  await prune(recall("bookmark")?.id);
  lastSeen = state.work;
  watch(["work"], () => state.work === lastSeen || isRestoring || keep());
  onClick("earlier", showShelf);
  document.addEventListener("visibilitychange", keepIfPruned);
  addEventListener("beforeunload", (event) => {
    enterTyped();
    if (unkept.size || isWriting()) event.preventDefault(); // The browser then asks before leaving.
  });
}
