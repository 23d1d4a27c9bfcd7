// Small helpers for elements. Text always goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A span in the given colours. */
export function chip(text, background, color) {
  const made = element("span", {}, text);
  Object.assign(made.style, { background, color });
  return made;
}

/** What has not changed is left alone: a screen reader would speak it again, and layout is slow. */
export function setText(part, text) {
  if (part.textContent !== text) part.textContent = text;
}

export function onClick(id, action) {
  byId(id).addEventListener("click", (event) => action(event));
}

/** Whether a key press belongs to a text field. */
export const isTyping = ({ target }) => target.matches?.("dialog *, input:is([type=number], [type=text])") ?? false;
