// What goes out: the map, the answer as a picture or for a GIS, contest text, and a command line.

import { ask, send } from "./api.js";
import { CELL, priceOf } from "./board.js";
import { byId, element, onClick } from "./dom.js";
import { attempt, explain, showNotice, withdraw } from "./messages.js";
import { isPlanPending, plannedCells } from "./planning.js";
import { beyondContest } from "./rules.js";
import { solve } from "./solving.js";
import { boardOf, fileOf, finalAnswer, state, watch } from "./state.js";
import { say, told } from "./words.js";

const DOWNLOAD_MILLISECONDS = 60_000; // How long a file is kept for the browser to save.
const PICTURES = ["svg", "png"];
const LAYERS = ["geojson", "gpkg"];
const MARKS = [CELL.source, CELL.sink, CELL.target];

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
  return name;
}

const downloadReply = async (reply) => download(decodeURIComponent(reply.headers.get("File-Name")), await reply.blob());

/** Say what was done with `work`. The notice stays if there are `caveats`, each a function. */
function report(topic, work, done, caveats) {
  const text = () => [done, ...caveats].map((sentence) => sentence()).join(" ");
  showNotice(topic, text, { holds: () => state.work === work, fades: caveats.length === 0 });
}

const caveatIf = (isSo, phrase, details = () => undefined) => (isSo ? [() => say(phrase, details())] : []);

const contestText = async (work, problem) => (await ask("text", work, { problem, boards: work.boards })).json();

const contestCaveats = (work, { boards, whole, violation }) => [
  ...caveatIf(boards < work.boards.length, "copiedOneBoard"),
  ...caveatIf(!whole, "copiedInPart"),
  ...caveatIf(violation, "pastLimits", () => told(violation)),
];

async function copy() {
  const { work } = state;
  withdraw("copied");
  const reply = contestText(work, work.problem);
  // Safari lets a page write to the clipboard only during the click, so it is given a promise.
  const blob = reply.then(({ text }) => new Blob([text], { type: "text/plain" }));
  const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const [contest] = await Promise.all([reply, written]);
  const dropped = beyondContest(work);
  const labelOf = (name) => byId("rules").elements[name].labels[0].firstElementChild.textContent;
  report("copied", work, () => say("copied", contest.boards), [
    ...contestCaveats(work, contest),
    ...caveatIf(dropped.length, "copiedNoRules", () => dropped.map(labelOf).join(", ")),
  ]);
}

async function saveContestText(work) {
  const contest = await contestText(work, work.contest);
  const name = download(work.source.replace(/(\.[^.]*)?$/, "-edited$1"), new Blob([contest.text]));
  return { name, caveats: contestCaveats(work, contest) };
}

async function saveFile(work, asText) {
  const reply = await ask("map", work, asText ? { file: null } : {});
  const losesLocks = reply.headers.get("Keeps-Locks") === "no";
  const isMarked = boardOf(work).cells.some((cell) => MARKS.includes(cell) || priceOf(cell));
  const caveats = [
    ...caveatIf(work.file && !fileOf(work), "savedResized", () => work.file.name),
    ...caveatIf(isMarked || losesLocks, "savedUnmarked"),
  ];
  return { name: await downloadReply(reply), caveats };
}

/** The board as it stands, in the format that it came in unless it is wanted `asText`. */
async function saveMap({ asText = false } = {}) {
  const { work } = state;
  const isPending = isPlanPending();
  const { name, caveats } = await (work.contest && !asText ? saveContestText(work) : saveFile(work, asText));
  withdraw("carriedOut");
  report("saved", work, () => say("saved", name), [...caveatIf(isPending, "savedUnopened"), ...caveats]);
}

/** Ask about the answer on show. */
async function askOfAnswer(route, answer, more) {
  try {
    return await send(route, { answer: answer.name, ...more });
  } catch (error) {
    if (error.forgotten || error.isServerLost) solve();
    throw error;
  }
}

const saveAnswer = async (answer, kind) => downloadReply(await askOfAnswer("save", answer, { kind }));

async function showCommand() {
  const answer = finalAnswer();
  const { line, files, doubt } = await (await askOfAnswer("command", answer)).json();
  const notes = [files.length && say("commandNeeds", files.join(", ")), doubt && say(`${doubt}Doubt`)];
  const status = byId("command-status");
  const reporting = (failure, action) => async () => {
    status.textContent = await action().catch((error) => explain(failure, error));
  };
  byId("command-line").textContent = line;
  byId("command-notes").textContent = notes.filter(Boolean).join(" ");
  status.textContent = "";
  byId("save-needed").hidden = files.length === 0;
  byId("save-needed").onclick = reporting("cannotSave", async () => say("saved", await saveAnswer(answer, "needed")));
  byId("copy-command").onclick = reporting("cannotCopy", async () => {
    await navigator.clipboard.writeText(line);
    return say("copied", 1);
  });
  byId("recipe").showModal();
}

function showButtons() {
  const isEmptyPlan = state.work.problem === "plan" && !plannedCells();
  for (const id of ["command", ...PICTURES.map((kind) => `save-${kind}`)]) byId(id).disabled = !finalAnswer();
  for (const kind of LAYERS) byId(`save-${kind}`).disabled = !finalAnswer() || isEmptyPlan;
}

export function startExporting() {
  const asText = { phrase: "saveAsText", action: () => attempt("cannotSave", () => saveMap({ asText: true })) };
  onClick("save-map", () => attempt("cannotSave", saveMap, asText));
  onClick("copy", () => attempt("cannotCopy", copy));
  onClick("command", () => attempt("cannotRepeat", showCommand));
  for (const kind of [...PICTURES, ...LAYERS]) {
    onClick(`save-${kind}`, () => attempt("cannotSave", () => saveAnswer(finalAnswer(), kind)));
  }
  watch(["work", "answer", "search"], showButtons);
}
