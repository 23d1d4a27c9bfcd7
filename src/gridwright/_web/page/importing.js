// Maps coming in: pasted, dropped or chosen.

import { Refusal, tab, upload } from "./api.js";
import { byId, element, onClick } from "./dom.js";
import { change, openedWork } from "./editing.js";
import { explain, showError, showNotice, withdraw } from "./messages.js";
import { limits, pastedName } from "./setup.js";
import { solve } from "./solving.js";
import { state } from "./state.js";
import { get, recall, remember, write } from "./store.js";
import { copyOf, keepUpload } from "./uploads.js";
import { say, told } from "./words.js";

const OPTIONS = ["open", "lock", "layer"];

const dialog = byId("opener");
const form = dialog.querySelector("form");
const fields = form.elements;

let held = []; // The files that the dialog is about, in place of its text.
let triedOptions = {}; // What the dialog's fields said at the last attempt, which failed.
let latest; // The request in flight. A slow file must not replace one that was opened after it.

const typedOptions = () =>
  Object.fromEntries(OPTIONS.map((name) => [name, fields[name].value]).filter(([, text]) => text));

/** Tell the user anything doubtful about how a map was read, for as long as that map is there. */
export function showWarnings({ warnings }) {
  if (warnings.length === 0) return withdraw("warnings");
  const { origin } = state.work;
  showNotice("warnings", () => warnings.map(told).join("\n"), { holds: () => state.work.origin === origin });
}

/** Keep what the dialog holds, so that it is there again after a reload. */
function keepDraft() {
  const draft = { id: tab, time: Date.now(), text: fields.text.value, options: typedOptions(), held };
  remember("draft", dialog.open ? tab : null);
  write(["drafts", tab, dialog.open ? draft : undefined]);
}

async function resumeDraft() {
  const draft = await get("drafts", recall("draft"));
  if (!draft) return;
  showDialog(draft.held);
  for (const [name, text] of Object.entries({ ...draft.options, text: draft.text })) fields[name].value = text;
  keepDraft();
  write(["drafts", draft.id]);
  if (held.length && Object.keys(draft.options).length === 0) open(held); // For its question.
}

function hold(files) {
  held = files;
  byId("held-file").textContent = files.map(({ name }) => name).join(", ");
  byId("submit").textContent = say(files.length ? "openFile" : "openText");
  byId("open-help").hidden = fields.text.hidden = files.length > 0;
  keepDraft();
}

/** An error with an `option` is no failure, but a question with a button for each likely answer. */
function showInDialog(error) {
  const { option, choices = [] } = error ?? {};
  byId("refusal").textContent = option ? `${error.say()}.` : error ? explain("cannotOpen", error) : "";
  byId("refusal").classList.toggle("asking", Boolean(option));
  byId("asking").textContent = option && choices.length ? say(`${option}Question`) : "";
  byId("choices").replaceChildren(
    ...choices.map((choice) => {
      const onclick = () => {
        fields[option].value = choice;
        submit({ [option]: choice }); // A layer's name may be empty, which its field cannot say.
      };
      return element("button", { type: "button", onclick }, say(`${option}Choice`, choice));
    }),
  );
  if (option) fields[option].focus();
}

/** The dialog starts empty each time, so that no rule is left over for another map. */
function showDialog(files = []) {
  form.reset();
  triedOptions = {};
  showInDialog(null);
  dialog.showModal();
  hold(files);
}

/** Turn the dialog to another map. Options typed for it stay; those tried on the last one go. */
function turnTo(files) {
  for (const name of OPTIONS) {
    if (fields[name].value === triedOptions[name]) fields[name].value = "";
  }
  triedOptions = {};
  hold(files);
  showInDialog(null);
}

async function read(files, options) {
  const sent = { files, options: { ...options, problem: state.work.problem } };
  const opened = await upload(sent);
  if (opened.file) await keepUpload(opened.file.key, sent);
  return opened;
}

async function open(files, chosen = {}) {
  const unnamedLayer = triedOptions.layer === "" && { layer: "" };
  const options = dialog.open ? { ...unnamedLayer, ...typedOptions(), ...chosen } : {};
  const mine = (latest = read(files, options));
  withdraw("cannotOpen");
  try {
    const opened = await mine;
    if (mine !== latest) return;
    dialog.close();
    if (opened.file && opened.file.key === state.lostFile) return solve(); // The work has its file again.
    change(openedWork(opened));
    showWarnings(opened);
  } catch (error) {
    if (mine !== latest) return;
    if (!dialog.open && !error.option) return showError("cannotOpen", error);
    if (!dialog.open) showDialog(files); // Only the dialog can ask what the file leaves open.
    triedOptions = options;
    showInDialog(error);
  }
}

const textFile = (text) => new File([text], pastedName);

const submit = (chosen) => open(held.length ? held : [textFile(fields.text.value)], chosen);

async function receive(...given) {
  let files;
  try {
    const bytes = given.reduce((sum, { size }) => sum + size, 0);
    if (bytes > limits.bytes) throw new Refusal(() => say("tooManyBytes", limits));
    files = await Promise.all(given.map(copyOf));
  } catch (error) {
    return dialog.open ? showInDialog(error) : showError("cannotOpen", error);
  }
  if (dialog.open) {
    fields.text.value = "";
    turnTo(files);
  }
  open(files);
}

/** A spreadsheet copies a picture of its cells along with their text, which is the map. */
function isPictureOfText({ files }, text) {
  return files.length === 1 && files[0].type.startsWith("image/") && /[\t\n]/.test(text.trim());
}

function receiveFrom(event, transfer) {
  event.preventDefault();
  const text = transfer.getData("text/plain");
  if (transfer.files.length && !isPictureOfText(transfer, text)) receive(...transfer.files);
  else if (transfer.types.includes("text/plain")) receive(textFile(text));
}

/** Whether pasted data is for the field in focus. If not, it is a map. */
function fitsField({ target, clipboardData }) {
  const text = clipboardData.getData("text/plain").trim();
  if (clipboardData.files.length && !text) return false;
  if (target.matches?.("input[type=number]")) return /^[\d.]*$/.test(text) && !text.includes("..");
  return target === fields.text || (target.matches?.("dialog input, input[type=text]") && !text.includes("\n"));
}

function startDialog() {
  const cancel = () => {
    latest = null;
    dialog.close();
  };
  onClick("open", () => showDialog());
  onClick("cancel", cancel);
  dialog.addEventListener("cancel", cancel);
  dialog.addEventListener("close", keepDraft);
  onClick("choose-file", () => fields.file.click());
  fields.text.addEventListener("input", () => showInDialog(null));
  form.addEventListener("input", keepDraft);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  fields.file.addEventListener("change", () => {
    if (fields.file.files.length) receive(...fields.file.files);
    fields.file.value = ""; // So that the same file can be chosen again.
  });
  resumeDraft();
}

export function startImporting() {
  startDialog();
  document.addEventListener("paste", (event) => {
    if (!fitsField(event)) receiveFrom(event, event.clipboardData);
  });
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  for (const ending of ["dragleave", "drop"]) {
    document.addEventListener(ending, () => document.body.classList.remove("dropping"));
  }
  document.addEventListener("drop", (event) => receiveFrom(event, event.dataTransfer));
}
