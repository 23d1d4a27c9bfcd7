// Keeps the answer up with the work. A long search shows its progress, and can be stopped.

import { ask, bytesOf, post, send } from "./api.js";
import { byId, onClick, setText } from "./dom.js";
import { showError, showNotice, withdraw } from "./messages.js";
import { newestOnly } from "./newest.js";
import { fileOf, finalAnswer, state, update, watch } from "./state.js";
import { say, told } from "./words.js";

const NEWS_MILLISECONDS = 300;
const RETRY_MILLISECONDS = 1000;
const LEAST_MORE_SECONDS = 10;
const MORE_TIME_FACTOR = 3; // A search begins anew, so it needs far longer than the last one took.

const main = document.querySelector("main");
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let asked = 0; // The number of the latest question.
let granted = null; // The extra time that was asked for: { work, seconds }.

/** Rows and columns in turn. */
export const cellsOf = (base64) => new Int16Array(bytesOf(base64).buffer);

function sceneOf(json) {
  const cells = cellsOf(json.paths.cells);
  let end = 0;
  return {
    ...json,
    ground: bytesOf(json.ground),
    paths: json.paths.lengths.map((length, index) => ({
      ink: json.paths.inks[index],
      cells: cells.subarray(end, (end += 2 * length)),
    })),
    marks: json.marks.map((mark) => ({ ...mark, cells: cellsOf(mark.cells) })),
    ranked: cellsOf(json.ranked),
  };
}

const answerOf = (work, json) => ({ ...json, work, scene: sceneOf(json.scene) });

/** Fetch what has come of a question for as long as it `isAwaited`, and pass on a wish to stop. */
async function followNews(work, number, isAwaited) {
  const isCurrent = () => isAwaited() && work === state.work;
  for (await pause(NEWS_MILLISECONDS); isCurrent(); await pause(NEWS_MILLISECONDS)) {
    update({ search: { ...state.search, isLong: true } });
    const reply = send("news", { number, stop: state.search.isStopping });
    const news = await reply.then((each) => each.json()).catch(() => null); // The question says why.
    if (!news || !isCurrent()) continue;
    withdraw("cannotSolve");
    update({ search: { ...state.search, progress: news.progress } });
    if (news.scene) update({ answer: answerOf(work, news) });
  }
}

async function request(signal) {
  const [{ work }, number, started] = [state, ++asked, performance.now()];
  const seconds = granted?.work === work ? granted.seconds : 0;
  let isAwaited = true;
  followNews(work, number, () => isAwaited);
  try {
    const json = await (await ask("solve", work, { number, seconds }, signal)).json();
    return { ...answerOf(work, json), seconds: (performance.now() - started) / 1000 };
  } finally {
    isAwaited = false;
  }
}

let isRetrying = false;

async function solveOnceServed() {
  if (isRetrying) return;
  isRetrying = true;
  do await pause(RETRY_MILLISECONDS);
  while (!(await post("setup").catch(() => null)));
  isRetrying = false;
  solve();
}

const follow = newestOnly({
  request,
  succeed(answer) {
    withdraw("cannotSolve");
    update({ answer });
  },
  fail(error) {
    const offer = state.search?.isStopping ? { phrase: "tryAgain", action: solve } : null;
    showError("cannotSolve", error, { holds: () => true, offer }); // Until the next answer.
    update({ answer: null });
    if (error.isServerLost) solveOnceServed();
  },
  settle() {
    update({ search: null });
    main.setAttribute("aria-busy", false);
  },
});

/** Ask about the present work, even if it has been asked about already. */
export function solve() {
  main.setAttribute("aria-busy", true);
  update({ search: { isStopping: false } });
  follow();
}

const moreSeconds = () => Math.max(LEAST_MORE_SECONDS, Math.round(MORE_TIME_FACTOR * finalAnswer().seconds));

function showSearch() {
  const { isLong, isStopping, progress } = state.search ?? {};
  const doing = isStopping ? "stopping" : progress ? "searching" : "solving";
  setText(byId("status"), isLong ? [say(doing), ...(progress ? [told(progress)] : [])].join(" ") : "");
  Object.assign(byId("stop"), { hidden: !(isLong && isStoppable()), disabled: isStopping });
  byId("more-time").hidden = !finalAnswer()?.progress;
  if (!byId("more-time").hidden) setText(byId("more-time"), say("moreTime", moreSeconds()));
}

/** The other questions have exact answers that take about as long as reading the map. */
function isStoppable() {
  const { problem, rules } = state.work;
  return problem === "plan" ? rules.goal !== "routes" : problem === "cores" && rules.wires === "bending";
}

function showLostFile() {
  const isLost = () => state.lostFile !== null && state.lostFile === fileOf()?.key;
  if (isLost()) showNotice("lostFile", () => say("lostFile", fileOf().name), { holds: isLost });
}

export function startSolving() {
  onClick("stop", () => update({ search: { ...state.search, isStopping: true } }));
  onClick("more-time", () => {
    granted = { work: state.work, seconds: moreSeconds() };
    solve();
  });
  watch(["work"], solve);
  watch(["search", "answer", "lang"], showSearch);
  watch(["lostFile"], showLostFile);
}
