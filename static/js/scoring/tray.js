// The cards on the pad: its keys, which the server drew, and the hand in its tray.
import { all, fill, make, one } from "../core/page.js";
import { isCounted, UNNAMED } from "./entry.js";
import { words } from "./views.js";

/** By card. @type {(form: HTMLElement, side: string) => Map<string, HTMLElement>} */
export const keysOf = (form, side) =>
  new Map(
    all(`.keys[data-side="${side}"] [data-card]`, form).map((key) => [key.dataset.card, key]),
  );

/**
 * Each card becomes the one in the same place on the other side's pad.
 * @type {(entry: import("./entry.js").Entry, side: string, form: HTMLElement) => any}
 */
export const turnedOver = (entry, side, form) => {
  if (side === entry.side) return entry;
  const [from, to] = [entry.side, side].map((each) => [...keysOf(form, each).keys()]);
  const hands = Object.entries(entry.hands).map(([id, hand]) => [
    id,
    { ...hand, taps: hand.taps.map((tap) => to[from.indexOf(tap)] ?? tap) },
  ]);
  return { ...entry, side, hands: Object.fromEntries(hands) };
};

/** @type {(element: HTMLElement, text: string) => void} */
const say = (element, text) => {
  element.hidden = !text;
  if (element.textContent !== (text || "")) element.textContent = text || "";
};

/** @type {(form: HTMLElement, hand: import("./entry.js").Hand, more: Record<string, any>) => void} */
export const drawTray = (form, hand, { fault, remark, prompt, canGoOut, draft }) => {
  const keys = all(".keys:not([hidden]) [data-card]", form);
  const copiesOf = (tap, taps) => taps.filter((other) => other === tap).length;
  const chips = (taps, removable) =>
    [...new Set(taps)].map((tap) => {
      const key = keys.find(({ dataset }) => dataset.card === tap);
      const times = copiesOf(tap, taps) > 1 ? `×${copiesOf(tap, taps)}` : "";
      const number = tap.replace("=", "");
      const other = tap === UNNAMED ? words.someWild : `${words.points} ${number}`;
      const card = `${key?.getAttribute("aria-label") ?? other} ${times}`.trim();
      const face = key ? one(".face", key).cloneNode(true) : number;
      const picture = make("span", { className: key?.className ?? "points" }, face);
      const chip = make(removable ? "button" : "span", {}, picture);
      if (times) chip.append(make("span", { className: "copies" }, times));
      chip.setAttribute("aria-label", removable ? fill(words.remove, { card }) : card);
      if (removable) Object.assign(chip, { type: "button" }).dataset.takeBack = tap;
      else chip.setAttribute("role", "img");
      return chip;
    });

  for (const key of keys) {
    const copies = copiesOf(key.dataset.card, hand.taps);
    if (copies) key.dataset.copies = copies;
    else delete key.dataset.copies;
  }
  one("#held", form).replaceChildren(...chips(hand.read ?? [], false), ...chips(hand.taps, true));
  const typed = one(".typed", form);
  if (typed.value !== (hand.typed ?? "")) typed.value = hand.typed ?? "";
  typed.classList.toggle("filled", Boolean(hand.typed));
  one("#knock-out", form).hidden = !canGoOut;
  one(".out", form).checked = hand.out;
  one(".draft", form).hidden = !draft;
  say(one(".draft span", form), draft?.text);
  say(one(".draft button", form), draft?.label);
  say(one("#misread", form), fault);
  say(one(".others", form), remark);
  one(".gallery", form).classList.toggle("later", isCounted(hand));
  say(one("#prompt", form), !isCounted(hand) && !fault && prompt);
};
