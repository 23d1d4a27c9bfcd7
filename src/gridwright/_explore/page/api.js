// Calls to the local server, which holds the solvers. Its routes are private to this page.

import { boardOf, state } from "./state.js";

/** Thrown when the server gives no reply at all. */
export class Unreachable extends Error {}

export async function post(route, body, signal) {
  let reply;
  try {
    reply = await fetch(`api/${route}`, { method: "POST", body, signal });
  } catch (error) {
    throw signal?.aborted ? error : new Unreachable();
  }
  if (!reply.ok) throw new Error(await reply.text());
  return reply;
}

/** Send `work` as a question, with `more` fields for the route. */
export function ask(route, work, more = {}, signal = undefined) {
  const question = { problem: work.problem, ...work.rules, ...boardOf(work).toJSON() };
  return post(route, JSON.stringify({ ...question, lang: state.lang, ...more }), signal);
}

export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}
