// Getting the app onto the phone, and changing to a newer one. See service-worker.js.
export const SITE = new URL("..", import.meta.url).href;
const SCRIPT = `${SITE}service-worker.js`;

/** @type {(cause: string, message?: string) => Error} */
const problem = (cause, message = "") => new Error(message, { cause });

/** @type {(target: EventTarget, name: string) => Promise<any>} */
const next = (target, name) =>
  new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));

/** @type {(worker: ServiceWorker, wish: string) => Promise<boolean>} */
const ask = (worker, wish) =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage(wish, [port2]);
  });

/** @param {(share: number) => void} showProgress */
const download = async (showProgress) => {
  const news = new BroadcastChannel(SCRIPT);
  let cause = "cutOff";
  news.onmessage = ({ data }) => {
    if (data.cause) cause = data.cause;
    else showProgress(data.share);
  };
  try {
    const registration = await navigator.serviceWorker.register(SCRIPT).catch((error) => {
      throw error instanceof TypeError ? problem("cutOff") : problem("refused", error.message);
    });
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (worker && !["activated", "redundant"].includes(worker.state))
      await next(worker, "statechange");
    if (!registration.active) throw problem(cause);
    return registration;
  } finally {
    news.close();
  }
};

/** Done once this tab has a whole version to run. @param {(share: number) => void} showProgress */
export const install = async (showProgress) => {
  if (!isSecureContext || top !== self) throw problem("insecure");
  let registration;
  try {
    registration = await navigator.serviceWorker.getRegistration(SITE);
  } catch (error) {
    throw problem("refused", error.message);
  }
  // Another app of this site may have a worker further up.
  if (registration?.scope !== SITE || !registration.active) {
    registration = await download(showProgress);
  } else if (registration.waiting) {
    const changed = next(registration.waiting, "statechange");
    if (await ask(registration.waiting, "take-over")) {
      // This page is of the old version too.
      await changed;
      location.reload();
      return new Promise(() => {});
    }
  }
  if (navigator.serviceWorker.controller?.scriptURL !== SCRIPT) {
    const claimed = next(navigator.serviceWorker, "controllerchange");
    await Promise.all([ask(registration.active, "claim"), claimed]);
  }
  // With no network there is no newer version to be had.
  registration.update().catch(() => {});
};
