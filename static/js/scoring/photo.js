// Sends a photo to be read, and shows it with a marker on each card. It lasts as long as the pad.
import { offline } from "../core/connection.js";
import { all, fill, make, one, table } from "../core/page.js";
import { DOUBT, worth } from "./entry.js";
import { askForOtherCard, looksOf } from "./tray.js";
import { words } from "./views.js";

/**
 * @typedef {{tap: string, x: number, y: number}} Marker
 * @typedef {{canvas: HTMLCanvasElement, markers: Marker[], hand: string}} Photo
 */

const LONGEST_SIDE = 2048;
const PATIENCE = 30000;

/** @type {{form?: HTMLElement, terms?: any, hands?: any, photos?: Photo[], shown?: Photo}} */
let pad = {};

document.head.append(make("link", { rel: "stylesheet", href: words.photoStyle }));

/** The browser turns it upright, and the copy has no place or time in it. @param {File} file */
const shrunk = async (file) => {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const canvas = make("canvas", { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  pen.drawImage(picture, 0, 0, width, height);
  picture.close();
  return canvas;
};

/** Only XMLHttpRequest tells how an upload is going.
 * @type {(canvas: HTMLCanvasElement, progress: HTMLProgressElement) => Promise<any>} */
const send = async (canvas, progress) => {
  const body = new FormData();
  body.set("csrf_token", document.body.dataset.token);
  body.set(
    "photo",
    await new Promise((made) => canvas.toBlob(made, "image/jpeg", 0.85)),
    "cards.jpg",
  );
  const call = Object.assign(new XMLHttpRequest(), { responseType: "json", timeout: PATIENCE });
  call.open("POST", `${table}/score/photo`);
  call.setRequestHeader("Accept", "application/json");
  call.upload.onprogress = ({ loaded, total }) => (progress.value = (0.9 * loaded) / total);
  call.send(body);
  await new Promise((ended) => (call.onloadend = ended));
  return call.response ?? { error: words.photoOffline };
};

/** Changes a marker and the hand together. With no tap, removes it.
 * @type {(photo: Photo, marker: Marker, tap?: string) => void} */
const rename = ({ hand }, marker, tap) => {
  const taps = pad.hands.tapsIn(hand);
  const at = taps.lastIndexOf(marker.tap);
  pad.hands.setTaps(
    hand,
    taps.flatMap((each, place) => (place === at ? (tap ?? []) : each)),
  );
  marker.tap = tap;
};

const button = (className, onclick, ...inside) =>
  make("button", { type: "button", className, onclick }, ...inside);

/** The part of the photo around a marker, with a ring where it points.
 * @type {(photo: Photo, marker: Marker) => HTMLElement} */
const cutOut = ({ canvas }, { x, y }) => {
  const [size, reach] = [240, Math.max(canvas.width, canvas.height) / 6];
  const part = make("canvas", { width: size, height: size });
  const [left, top] = [x * canvas.width - reach, y * canvas.height - reach];
  part.getContext("2d").drawImage(canvas, left, top, 2 * reach, 2 * reach, 0, 0, size, size);
  return make("div", { className: "cut-out" }, part);
};

/** @type {(photo: Photo, marker: Marker) => void} */
const askAbout = (photo, marker) => {
  const dialog = one("#marked");
  const choose = (tap) => {
    rename(photo, marker, tap);
    dialog.close();
    pad.hands.changed();
    askAboutDoubts();
  };
  const keys = one(".keys.cards", pad.form).cloneNode(true);
  for (const key of all("[data-card]", keys)) {
    delete key.dataset.copies;
    key.onclick = () => choose(key.dataset.card);
  }
  one("[data-other]", keys).onclick = async () => {
    const points = await askForOtherCard();
    if (points) choose(points);
  };
  const guess = marker.tap[0] === DOUBT && marker.tap.slice(1);
  const yes =
    guess &&
    button(
      "button primary",
      () => choose(guess),
      fill(words.isIt, { card: looksOf(pad.form, guess).name }),
    );
  const title = make("h2", {}, dialog.getAttribute("aria-label"));
  const top = make(
    "div",
    { className: "asked" },
    cutOut(photo, marker),
    make("div", { className: "stack" }, title, yes || ""),
  );
  const remove = button("button danger", () => choose(), words.notACard);
  const cancel = button("button", () => dialog.close(), words.cancel);
  dialog.replaceChildren(
    make(
      "div",
      { className: "stack" },
      top,
      keys,
      make("div", { className: "pair" }, remove, cancel),
    ),
  );
  if (!dialog.open) dialog.showModal();
};

/** No card that the reader doubts is counted before a person has looked at it. */
const askAboutDoubts = () => {
  for (const photo of pad.photos) {
    const marker = photo.markers.find(({ tap }) => tap?.[0] === DOUBT);
    if (marker) return askAbout(photo, marker);
  }
};

/** A ring on the card, with its reading hung below. @type {(photo: Photo, marker: Marker) => HTMLElement} */
const mark = (photo, marker) => {
  const { name, picture } = looksOf(pad.form, marker.tap);
  const made = button(
    marker.tap[0] === DOUBT ? "marker doubtful" : "marker",
    () => askAbout(photo, marker),
    picture,
  );
  made.setAttribute("aria-label", name);
  Object.assign(made.style, { left: `${marker.x * 100}%`, top: `${marker.y * 100}%` });
  return made;
};

/** @param {Photo} photo */
const look = (photo) => {
  pad.shown = photo;
  pad.form.dataset.mode = "photo";
};

/** @param {Photo} photo */
const takeBack = (photo) => {
  for (const marker of photo.markers) rename(photo, marker);
  pad.hands.changed();
};

const draw = ({ detail: { current: hand } }) => {
  // A card that was taken back in the tray loses its marker.
  const taps = pad.hands.tapsIn(hand);
  const isHeld = ({ tap }) => taps.includes(tap) && taps.splice(taps.indexOf(tap), 1);
  for (const photo of pad.photos)
    if (photo.hand === hand) photo.markers = photo.markers.filter(isHeld);
  const photos = pad.photos.filter((photo) => photo.hand === hand && photo.markers.length);
  const shown = photos.includes(pad.shown) ? pad.shown : photos.at(-1);
  const chips = photos.map((photo, at) => {
    const points = worth(
      photo.markers.map(({ tap }) => tap),
      pad.terms,
    );
    const label = fill(words.photo, { number: at + 1, count: photo.markers.length, points });
    const open = button("chip", () => look(photo), label);
    const back = button("quiet", () => takeBack(photo), "×");
    open.setAttribute("aria-pressed", photo === shown && pad.form.dataset.mode === "photo");
    back.setAttribute("aria-label", words.photoBack);
    return make("span", {}, open, back);
  });
  for (const old of all("#photos > :not(label)", pad.form)) old.remove();
  one("#photos", pad.form).append(...chips);
  if (!shown) {
    if (pad.form.dataset.mode === "photo") one("[data-set-mode=cards]", pad.form).click();
    return;
  }
  const frame = make(
    "div",
    {},
    shown.canvas,
    ...shown.markers.map((marker) => mark(shown, marker)),
  );
  frame.style.setProperty("--shape", shown.canvas.width / shown.canvas.height);
  one("#picture", pad.form).replaceChildren(frame);
};

/**
 * Adds the cards in a photo to a hand, and gives what a person should be told, if anything.
 * @type {(file: File, form: HTMLElement, hand: string, terms: any, hands: any) => Promise<string>}
 */
export const readPhoto = async (file, form, hand, terms, hands) => {
  if (offline) return words.photoOffline;
  if (pad.form !== form) pad = { form, terms, hands, photos: [] };
  form.addEventListener("drawn", /** @type {any} */ (draw));
  form.addEventListener("doubts", askAboutDoubts);
  const progress = make("progress");
  const line = one("#photos", form).appendChild(make("label", {}, words.reading, progress));
  const canvas = await shrunk(file).catch(() => null);
  const { cards, heap, error } = canvas
    ? await send(canvas, progress)
    : { error: words.noPicture, cards: [], heap: false };
  line.remove();
  if (error || !cards.length || pad.form !== form) return error || words[heap ? "heap" : "noCards"];
  const markers = cards.map(({ card, sure, x, y }) => {
    const known = card in terms.values ? card : "";
    return { tap: known && sure ? card : DOUBT + known, x, y };
  });
  hands.setTaps(hand, [...hands.keptOf(hand), ...markers.map(({ tap }) => tap)]);
  pad.photos.push({ canvas, markers, hand });
  look(pad.photos.at(-1));
  one(".gallery", form).hidden = true;
  return heap ? words.heap : "";
};
