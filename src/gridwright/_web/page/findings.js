// The command's summary of the answer. Pointing at a row of its tables shows that place on the map.

import { byId, element } from "./dom.js";
import { cellsOf } from "./solving.js";
import { fittingAnswer, state, update, watch } from "./state.js";
import { boundsOf, closeIn, reveal } from "./view.js";
import { say, told } from "./words.js";

const AXES = ["x", "y"];

const box = byId("findings");

function leadTo(row, cells) {
  const show = () => {
    const { first, last } = boundsOf(cells);
    [last, first].forEach(reveal);
    update({ spot: cells });
  };
  const hide = () => state.spot === cells && update({ spot: null });
  const zoomIn = () => {
    closeIn(cells);
    update({ spot: cells });
    byId("stage").scrollIntoView({ block: "nearest" });
  };
  Object.assign(row, { tabIndex: 0, onfocus: show, onblur: hide, onclick: zoomIn });
  row.onpointerenter = ({ pointerType }) => pointerType === "touch" || show();
  row.onpointerleave = () => row === document.activeElement || hide();
  row.onkeydown = ({ key }) => key === "Enter" && zoomIn();
}

/** Rows that are places are numbered, as their badges are. Their x and y show on pointing. */
function tableOf({ headings, rows, places }) {
  const isAxis = (_, column) => AXES.includes(headings[column].en);
  const lineOf = (tag, number, texts) => {
    const shown = [...(places.length ? [number] : []), ...texts.filter((...each) => !isAxis(...each))];
    return element("tr", {}, ...shown.map((text) => element(tag, {}, text)));
  };
  const lines = rows.map((texts, index) => lineOf("td", index + 1, texts));
  places.forEach((place, index) => {
    lines[index].title = rows[index].filter(isAxis).map((text, axis) => `${AXES[axis]}=${text}`).join();
    leadTo(lines[index], cellsOf(place));
  });
  const head = element("thead", {}, lineOf("th", "#", headings.map(told)));
  return element("div", { className: "table" }, element("table", {}, head, element("tbody", {}, ...lines)));
}

const paragraphOf = (lines, className = "") =>
  element("div", { className }, ...lines.map((line) => (line.rows ? tableOf(line) : element("p", {}, told(line)))));

let shown;

function showFindings() {
  const answer = fittingAnswer();
  const { findings = [], warnings = [], census = [] } = answer ?? {};
  box.classList.toggle("outdated", answer?.work !== state.work);
  const wanted = JSON.stringify([findings, warnings, census, state.lang]);
  if (wanted === shown) return;
  shown = wanted;
  const hasPlaces = findings.flat().some(({ places }) => places?.length);
  update({ spot: null });
  box.replaceChildren(
    ...[warnings, ...findings].filter(({ length }) => length).map((lines) => paragraphOf(lines)),
    ...(hasPlaces ? [element("p", { className: "note" }, say("rowsHelp"))] : []),
    paragraphOf(census, "note"),
  );
}

export function startFindings() {
  watch(["work", "answer", "lang"], showFindings);
}
