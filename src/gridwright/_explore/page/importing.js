// Maps coming in: pasted, dropped or chosen.

import { post } from "./api.js";
import { byId, isTyping, onClick } from "./dom.js";
import { change, openedWork } from "./editing.js";
import { attempt, showNotice } from "./messages.js";
import { limits } from "./setup.js";
import { state } from "./state.js";
import { say } from "./words.js";

const dialog = byId("opener");
const fields = dialog.querySelector("form").elements;
let latest; // A slow file must not replace one that was opened after it.

/** Tell the user anything doubtful about how a map was read. */
export function showWarnings({ warnings }) {
  if (warnings.length) showNotice(warnings.join("\n"), { lasting: true });
}

function open(file) {
  latest = file;
  // The dialog's rules are out of sight once it closes, so they bind only what comes through it.
  const rules = dialog.open ? { open: fields.open.value, lock: fields.lock.value } : {};
  dialog.close();
  return attempt("cannotOpen", async () => {
    if (file.size > limits.bytes) throw new Error(say("tooManyBytes", limits));
    const query = new URLSearchParams({ name: file.name, problem: state.work.problem, ...rules });
    const opened = await (await post(`open?${query}`, file)).json();
    if (file !== latest) return;
    change(openedWork(opened));
    showWarnings(opened);
  });
}

const openText = (text) => open(new File([text], "pasted text"));

function receive(event, transfer) {
  event.preventDefault();
  if (transfer.files.length) open(transfer.files[0]);
  else if (transfer.types.includes("text/plain")) openText(transfer.getData("text/plain"));
}

function startDialog() {
  onClick("open", () => dialog.showModal());
  onClick("cancel", () => dialog.close());
  onClick("choose-file", () => fields.file.click());
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    openText(fields.text.value);
  });
  fields.file.addEventListener("change", () => {
    open(fields.file.files[0]);
    fields.file.value = ""; // So that the same file can be chosen again.
  });
}

export function startImporting() {
  startDialog();
  document.addEventListener("paste", (event) => {
    if (!isTyping(event)) receive(event, event.clipboardData);
  });
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  for (const ending of ["dragleave", "drop"]) {
    document.addEventListener(ending, () => document.body.classList.remove("dropping"));
  }
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
}
