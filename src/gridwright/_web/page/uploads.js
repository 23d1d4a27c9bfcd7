// The files that maps came from, kept so that a restarted server can be given them again.

import { get, write } from "./store.js";

const inMemory = new Map(); // For a browser whose storage is full or off.

/** A copy in memory. A chosen file can no longer be read once it has changed on disk. */
export const copyOf = async (file) => new File([await file.arrayBuffer()], file.name);

/** `upload` is { files, options }, and `key` is what the server calls the map. */
export async function keepUpload(key, upload) {
  inMemory.set(key, upload);
  await write(["uploads", key, upload]);
}

export const uploadOf = async (key) => inMemory.get(key) ?? (await get("uploads", key));
