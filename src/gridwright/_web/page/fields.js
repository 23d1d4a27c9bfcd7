// Form fields that never show one value while the answer is for another.

import { Refusal } from "./api.js";
import { showError, withdraw } from "./messages.js";
import { say } from "./words.js";

/** How long typing must pause before a number counts, in milliseconds: "120" is not 1 and 12. */
const TYPING_PAUSE = 400;

let typed = null; // The number that is waiting for that pause: { timer, enter }.

/** Let a number that is still being typed count now. */
export function enterTyped() {
  const waiting = typed;
  typed = null;
  clearTimeout(waiting?.timer);
  waiting?.enter();
}

function refuse(field) {
  const { min, max, step } = field;
  const label = field.labels[0].firstElementChild;
  const range = { min: Number(min), max: Number(max), step };
  const phrase = field.type === "text" ? "noLength" : "outOfRange";
  const refusal = new Refusal(() => say(phrase, { name: say(label.dataset.say), ...range }));
  showError("cannotEnter", refusal);
}

/**
 * Call `action` with each field of `form` that gets a valid value.
 *
 * `restore` puts the values in force back, when the user leaves a field that holds another.
 */
export function onEntry(form, action, restore = () => {}) {
  function enter(field) {
    withdraw("cannotEnter");
    if (field.validity.valid) action(field);
    else if (field.value || field.validity.badInput) refuse(field);
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (!["number", "text"].includes(target.type)) return enter(target);
    clearTimeout(typed?.timer);
    typed = { timer: setTimeout(enterTyped, TYPING_PAUSE), enter: () => enter(target) };
  });
  form.addEventListener("change", enterTyped);
  form.addEventListener("focusout", () => {
    enterTyped();
    restore();
  });
}

// A press on the map paints before the field loses its focus.
addEventListener("pointerdown", enterTyped, { capture: true });
