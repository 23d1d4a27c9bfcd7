// The one message over the map: an error, which stays, or a notice, which fades.

import { Unreachable } from "./api.js";
import { byId, onClick } from "./dom.js";
import { say } from "./words.js";

const NOTICE_MILLISECONDS = 6000;

const box = byId("message");
let shownFailure = null;
let fading;

function show(text, failure) {
  clearTimeout(fading);
  shownFailure = failure;
  box.hidden = false;
  box.classList.toggle("error", failure !== null);
  box.querySelector("p").textContent = text;
}

export function dismiss() {
  box.hidden = true;
  shownFailure = null;
}

export function showNotice(text, { lasting = false } = {}) {
  show(text, null);
  if (!lasting) fading = setTimeout(dismiss, NOTICE_MILLISECONDS);
}

/** `failure` names the phrase that says what could not be done. */
export function showError(failure, error) {
  show(
    `${say(failure)} ${error instanceof Unreachable ? say("noServer") : error.message}`,
    failure,
  );
}

export function clearError(failure) {
  if (shownFailure === failure) dismiss();
}

/** Run `action`, and show in the page why it failed if it does. */
export async function attempt(failure, action) {
  clearError(failure);
  try {
    await action();
  } catch (error) {
    showError(failure, error);
  }
}

onClick("dismiss", dismiss);
