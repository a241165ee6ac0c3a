// The commands that wait on this phone. None changes once it is queued: a later one names it.
// Each has a storage key of its own, so two tabs never write over each other's.
import { fill, one, table } from "../core/page.js";
import { keep, recall, recallAll } from "../core/storage.js";

/**
 * @typedef {{key: string, base: string, at: number, kind: string, fields: Record<string, string>}} Command
 * @typedef {Command & Record<string, any>} Waiting A command with its `about`, which never leaves
 *   the phone: the `text` to show it by or a `line` to fill in, and what provisional totals need.
 */

const PREFIX = `command:${table ?? one("[data-table]")?.dataset.table}:`;

const changed = () => document.dispatchEvent(new Event("outbox"));
addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && changed());

/** Oldest first. @returns {{place: number, command: Command, about: object}[]} */
export const queued = () =>
  recallAll(PREFIX).sort((a, b) => a.place - b.place || (a.command.key < b.command.key ? -1 : 1));

/** Each as the later ones have left it. @returns {Waiting[]} */
export const waiting = () => {
  const found = [];
  for (const { command, about } of queued()) {
    const at = command.fields.of ? found.findIndex(({ key }) => key === command.fields.of) : -1;
    const [first, dropped] = [found[at], command.kind === "drop"];
    if (!first) {
      found.push({ ...about, ...command, dropped: false });
      continue;
    }
    // The rounds behind one that is dropped, or brought back, move with it.
    for (const each of first.kind === "round" ? found.slice(at + 1) : [])
      if (each.game === first.game && !each.fields.round) each.number += first.dropped - +dropped;
    const fields = dropped ? first.fields : { ...command.fields, of: first.fields.of };
    Object.assign(first, about, { fields, dropped, number: first.number });
  }
  return found.map((each) => (each.line ? { ...each, text: fill(each.line, each) } : each));
};

export const asText = () =>
  waiting()
    .flatMap(({ text, dropped }) => (dropped ? [] : text))
    .join("\n");

/** A board's base, with what this phone has done on top of that board. @param {string} base */
export const afterWaiting = (base) => {
  const last = queued().findLast(({ command }) => !command.fields.of);
  return last ? `${base}.${last.command.key}` : base;
};

// Plain http has no crypto.randomUUID.
export const newKey = () =>
  crypto.getRandomValues(new Uint32Array(3)).reduce((key, n) => key + n.toString(36), "");

/** @type {(command: Partial<Command>, about?: object) => void} */
export const enqueue = ({ key = newKey(), base, at, kind, fields = {} }, about = {}) => {
  if (recall(PREFIX + key)) return;
  const place = Math.max(Date.now(), ...queued().map((each) => each.place + 1));
  at ??= Math.floor(Date.now() / 1000);
  keep(PREFIX + key, { place, command: { key, base, at, kind, fields }, about });
  changed();
};

/** It may have arrived unknown to this phone, so even a dropped one is sent.
 * @type {(first: Waiting, kind: string, fields?: object, about?: object) => void} */
export const change = ({ key, base, text, fields: { of = key } }, kind, fields, about) =>
  enqueue({ base, kind, fields: { ...fields, of } }, { text, ...about });

/** @param {string[]} keys */
export const forget = (keys) => {
  for (const key of keys) keep(PREFIX + key);
  changed();
};
