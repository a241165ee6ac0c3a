// The pad. A tap changes it at once; the server is asked only to read typed words and photos.
import { offline } from "../core/connection.js";
import { all, fill, make, one } from "../core/page.js";
import { keep, recall } from "../core/storage.js";
import { saving, setAside, tally } from "./counting.js";
import {
  DOUBT,
  hasCards,
  isCounted,
  isPoints,
  listIn,
  PILE,
  pointsOf,
  tapsField,
  tapsOf,
} from "./entry.js";
import { askForOtherCard, drawTray, looksOf, say, turnedOver } from "./tray.js";
import { isClear, namedIn, readTyped, withTyped } from "./typed.js";
import { showBoard, view, words } from "./views.js";

/** @type {HTMLFormElement} */
let form;
/** What round.js asked for. @type {Record<string, any>} */
let pad;
/** @type {import("./entry.js").Fields} */
let entry;
/** Words that have yet to become taps. @type {import("./typed.js").Typed} */
let typed;
/** Whose hand is being entered: a seat, or the pile. @type {string} */
let current;
let fault;
// Whether the next digit starts a new total.
let freshTotal;
// Hands that have been started afresh. In any other saved hand, a total or a photo replaces it.
let afresh;

const nameOf = (seat) => pad.playing.find((player) => player.seat === +seat)?.name;
const handedIn = () => (pad.count?.() ? turnedOver(pad.count(), entry.side, form) : {});
const reckon = () =>
  tally(pad, withTyped(entry, typed), handedIn(), current === PILE && !namedIn(typed).length);
const tapsIn = (hand) => tapsOf({ ...handedIn(), ...entry }, hand);

const firstHand = () => {
  const { seats, missing, withoutPhone, entered, isTogether } = tally(
    pad,
    entry,
    handedIn(),
    false,
  );
  const mine = seats.find((seat) => +seat === pad.me);
  const open = [missing.includes(mine) && mine, ...withoutPhone, ...missing, mine].find(Boolean);
  const byHand = isTogether && (hasCards(handedIn()) || !pad.pileFirst);
  const begun =
    entry.taps && !pad.terms.own ? PILE : entered.find((seat) => entry[tapsField(seat)]);
  return begun ?? ((byHand && open) || (pad.terms.own && seats[0]) || PILE);
};

/** @type {(hand: string, taps: string[]) => void} */
const setTaps = (hand, taps) => {
  if (hand === PILE && !entry.taps) entry.rest ||= hasCards(handedIn()) ? "y" : "";
  if (!pad.isSaved && !(tapsField(hand) in entry) && !isCounted(handedIn(), hand)) afresh.add(hand);
  entry[tapsField(hand)] = taps.join();
};

/** What a total or a photo adds to: nothing, the first time in a hand that was saved. */
const keptOf = (hand) => {
  const taps = afresh.has(hand) ? tapsIn(hand) : [];
  afresh.add(hand);
  return taps;
};

/** Only whoever went out has no cards. */
const strayName = () => {
  const seat = namedIn(typed).find((seat) => !typed.hands[seat][0].length && seat !== entry.winner);
  return seat ? fill(words.notTheWinner, { name: nameOf(seat) }) : "";
};

/** Typed words become cards in the tray, once nothing about them is in doubt. */
const settleTyped = () => {
  if (strayName() || !isClear(typed)) return false;
  const [said, named] = [
    withTyped(entry, typed),
    namedIn(typed).filter((seat) => seat !== entry.winner),
  ];
  for (const hand of namedIn(typed).length ? namedIn(typed) : typed.hands ? [typed.hand] : [])
    setTaps(hand, tapsOf(said, hand));
  current = named.at(-1) ?? current;
  typed = { text: "" };
  return true;
};

/** Longer words get smaller type. @type {(element: HTMLElement, text: string, room: number) => void} */
const fit = (element, text, room) => {
  say(element, text);
  element.classList.toggle("long", text.length > room);
  element.classList.toggle("longer", text.length > room * 2);
};

const draw = () => {
  let now = reckon();
  if (!(now.seats.includes(current) || (current === PILE && !pad.terms.own))) current = firstHand();
  now = reckon();
  const { terms } = pad;
  const worthOf = (hand) => pointsOf(now.whole, hand, terms);
  const pile = now.isRest ? words.rest : words.pile;
  for (const chip of all("[data-pick]", form)) {
    const { pick } = chip.dataset;
    chip.hidden = pick === PILE ? terms.own : !now.seats.includes(pick);
    chip.setAttribute("aria-pressed", pick === current);
    one(".tick", chip).hidden = pick === PILE || !now.counted.includes(pick);
    say(one(".name", chip), nameOf(pick) ?? pile);
    say(one("b", chip), pick !== PILE && now.counted.includes(pick) && `${worthOf(pick)}`);
  }
  for (const box of all("[name=out]", form)) {
    box.parentNode.hidden = !now.seats.includes(box.value) || ![PILE, box.value].includes(current);
    box.checked = Boolean(now.all[`out-${box.value}`]);
  }
  for (const part of all("[data-side]", form)) part.hidden = part.dataset.side !== entry.side;
  for (const side of all("[name=side]", form)) side.checked = side.value === entry.side;
  for (const mode of all("[data-set-mode]", form)) {
    mode.setAttribute("aria-pressed", mode.dataset.setMode === form.dataset.mode);
  }
  one("#winner", form).value = entry.winner ?? "";
  const [title] = one("#winner", form).selectedOptions;
  fit(one(".went-out span", form), title?.text ?? one("#winner option", form).text, 26);
  one("#sum", form).value = now.points;
  fit(one("#save", form), saving(pad, now, current).label, 36);
  drawTray(form, tapsIn(current), typed, { terms, nameOf });

  const counted = pad.count?.()?.winner;
  const othersSay =
    counted && counted !== entry.winner && fill(words.othersSay, { name: nameOf(counted) });
  say(
    one(".others", form),
    [pad.remark?.(), ...setAside(pad, now), othersSay].filter(Boolean).join(" "),
  );
  const parts = now.counted.map((hand) => `${nameOf(hand) ?? pile} ${worthOf(hand)}`);
  say(one(".hands", form), now.counted.some((hand) => hand !== current) && parts.join(" + "));
  const prompt =
    current === PILE ? words[now.isRest ? "promptRest" : "promptPile"] : words.promptHand;
  const isBegun = typed.text || isCounted(now.all, current);
  say(one("#prompt", form), !isBegun && !fault && fill(prompt, { name: nameOf(current) }));
  say(one("#misread", form), fault || typed.fault || strayName());
  one(".draft", form).hidden = !pad.draft;
  say(one(".draft span", form), pad.draft?.text);
  say(one(".draft button", form), pad.draft?.label);
  form.dispatchEvent(new CustomEvent("drawn", { detail: { current } }));
};

const changed = (trouble = "") => {
  fault = trouble;
  draw();
  pad.onChange?.(entry, { text: typed.text, hand: typed.hand });
};

const pick = (hand) => {
  current = hand;
  freshTotal = true;
  one(`[data-pick="${hand}"]`, form).scrollIntoView({ block: "nearest", inline: "center" });
};

const typeDigit = (digit) => {
  const taps = /\d/.test(digit) ? keptOf(current) : tapsIn(current);
  afresh.add(current);
  const continues = isPoints(taps.at(-1)) && (!freshTotal || digit === "back");
  freshTotal = digit === "+";
  if (freshTotal) return;
  const before = continues ? taps.pop().slice(1) : "";
  const after = digit === "back" ? before.slice(0, -1) : (before + digit).slice(0, 5);
  freshTotal = !after;
  setTaps(current, after ? [...taps, `=${+after}`] : taps);
};

/** A saved hand becomes text to edit, so that what is typed is never added on top of it. */
const startTyping = () => {
  const taps = tapsIn(current);
  if (taps.length && !afresh.has(current) && !typed.text) {
    const text = taps
      .map((tap) => (isPoints(tap) ? tap.slice(1) : looksOf(form, tap).name))
      .join(", ");
    entry[tapsField(current)] = "";
    typed = { text, hand: current, hands: { "": [taps] } };
    draw();
    one(".typed", form).select();
  }
  one(".typed", form).focus();
};

const read = async () => {
  const asked = typed;
  await readTyped(asked, { ...pad.read, side: entry.side });
  if (asked === typed && form.isConnected) draw();
};

/** Why it cannot be saved as it stands. @param {ReturnType<typeof tally>} now */
const whyNot = ({ missing, entered, isPart, mine }) => {
  if (!entry.winner) return words.needsWinner;
  if (pad.photosComing) return words.reading;
  if (entered.some((hand) => tapsOf(mine, hand).some((tap) => tap[0] === DOUBT)))
    return words.nameIt;
  const { winner, side } = pad.count?.() ?? {};
  const isNews =
    entered.length > 0 ||
    (hasCards(handedIn()) && (winner !== entry.winner || side !== entry.side));
  if (!pad.terms.cards || !missing.length || (isPart && isNews)) return "";
  return words[current === PILE ? "emptyRound" : "handMissing"];
};

const save = async () => {
  const opened = pad;
  if (pad.terms.scoring === "places") {
    const order = all("[name=order]", form).map(({ value }) => value);
    return new Set(order).size < order.length
      ? changed(words.outTwice)
      : pad.onSave({ order: order.join() });
  }
  if (typed.text.trim() && !typed.hands) {
    // Words that failed before are shown first, now that they may read.
    const hadFailed = typed.fault;
    await read();
    if (hadFailed || opened !== pad || view() !== "pad") return;
  }
  const isSettled = settleTyped();
  const now = reckon();
  const { next } = saving(pad, now, current);
  if (isSettled && next) pick(next);
  const trouble = isSettled && !next ? whyNot(now) : "";
  if (isSettled && !next && !trouble) return pad.onSave(now.mine, now.isPart ? now.whole : null);
  changed(trouble);
  if (trouble === words.nameIt) form.dispatchEvent(new Event("doubts"));
  if (form.dataset.mode === "type") startTyping();
};

/** @param {MouseEvent} event */
const onClick = async ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button[type=button]");
  if (!button) return;
  const data = /** @type {HTMLElement} */ (button).dataset;
  if (button.id === "save") return save();
  if ("leave" in data) return showBoard();
  if ("delete" in data) return pad.onDelete();
  if ("draft" in data) {
    [entry, typed] = [{ ...pad.draft.fields }, { text: "" }];
    pad.draft = current = null;
  }
  const card = "other" in data ? await askForOtherCard() : data.card;
  if (card) setTaps(current, [...tapsIn(current), card]);
  if (card) freshTotal = true;
  if (data.takeBack) {
    const at = tapsIn(current).lastIndexOf(data.takeBack);
    setTaps(
      current,
      tapsIn(current).filter((_, place) => place !== at),
    );
  }
  if (data.reading) {
    const [seat, at] = data.reading.split("/");
    typed.hands[seat] = [typed.hands[seat][at]];
  }
  if (data.digit) typeDigit(data.digit);
  const isSettled = (data.pick || data.setMode) && settleTyped();
  if (data.pick && !isSettled) return draw();
  if (data.pick) {
    pad.choseWhose = true;
    pick(data.pick);
  }
  if (data.setMode) {
    form.dataset.mode = data.setMode;
    keep("pad-mode", data.setMode);
    one(".gallery", form).hidden = true;
  }
  changed();
  if (form.dataset.mode === "type" && (data.setMode || data.pick)) startTyping();
};

/** @param {string} side */
const turnTo = (side) => {
  entry = turnedOver(entry, side, form);
  if (typed.text) read();
};

/** @param {HTMLInputElement} input */
const addPhoto = async (input) => {
  const [file] = input.files;
  input.value = "";
  if (!file) return;
  settleTyped();
  const [opened, hand] = [pad, current];
  pad.photosComing = (pad.photosComing ?? 0) + 1;
  const photos = await import("./photo.js").catch(() => null);
  const hands = { tapsIn, setTaps, keptOf, changed };
  const trouble = photos
    ? await photos.readPhoto(file, form, hand, pad.terms, hands)
    : words.photoOffline;
  opened.photosComing--;
  if (opened !== pad) return;
  changed(trouble);
  form.dispatchEvent(new Event("doubts"));
};

/** @param {Event} event */
const onInput = ({ target }) => {
  const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
  if (name === "photo") return addPhoto(/** @type {HTMLInputElement} */ (target));
  if (name === "winner") {
    settleTyped();
    entry.winner = value;
    const { missing, entered } = reckon();
    if (current !== PILE && entered.length) current = missing[0] ?? current;
  } else if (name === "side") {
    pad.choseSide = true;
    turnTo(value);
  } else if (name === "out") entry[`out-${value}`] = checked ? "y" : "";
  else if (name === "cards") {
    if (!typed.text) setTaps(current, tapsIn(current));
    typed = { text: value, hand: current };
    read();
  }
  changed();
};

const fillIn = (page) => {
  for (const part of all("[data-into]", pad.keys.content.cloneNode(true))) {
    one(part.dataset.into, form).replaceWith(...part.children);
  }
  const options = (label) =>
    pad.playing.map(({ seat, name }) => new Option(fill(label, { name }), seat));
  one("#winner", form).append(...options(words.wentOut));
  one(".went-out", form).hidden = pad.terms.scoring === "places";
  for (const [at, value] of listIn(entry.order).entries()) {
    const select = Object.assign(make("select", { name: "order" }, ...options("{name}")), {
      value,
    });
    one(".order", form).append(make("label", {}, fill(words.place, { place: at + 1 }), select));
  }
  const pile = one("[data-pick]", form);
  for (const { seat, name } of pad.playing) {
    pile.parentNode.appendChild(pile.cloneNode(true)).dataset.pick = seat;
    const box = make("input", { type: "checkbox", className: "out", name: "out", value: seat });
    one("#knock-out", form).append(make("label", { className: "check" }, box, name));
  }
  one("#knock-out", form).hidden = pad.terms.knockout === null || !pad.terms.cards;
  one("#other-points", page).value = Math.max(0, ...Object.values(pad.terms.values));
  one(".camera", form).hidden = !pad.terms.photo;
  one("[data-delete]", form).hidden = !pad.onDelete;
  const heading = { textContent: pad.title || words.pad, className: pad.title ? "" : "unseen" };
  Object.assign(one("h1", form), heading);
};

/** @param {Record<string, any>} asked */
export const openPad = (asked) => {
  pad = asked;
  [entry, typed, current] = [
    { side: "light", ...pad.fields },
    pad.typed ?? { text: "" },
    pad.typed?.hand ?? pad.hand,
  ];
  [fault, freshTotal] = ["", true];
  afresh = new Set(
    pad.isSaved
      ? []
      : [PILE, ...pad.playing.map(({ seat }) => `${seat}`)].filter(
          (hand) => tapsField(hand) in entry,
        ),
  );
  const page = one("#pad-template").content.cloneNode(true);
  form = one("form", page);
  form.classList.toggle("no-cards", !pad.terms.cards);
  fillIn(page);
  const usual = recall("pad-mode") ?? "cards";
  // A total would replace the cards that have come to be corrected.
  const hasSavedCards = pad.isSaved && tapsIn(firstHand()).some((tap) => !isPoints(tap));
  const mode = usual === "total" && hasSavedCards ? "cards" : usual;
  // A box whose cards nobody has listed is scored by totals.
  form.dataset.mode = mode === "cards" && !one("[data-card]", form) ? "total" : mode;
  form.addEventListener("click", onClick);
  form.addEventListener("input", onInput);
  form.addEventListener("submit", (event) => event.preventDefault());
  one(".camera", form).addEventListener("click", () => (one(".gallery", form).hidden = false));
  one(".typed", form).addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    save();
  });
  one("#pad").replaceChildren(page);
  draw();
  pick(current);
  if (typed.text) read();
  if (form.dataset.mode === "type" && pad.terms.cards) startTyping();
  else one("h1", form).focus({ preventScroll: true });
};

document.addEventListener("state", () => {
  if (view() !== "pad") return;
  pad.onNews?.(withTyped(entry, typed));
  // The side belongs to the count.
  const { side = entry.side } = pad.count?.() ?? {};
  if (!pad.choseSide && side !== entry.side && hasCards(handedIn())) turnTo(side);
  if (!pad.choseWhose && current === PILE && !hasCards(entry) && !typed.text) current = firstHand();
  draw();
});

document.addEventListener(
  "connection",
  () => view() === "pad" && typed.fault && !offline && read(),
);
