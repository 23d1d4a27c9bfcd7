// Calls to the local server, which holds the solvers. Its routes are private to this page.

import { rulesInForce } from "./rules.js";
import { boardOf, fileOf, update } from "./state.js";
import { uploadOf } from "./uploads.js";
import { say, told } from "./words.js";

/** What the server and the browser's storage know this page by, until it is reloaded. */
export const tab = crypto.randomUUID();

/**
 * Why something cannot be done. `say` words it in the language of the moment.
 *
 * Where a choice would settle it, `option` names the field and `choices` lists what may go there.
 * `forgotten` is the "file" or "answer" that the server no longer has.
 */
export class Refusal extends Error {
  constructor(say, { option = null, choices = [], forgotten = null, isServerLost = false } = {}) {
    super(say());
    Object.assign(this, { say, option, choices, forgotten, isServerLost });
  }
}

export async function post(route, body, signal) {
  const lostServer = () => new Refusal(() => say("noServer"), { isServerLost: true });
  let reply;
  try {
    reply = await fetch(`api/${route}`, { method: "POST", body, signal });
  } catch (error) {
    throw signal?.aborted ? error : lostServer();
  }
  if (reply.ok) return reply;
  if (reply.status === 503) throw lostServer();
  if (reply.status !== 400) throw new Error(await reply.text());
  const refusal = await reply.json();
  throw new Refusal(() => told(refusal.cause), refusal);
}

export const send = (route, fields, signal) => post(route, JSON.stringify({ tab, ...fields }), signal);

/** Have the server read a map: one of `files`, which may name the others. */
export async function upload({ files, options }) {
  const query = new URLSearchParams(options);
  for (const { name, size } of files) {
    query.append("name", name);
    query.append("size", size);
  }
  return (await post(`open?${query}`, new Blob(files))).json();
}

/**
 * Send `work` as a question, with `more` fields for the route.
 *
 * If the server has lost the map's file, it is sent again. Failing that, the board goes alone.
 */
export async function ask(route, work, more = {}, signal = undefined) {
  const question = { problem: work.problem, ...rulesInForce(work), ...boardOf(work).toJSON() };
  const sendWith = (file) => send(route, { ...question, file, ...more }, signal);
  const key = fileOf(work)?.key ?? null;
  try {
    const reply = await sendWith(key);
    if (route === "solve") update({ lostFile: null });
    return reply;
  } catch (error) {
    if (error.forgotten !== "file") throw error;
  }
  const kept = await uploadOf(key);
  update({ lostFile: kept ? null : key });
  return sendWith(kept ? (await upload(kept)).file.key : null);
}

export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}
