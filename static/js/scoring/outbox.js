// The commands that wait on this phone. None changes once it is queued: a later one names it.
// Each has a storage key of its own, so two tabs never write over each other's.
import { one, table } from "../core/page.js";
import { keep, recall, recallAll } from "../core/storage.js";

/**
 * @typedef {{key: string, base: string, at: number, kind: string, fields: Record<string, string>}} Command
 * @typedef {{place: number, command: Command, about: Record<string, any>}} Queued
 *   `about` never leaves the phone: the `text` to show it by, and what provisional totals need.
 * @typedef {Command & Record<string, any>} Waiting A command as the later ones have left it.
 */

const PREFIX = `command:${table ?? one("[data-table]")?.dataset.table}:`;

const changed = () => document.dispatchEvent(new Event("outbox"));
addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && changed());

/** Oldest first. @returns {Queued[]} */
export const queued = () =>
  recallAll(PREFIX).sort((a, b) => a.place - b.place || (a.command.key < b.command.key ? -1 : 1));

/** @returns {Waiting[]} */
export const waiting = () => {
  const byKey = new Map();
  for (const { command, about } of queued()) {
    const first = byKey.get(command.fields.of);
    if (!first) byKey.set(command.key, { ...about, ...command });
    else if (command.kind === "drop") first.dropped = true;
    else
      Object.assign(first, about, {
        fields: { ...command.fields, of: first.fields.of },
        dropped: false,
      });
  }
  return [...byKey.values()];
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

/** @type {(command: Partial<Command>, about?: Record<string, any>) => void} */
export const enqueue = (
  { key = newKey(), base, at = Math.floor(Date.now() / 1000), kind, fields = {} },
  about = {},
) => {
  if (recall(PREFIX + key)) return;
  const place = Math.max(Date.now(), ...queued().map((each) => each.place + 1));
  keep(PREFIX + key, { place, command: { key, base, at, kind, fields }, about });
  changed();
};

/** It may have arrived unknown to this phone, so even a dropped one is sent.
 * @type {(first: Waiting, kind: string, fields?: Record<string, string>, about?: object) => void} */
export const change = ({ key, base, text, fields: { of = key } }, kind, fields, about) =>
  enqueue({ base, kind, fields: { ...fields, of } }, { text, ...about });

/** @param {string[]} keys */
export const forget = (keys) => {
  for (const key of keys) keep(PREFIX + key);
  changed();
};
