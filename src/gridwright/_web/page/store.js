// The browser's database, as shelves of values by key. All its tabs share them.

// Later releases find work here. Add shelves and fields, but keep the meaning of these.
const SHELVES = ["notes", "works", "uploads", "drafts"];

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Null if the user has turned storage off. */
async function connect() {
  try {
    const request = indexedDB.open("gridwright");
    request.onupgradeneeded = () => SHELVES.forEach((name) => request.result.createObjectStore(name));
    return await resultOf(request);
  } catch {
    return null;
  }
}

const database = await connect();
let writing = 0;

export const isWriting = () => writing > 0;

/** Undefined if there is no such value, or it cannot be read. */
async function read(shelf, action) {
  try {
    return await resultOf(action(database.transaction(shelf).objectStore(shelf)));
  } catch {
    return undefined;
  }
}

export const get = (shelf, key) => read(shelf, (store) => store.get(key));
export const valuesOn = async (shelf) => (await read(shelf, (store) => store.getAll())) ?? [];
export const keysOn = async (shelf) => (await read(shelf, (store) => store.getAllKeys())) ?? [];

/** Make all the `changes` or none, and say which. Each is [shelf, key, value]; no value removes. */
export async function write(...changes) {
  writing++;
  try {
    const transaction = database.transaction(SHELVES, "readwrite");
    for (const [shelf, key, value] of changes) {
      if (value === undefined) transaction.objectStore(shelf).delete(key);
      else transaction.objectStore(shelf).put(value, key);
    }
    transaction.commit();
    return await new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
  } catch {
    return false;
  } finally {
    writing--;
  }
}

/** What this tab alone remembers through a reload; null if nothing. */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // A reload then starts as a new tab does.
  }
}
