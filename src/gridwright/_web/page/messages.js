// What the page has to tell: errors and notices, each for only as long as it is true.

import { Refusal } from "./api.js";
import { byId, element, onClick } from "./dom.js";
import { state, watch } from "./state.js";
import { say } from "./words.js";

const NOTICE_MILLISECONDS = 6000;

const box = byId("message");

/**
 * The messages on show, one at most on each topic: { text, holds, isError, offer }.
 *
 * `text` is a function, so that it follows the language. `holds` says whether it is still true.
 * An `offer` is a button: { phrase, action }.
 */
const shown = new Map();

/** A `holds` for what is true of the work just as it is now. */
function whileUnchanged() {
  const { work } = state;
  return () => state.work === work;
}

function lineOf({ text, offer }) {
  const buttons = offer ? [" ", element("button", { onclick: () => offer.action() }, say(offer.phrase))] : [];
  return element("p", {}, text(), ...buttons);
}

function refresh() {
  for (const [topic, { holds }] of shown) if (!holds()) shown.delete(topic);
  const messages = [...shown.values()];
  const [list, lines] = [box.firstElementChild, messages.map(lineOf)];
  box.hidden = messages.length === 0;
  box.classList.toggle("error", messages.filter(({ isError }) => isError).length > 0);
  // A screen reader would speak the same words again.
  if (list.textContent !== lines.map((line) => line.textContent).join("")) list.replaceChildren(...lines);
}

export function withdraw(topic) {
  shown.delete(topic);
  refresh();
}

export function dismiss() {
  shown.clear();
  refresh();
}

export function showNotice(topic, text, { holds = whileUnchanged(), fades = false, offer } = {}) {
  const notice = { text, holds, offer };
  shown.set(topic, notice);
  refresh();
  if (fades) setTimeout(() => shown.get(topic) === notice && withdraw(topic), NOTICE_MILLISECONDS);
}

/** `failure` names the phrase that says what could not be done. */
export function explain(failure, error) {
  return `${say(failure)} ${error instanceof Refusal ? error.say() : error.message}`;
}

export function showError(failure, error, { holds = whileUnchanged(), offer } = {}) {
  shown.set(failure, { text: () => explain(failure, error), holds, offer, isError: true });
  refresh();
}

/** Run `action`, and show in the page why it failed if it does. */
export async function attempt(failure, action, offer) {
  withdraw(failure);
  try {
    await action();
  } catch (error) {
    showError(failure, error, { offer });
  }
}

export function startMessages() {
  onClick("dismiss", dismiss);
  watch(["work", "lang", "lostFile"], refresh);
}
