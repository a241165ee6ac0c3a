// The pad. A tap changes it at once; the server is asked only to read typed words.
import { all, fill, make, one } from "../core/page.js";
import { keep, recall } from "../core/storage.js";
import { isCounted, isPoints, opponentsOf, pointsOf, sum, tapsOf, UNNAMED } from "./entry.js";
import { drawTray, keysOf, turnedOver } from "./tray.js";
import { readTyped } from "./typed.js";
import { view, words } from "./views.js";

/** @type {HTMLFormElement} */
let form;
/** What round.js or correction.js asked for. @type {Record<string, any>} */
let pad;
/** @type {import("./entry.js").Entry} */
let entry;
/** Whose hand is being entered: a player's id, or "pile". @type {string} */
let current;
let fault;
// Whether the next digit starts a new total.
let freshTotal;
// Hands that came to the pad already saved. A total or text entered in one takes its place.
let saved;

const opponents = () => (entry.winner ? opponentsOf(entry.winner, pad.playing) : []);
const nameOf = (id) => pad.playing.find((player) => player.id === +id)?.name;
const handedIn = () => {
  const count = pad.count?.();
  return count ? turnedOver(count, entry.side, form).hands : {};
};
const handOf = (id) => entry.hands[id] ?? handedIn()[id];
const hasHandsIn = () => Object.keys(handedIn()).length > 0;
const isTogether = () => pad.together || hasHandsIn();
const missing = () =>
  opponents().flatMap(({ id }) =>
    isCounted(handOf(id)) || pad.spared?.includes(id) ? [] : `${id}`,
  );
const inUse = () => [...(pad.terms.own ? [] : ["pile"]), ...opponents().map(({ id }) => `${id}`)];
const entered = () => inUse().filter((id) => isCounted(entry.hands[id]));
const withoutPhone = () => missing().filter((id) => !pad.others?.includes(+id));

const firstHand = () => {
  const byHand = isTogether() && (hasHandsIn() || !pad.pileFirst);
  const mine = inUse().find((id) => +id === pad.me);
  const open = [missing().includes(mine) && mine, ...withoutPhone(), ...missing(), mine];
  return entered()[0] ?? ((byHand && open.find(Boolean)) || inUse()[0] || "pile");
};

/** To change what others have handed in, the server must know that it was seen. */
const noteSeen = (seen) => {
  const count = pad.count?.();
  if (!count) return;
  entry.saw = [
    ...(entry.saw ?? []),
    { winner: entry.winner, side: count.side, hands: {}, ...seen },
  ];
};

/** The current hand, as this phone's to change. */
const touch = () => {
  const theirs = !entry.hands[current] && handedIn()[current];
  if (theirs) {
    noteSeen({ hands: { [current]: pad.count().hands[current] } });
    saved.add(current);
  }
  if (current === "pile" && !isCounted(entry.hands.pile)) entry.rest = hasHandsIn();
  entry.hands[current] ??= { taps: [], ...theirs };
  return entry.hands[current];
};

/** What the main button does now, and its words. */
const saving = () => {
  const own = sum(entered().map((id) => pointsOf(entry.hands[id], pad.terms)));
  const pile = isCounted(entry.hands.pile);
  const points =
    pile && !entry.rest ? own : sum(inUse().map((id) => pointsOf(handOf(id), pad.terms)));
  const begun = entered().length > 0;
  if (pad.terms.cards && !pile && missing().length && begun) {
    const fillsIn = +current !== pad.me;
    const next = (isTogether() ? (fillsIn ? withoutPhone() : []) : missing()).find(
      (id) => id !== current,
    );
    if (next && isCounted(handOf(current))) {
      const one = { points: pointsOf(handOf(current), pad.terms), name: nameOf(current) };
      return { points, next, label: fill(words.saveThenNext, { ...one, next: nameOf(next) }) };
    }
    if (!isTogether()) return { points, label: fill(words.saveNeeds, { next: nameOf(current) }) };
    const names = entered().map(nameOf).join(", ");
    return { points, label: fill(words.saveHands, { points: own, names }) };
  }
  const winner = pad.playing.find(({ id }) => id === entry.winner);
  const total = winner?.total + points;
  if (!pad.terms.cards || !(pile || !missing().length)) return { points, label: words.save };
  const team = pad.playing.filter((each) => each.team === winner?.team).map(({ name }) => name);
  const wins = words[team.length > 1 ? "saveTeamWins" : "saveWins"];
  const label = pad.toWin && total >= pad.toWin ? wins : words.savePoints;
  return { points, label: fill(label, { points, total, name: team.join(" + ") }) };
};

const draw = () => {
  if (!inUse().includes(current)) current = firstHand();
  const { points, label } = saving();
  const hand = handOf(current) ?? { taps: [] };
  for (const chip of all("[data-pick]", form)) {
    const { pick } = chip.dataset;
    chip.hidden = !inUse().includes(pick);
    chip.setAttribute("aria-pressed", pick === current);
    one(".tick", chip).hidden = pick === "pile" || !isCounted(handOf(pick));
  }
  const asRest = isCounted(entry.hands.pile) ? entry.rest : hasHandsIn();
  one("[data-pick=pile] > :last-child", form).textContent = asRest ? words.rest : words.pile;
  for (const part of all("[data-side]", form)) part.hidden = part.dataset.side !== entry.side;
  for (const side of all("[name=side]", form)) side.checked = side.value === entry.side;
  for (const mode of all("[data-set-mode]", form)) {
    mode.setAttribute("aria-pressed", mode.dataset.setMode === form.dataset.mode);
  }
  one("#winner", form).value = entry.winner ?? "";
  one("#sum", form).value = points;
  one("#save", form).textContent = label;
  one("[name=mixed]", form).checked = entry.mixed;
  one("#mixing", form).hidden = !pad.mixing;
  const aside = pad.playing.filter(({ id }) => !inUse().includes(`${id}`) && isCounted(handOf(id)));
  const { winner: counted } = pad.count?.() ?? {};
  const remarks = [
    pad.remark?.(),
    ...aside.map(({ id, name }) =>
      fill(words.setAside, { name, points: pointsOf(handOf(id), pad.terms) }),
    ),
    counted && counted !== entry.winner && fill(words.othersSay, { name: nameOf(counted) }),
  ];
  const prompt =
    current === "pile" ? words[asRest ? "promptRest" : "promptPile"] : words.promptHand;
  drawTray(form, hand, {
    fault: fault || hand.fault,
    remark: remarks.filter(Boolean).join(" "),
    prompt: fill(prompt, { name: nameOf(current) }),
    canGoOut: pad.terms.knockout !== null && current !== "pile",
    draft: pad.draft,
  });
  form.dispatchEvent(new CustomEvent("drawn", { detail: { hand, current } }));
};

const changed = () => {
  fault = "";
  draw();
  pad.onChange?.(entry);
};

const pick = (id) => {
  current = id;
  freshTotal = true;
  one(`[data-pick="${id}"]`, form).scrollIntoView({ block: "nearest", inline: "center" });
};

/** Any other change to a saved hand adds to it. */
const edit = () => {
  const hand = touch();
  saved.delete(current);
  return hand;
};

const typeDigit = (digit) => {
  const hand = touch();
  if (saved.delete(current) && /\d/.test(digit)) hand.taps = [];
  const taps = [...hand.taps];
  const continues = isPoints(taps[taps.length - 1]) && (!freshTotal || digit === "back");
  freshTotal = digit === "+";
  if (freshTotal) return;
  const before = continues ? taps.pop().slice(1) : "";
  const after = digit === "back" ? before.slice(0, -1) : (before + digit).slice(0, 5);
  freshTotal = !after;
  hand.taps = after ? [...taps, `=${+after}`] : taps;
};

/** A saved hand becomes text to edit, so that what is typed is never added on top of it. */
const startTyping = () => {
  const typed = one(".typed", form);
  const hand = handOf(current);
  if (hand?.taps.length && (saved.has(current) || !entry.hands[current])) {
    const keys = keysOf(form, entry.side);
    const names = hand.taps.map((tap) => keys.get(tap)?.getAttribute("aria-label") ?? tap.slice(1));
    Object.assign(edit(), { typed: names.join(", "), read: hand.taps, taps: [] });
    draw();
    typed.select();
  }
  typed.focus();
};

const read = async (hand) => {
  await readTyped(hand, { ...pad.read, side: entry.side });
  if (form.isConnected) draw();
};

const save = async () => {
  const opened = pad;
  const unread = () =>
    entered().find((id) => entry.hands[id].typed?.trim() && !entry.hands[id].read);
  if (unread())
    await Promise.all(entered().map((id) => entry.hands[id].read || read(entry.hands[id])));
  if (opened !== pad || view() !== "pad") return;
  const { next } = saving();
  const pile = isCounted(entry.hands.pile);
  const lacking = !pile && missing().length && !(isTogether() && (entered().length || entry.saw));
  if (pad.terms.scoring === "places") {
    const order = all("[name=order]", form).map(({ value }) => +value);
    Object.assign(entry, { order, winner: order[0] });
    fault = new Set(order).size < order.length ? words.outTwice : "";
  } else if (!entry.winner) fault = words.needsWinner;
  else if (pad.photosComing) fault = words.reading;
  else if (entered().some((id) => entry.hands[id].taps.includes(UNNAMED))) fault = words.nameIt;
  else if (unread() || next) pick(unread() ?? next);
  else if (pad.terms.cards && lacking)
    fault = words[current === "pile" ? "emptyRound" : "handMissing"];
  else fault = "";
  if (fault || unread() || next) {
    draw();
    if (form.dataset.mode === "type") one(".typed", form).focus();
    return;
  }
  const hands = entered().map((id) => [
    id,
    { taps: tapsOf(entry.hands[id]), out: entry.hands[id].out },
  ]);
  const together = pile ? entry.rest : hasHandsIn() || (isTogether() && missing().length > 0);
  const refusal = await pad.onSave(
    { ...entry, hands: Object.fromEntries(hands) },
    Boolean(together),
  );
  if (!refusal) return;
  fault = refusal.error;
  pad.mixing ||= refusal.mixing;
  draw();
};

/** @param {MouseEvent} event */
const onClick = ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button[type=button]");
  if (!button) return;
  const data = /** @type {HTMLElement} */ (button).dataset;
  if (button.id === "save") return save();
  if ("leave" in data) return pad.onLeave();
  if ("other" in data) return one("#other").showModal();
  if ("draft" in data) {
    entry = pad.draft.entry;
    saved.clear();
    pad.draft = current = null;
  }
  if (data.card) edit().taps = [...edit().taps, data.card];
  if (data.takeBack) {
    const at = edit().taps.lastIndexOf(data.takeBack);
    edit().taps = edit().taps.filter((_, place) => place !== at);
  }
  if (data.digit) typeDigit(data.digit);
  if (data.pick) {
    pad.choseWhose = true;
    pick(data.pick);
  }
  if (data.setMode) {
    form.dataset.mode = data.setMode;
    keep("pad-mode", data.setMode);
  }
  changed();
  if (form.dataset.mode === "type" && (data.setMode || data.pick)) startTyping();
};

/** @param {string} side */
const turnTo = (side) => {
  entry = turnedOver(entry, side, form);
  for (const hand of Object.values(entry.hands)) if (hand.typed) read(hand);
};

/** @param {HTMLInputElement} input */
const addPhoto = async (input) => {
  const [file] = input.files;
  const [opened, hand] = [pad, touch()];
  input.value = "";
  if (!file) return;
  if (saved.delete(current)) hand.taps = [];
  pad.photosComing = (pad.photosComing ?? 0) + 1;
  const photos = await import("./photo.js").catch(() => null);
  const trouble = photos
    ? await photos.readPhoto(file, form, hand, pad.terms, changed)
    : words.photoOffline;
  opened.photosComing--;
  if (opened !== pad) return;
  changed();
  fault = trouble;
  draw();
};

/** @param {Event} event */
const onInput = ({ target }) => {
  const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
  if (name === "winner") {
    noteSeen({ winner: pad.count?.()?.winner });
    entry.winner = +value || null;
    if (current !== "pile" && entered().length) current = missing()[0] ?? current;
  } else if (name === "side") {
    noteSeen({});
    pad.choseSide = true;
    turnTo(value);
  } else if (name === "out") edit().out = checked;
  else if (name === "mixed") entry.mixed = checked;
  else if (name === "cards") read(Object.assign(edit(), { typed: value }));
  if (name === "photo") addPhoto(/** @type {HTMLInputElement} */ (target));
  else changed();
};

/** @param {Record<string, any>} asked */
export const openPad = (asked) => {
  pad = asked;
  entry = JSON.parse(JSON.stringify(pad.entry));
  const page = one("#pad-template").content.cloneNode(true);
  form = one("form", page);
  form.classList.toggle("no-cards", !pad.terms.cards);
  form.dataset.mode = recall("pad-mode") ?? "cards";
  Object.assign(one("h1", form), {
    textContent: pad.title || words.pad,
    className: pad.title ? "" : "unseen",
  });
  for (const part of all("[data-into]", pad.keys.content.cloneNode(true))) {
    one(part.dataset.into, form).replaceWith(...part.children);
  }
  const options = (label) =>
    pad.playing.map(({ id, name }) => new Option(fill(label, { name }), id));
  one("#winner", form).append(...options(words.wentOut));
  one("#winner", form).hidden = pad.terms.scoring === "places";
  for (const [at, id] of (entry.order ?? []).entries()) {
    const select = Object.assign(make("select", { name: "order" }, ...options("{name}")), {
      value: id,
    });
    one(".order", form).append(make("label", {}, fill(words.place, { place: at + 1 }), select));
  }
  const pile = one("[data-pick]", form);
  for (const { id, name } of pad.playing) {
    const chip = pile.parentNode.appendChild(pile.cloneNode(true));
    chip.dataset.pick = id;
    chip.lastElementChild.textContent = name;
  }
  form.addEventListener("click", onClick);
  form.addEventListener("input", onInput);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save();
  });
  one("#other-points", page).value = Math.max(0, ...Object.values(pad.terms.values));
  one("#other", page).addEventListener("submit", ({ submitter }) => {
    if (submitter?.formNoValidate) return;
    edit().taps = [...edit().taps, `=${+one("#other-points").value}`];
    freshTotal = true;
    changed();
  });
  for (const part of all("[data-photo]", form)) part.hidden = !pad.terms.photo;
  one("#photo-how", form).hidden = Boolean(recall("knows-photos"));
  one("#pad").replaceChildren(page);
  saved = new Set(pad.isSaved ? Object.keys(entry.hands) : []);
  current = pad.hand;
  freshTotal = true;
  fault = pad.fault;
  draw();
  pick(current);
  for (const hand of Object.values(entry.hands)) if (hand.typed && !hand.read) read(hand);
  if (form.dataset.mode === "type" && pad.terms.cards) startTyping();
  else one("h1", form).focus({ preventScroll: true });
};

document.addEventListener("state", () => {
  if (view() !== "pad") return;
  // The side belongs to the count.
  const { side = entry.side } = pad.count?.() ?? {};
  if (!pad.choseSide && side !== entry.side && hasHandsIn()) turnTo(side);
  if (!pad.choseWhose && current === "pile" && !entered().length) current = firstHand();
  draw();
});
