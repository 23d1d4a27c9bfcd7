// What only the Plan tab has: a slider for the budget, and a button that carries the plan out.

import { byId, onClick } from "./dom.js";
import { changeBoard, changeRule } from "./editing.js";
import { INK } from "./inks.js";
import { showNotice } from "./messages.js";
import { rulesInForce, wallPrice } from "./rules.js";
import { boardOf, finalAnswer, state, watch } from "./state.js";
import { say } from "./words.js";

/** Opening the walls may bring up another plan, which must be seen before it can be carried out. */
const LOOK_MILLISECONDS = 700;

const slider = byId("budget");
let dragged = null; // The work as the present drag has left it.
let isResting = false;
let justOpened = null; // The work as the last plan left it.

/** The walls that the plan opens; none until the plan on show is the last word. */
export const plannedCells = () => finalAnswer()?.scene.marks.find(({ ink }) => ink === INK.opened)?.cells;

/** Whether the user may take the plan on show for a part of the map. */
export const isPlanPending = () => Boolean(plannedCells()) && state.work !== justOpened;

function showBudget() {
  const [{ budget, unit }, { rows, cols }] = [rulesInForce(state.work), boardOf()];
  const price = wallPrice(state.work);
  // The scale holds still under the hand. A greater budget can be typed among the rules.
  if (!dragged) {
    slider.step = `1e${Math.round(Math.log10(price))}`;
    slider.max = Math.max(2 * (rows + cols) * price, budget);
  }
  slider.value = budget;
  byId("budget-value").textContent = `${budget} ${unit}`.trim();
}

function startBudget() {
  slider.addEventListener("input", () => {
    const goesOn = dragged === state.work;
    dragged ??= state.work;
    changeRule("budget", slider.valueAsNumber, { goesOn });
    dragged = state.work;
  });
  slider.addEventListener("change", () => (dragged = null));
  watch(["work"], showBudget);
}

const showButton = () => (byId("carry-out").disabled = isResting || !plannedCells());

function carryOut({ detail: clicks }) {
  if (clicks > 1) return;
  const cells = plannedCells();
  isResting = true;
  setTimeout(() => {
    isResting = false;
    showButton();
  }, LOOK_MILLISECONDS);
  changeBoard(boardOf().withOpened(cells));
  justOpened = state.work;
  showNotice("carriedOut", () => say("carriedOut", cells.length / 2), { fades: true });
}

export function startPlanning() {
  startBudget();
  onClick("carry-out", carryOut);
  watch(["work", "answer", "search"], showButton);
}
