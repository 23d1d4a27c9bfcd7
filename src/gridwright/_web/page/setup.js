// What the server tells the page once: how to draw, its limits, the examples and the first map.

import { post } from "./api.js";

export const { style, limits, examples, pastedName, opened, startedWith } = await (await post("setup")).json();
