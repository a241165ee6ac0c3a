// The page that the server sent: its table, its elements and its sentences.

/** The home page's address. It ends with a slash, and every other address starts with it. */
export const home = document.body.dataset.home;

/** Whether the app runs in this browser, where the network does not matter. */
export const isServerless = "serverless" in document.body.dataset;

/** The table's address, or undefined away from one. */
export const table = document.body.dataset.table;

/** @type {(selector: string, within?: ParentNode) => any} */
export const one = (selector, within = document) => within.querySelector(selector);

/** @type {(selector: string, within?: ParentNode) => any[]} */
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** @type {(tag: string, properties?: object, ...children: (Node | string)[]) => any} */
export const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

/**
 * Fills a sentence's {places}. A name in a right-to-left script is kept in its own place.
 * @type {(sentence: string, values?: Record<string, any>) => string}
 */
export const fill = (sentence, values) =>
  sentence.replace(/{(\w+)}/g, (_, key) =>
    /[\u0590-\u08ff]/.test(values[key]) ? `\u2068${values[key]}\u2069` : values[key],
  );

/** Runs now, and again whenever part of the page is drawn afresh. @param {() => void} work */
export const whenDrawn = (work) => {
  work();
  document.addEventListener("htmx:after:swap", work);
  document.addEventListener("redrawn", work);
};
