// The rules of each problem, as the user has chosen them and as they then apply.

import { fileOf } from "./state.js";

// Kept work has these by name. Add to them, but keep their meanings.
export const DEFAULT_RULES = {
  moves: "forward",
  source: "left",
  sink: "right",
  radius: "",
  connectivity: 4,
  width: 1,
  best: 3,
  layer: "gains",
  wires: "straight",
  goal: "join",
  minSize: 1,
  square: 1,
  budget: 8,
  unit: "",
  count: 2,
};

const SIDES = ["left", "right", "top", "bottom"];

/** The rules that change each contest's answer. Its statement fixes them at their defaults. */
const CONTEST_RULES = {
  pipes: ["moves", "source", "sink", "radius"],
  walls: ["connectivity", "width"],
  cores: ["wires"],
};

/** The words in `data-for` that call for an element: the problem, and a plan's goal. */
export const topicsOf = ({ problem, rules }) => (problem === "plan" ? [problem, rules.goal] : [problem]);

export const endsOf = (work) => [...SIDES, "painted", ...(fileOf(work)?.places ?? []).map((name) => `@${name}`)];

export const hasBody = ({ radius }) => /[1-9]/.test(radius);

/** Forward moves only run between opposite sides, and no plan for a body keeps to them. */
export function allowsForward(problem, rules) {
  const areOpposite = ["left right", "bottom top"].includes([rules.source, rules.sink].sort().join(" "));
  return areOpposite && !(problem === "plan" && hasBody(rules));
}

/** `rules` with each end one of `ends`, which are by default those that every map has. */
export function withoutPlaces(rules, ends = SIDES) {
  const { source, sink } = [rules.source, rules.sink].every((end) => ends.includes(end)) ? rules : DEFAULT_RULES;
  return { ...rules, source, sink };
}

/** Where one choice rules another out, a plain one stands in. The choice is kept. */
export function rulesInForce(work) {
  const rules = withoutPlaces(work.rules, endsOf(work));
  if (rules.moves === "forward" && !allowsForward(work.problem, rules)) rules.moves = 4;
  if (hasBody(rules)) rules.count = 1;
  if (!fileOf(work)?.cellAreas[rules.unit]) rules.unit = "";
  return rules;
}

/** How much of the budget one plain wall takes. */
export const wallPrice = (work, unit = rulesInForce(work).unit) => fileOf(work)?.cellAreas[unit] ?? 1;

/** The rules with a budget in `unit` that buys about as much as before. */
export function withUnit(work, unit) {
  const budget = (work.rules.budget / wallPrice(work)) * wallPrice(work, unit);
  return { ...work.rules, unit, budget: Number(budget.toPrecision(2)) };
}

/** The names of the rules in force that contest text cannot carry. */
export function beyondContest(work) {
  const rules = rulesInForce(work);
  return CONTEST_RULES[work.problem].filter((name) => rules[name] !== DEFAULT_RULES[name]);
}
