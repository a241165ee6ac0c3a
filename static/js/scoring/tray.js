// The cards on the pad: its keys, which the server drew, and the hand in its tray.
import { all, fill, make, one } from "../core/page.js";
import { DOUBT, listIn, worth } from "./entry.js";
import { words } from "./views.js";

/** By card. @type {(form: HTMLElement, side: string) => Map<string, HTMLElement>} */
export const keysOf = (form, side) =>
  new Map(
    all(`.keys[data-side="${side}"] [data-card]`, form).map((key) => [key.dataset.card, key]),
  );

/**
 * Each card becomes the one in the same place on the other side's pad.
 * @type {(fields: import("./entry.js").Fields, side: string, form: HTMLElement) => any}
 */
export const turnedOver = (fields, side, form) => {
  if (side === fields.side) return fields;
  const [from, to] = [fields.side, side].map((each) => [...keysOf(form, each).keys()]);
  const turn = (taps) =>
    listIn(taps)
      .map((tap) => to[from.indexOf(tap)] ?? tap)
      .join();
  const turned = Object.entries(fields).map(([name, text]) => [
    name,
    /^taps/.test(name) ? turn(text) : text,
  ]);
  return { ...Object.fromEntries(turned), side };
};

/** @type {(element: HTMLElement, text: string) => void} */
export const say = (element, text) => {
  element.hidden = !text;
  if (element.textContent !== (text || "")) element.textContent = text || "";
};

/** @type {(form: HTMLElement, tap: string) => {name: string, picture: HTMLElement}} */
export const looksOf = (form, tap) => {
  const key = all(".keys.cards:not([hidden]) [data-card]", form).find(
    ({ dataset }) => dataset.card === tap,
  );
  const text = tap[0] === DOUBT ? DOUBT : tap.replace("=", "");
  const name =
    key?.getAttribute("aria-label") ??
    (tap[0] === DOUBT ? words.notSure : `${words.points} ${text}`);
  const face = key ? one(".face", key).cloneNode(true) : text;
  return { name, picture: make("span", { className: key?.className ?? "points" }, face) };
};

/** @type {(tap: string, taps: string[]) => number} */
const copiesOf = (tap, taps) => taps.filter((other) => other === tap).length;

/** @type {(form: HTMLElement, taps: string[], removable?: boolean) => HTMLElement[]} */
const chips = (form, taps, removable) =>
  [...new Set(taps)].map((tap) => {
    const { name, picture } = looksOf(form, tap);
    const times = copiesOf(tap, taps) > 1 ? `×${copiesOf(tap, taps)}` : "";
    const card = `${name} ${times}`.trim();
    const chip = make(removable ? "button" : "span", { className: "tapped" }, picture);
    if (times) chip.append(make("span", { className: "copies" }, times));
    chip.setAttribute("aria-label", removable ? fill(words.remove, { card }) : card);
    if (removable) Object.assign(chip, { type: "button" }).dataset.takeBack = tap;
    else chip.setAttribute("role", "img");
    return chip;
  });

/** @type {(form: HTMLElement, taps: string[], typed: import("./typed.js").Typed, more: Record<string, any>) => void} */
export const drawTray = (form, taps, typed, { terms, nameOf }) => {
  for (const key of all(".keys.cards:not([hidden]) [data-card]", form)) {
    const copies = copiesOf(key.dataset.card, taps);
    if (copies) key.dataset.copies = copies;
    else delete key.dataset.copies;
  }
  const { "": [only, other] = [] } = typed.hands ?? {};
  one("#held", form).replaceChildren(
    ...chips(form, (!other && only) || []),
    ...chips(form, taps, true),
  );
  const rows = Object.entries(typed.hands ?? {}).flatMap(([seat, likely]) =>
    likely.flatMap((cards, at) => {
      if (!(seat || likely[1]) || !cards.length) return [];
      const parts = [
        seat && make("b", {}, nameOf(seat) ?? ""),
        ...chips(form, cards),
        `= ${worth(cards, terms)}`,
      ];
      const row = likely[1]
        ? make("button", { type: "button" }, ...parts)
        : make("p", {}, ...parts);
      row.dataset.reading = `${seat}/${at}`;
      return row;
    }),
  );
  const isAsked = rows.some((row) => row.matches("button"));
  one("#readings", form).replaceChildren(...(isAsked ? [make("b", {}, words.which)] : []), ...rows);
  const box = one(".typed", form);
  if (box.value !== typed.text) box.value = typed.text;
  box.classList.toggle("filled", Boolean(typed.text));
  // It grows with its words, so that one which failed can be seen.
  box.style.height = "";
  if (typed.text) box.style.height = `${box.scrollHeight + 2}px`;
};

/** The points of a card that is not on the pad, or null. @returns {Promise<string | null>} */
export const askForOtherCard = () => {
  const dialog = one("#other");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? `=${+one("#other-points").value}` : null);
  });
};
