// The app's data folder in IndexedDB, as named pieces with one revision for them all. A tab writes
// only on top of the revision that it read, so it needs no lock, which a frozen tab would hold.
const NAME = `uno-referee:${new URL("..", import.meta.url).pathname}`;
const REVISION = "revision";

/** @type {(request: IDBRequest) => Promise<any>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * What the work gives, once all of it is on disk.
 * @type {(mode: IDBTransactionMode, work: (pieces: IDBObjectStore, about: IDBObjectStore) =>
 *   Promise<any>) => Promise<any>}
 */
const transact = async (mode, work) => {
  // Opened each time, as Safari drops the connections of a tab that has been away.
  const opening = indexedDB.open(NAME, 1);
  const stores = ["pieces", "about"];
  opening.onupgradeneeded = () => stores.map((name) => opening.result.createObjectStore(name));
  const database = await outcome(opening);
  try {
    const transaction = database.transaction(stores, mode, { durability: "strict" });
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("Aborted"));
    });
    const [pieces, about] = stores.map((name) => transaction.objectStore(name));
    const working = work(pieces, about).catch((error) => {
      // Or what was put before the failure would be committed.
      if (!transaction.error) transaction.abort();
      throw error;
    });
    return (await Promise.all([working, done]))[0];
  } finally {
    database.close();
  }
};

/** @param {IDBObjectStore} about */
const revisionIn = async (about) => (await outcome(about.get(REVISION))) ?? "";

/**
 * Everything, in the order of its names, or null if the revision is the one that is known.
 * @type {(known?: string) => Promise<{revision: string, pieces: [string, any][]} | null>}
 */
export const load = (known) =>
  transact("readonly", async (pieces, about) => {
    const revision = await revisionIn(about);
    if (revision === known) return null;
    const [names, contents] = await Promise.all(
      [pieces.getAllKeys(), pieces.getAll()].map(outcome),
    );
    return { revision, pieces: names.map((name, at) => [name, contents[at]]) };
  });

/**
 * The new revision, or null if another tab has written first. An empty piece is deleted.
 * @type {(known: string, changes: [string, Uint8Array][]) => Promise<string | null>}
 */
export const save = (known, changes) =>
  transact("readwrite", async (pieces, about) => {
    if ((await revisionIn(about)) !== known) return null;
    for (const [name, piece] of changes) {
      if (piece.length) pieces.put(piece, name);
      else pieces.delete(name);
    }
    const revision = crypto.randomUUID();
    about.put(revision, REVISION);
    return revision;
  });
