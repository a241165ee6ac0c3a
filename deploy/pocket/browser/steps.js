// Back in WebKit, which loses a frame's history when the tab is reloaded, and muddles it with the
// tab's own. So there the frame makes none: the tab takes each step, and the frame moves in place.

/** Notes the place that is being left. The frame reports its new address once it is there. */
const takeStep = (/** @type {any} */ page, state = null) => {
  const { scrollY, performance, history: own } = page;
  // WebKit refuses more than 100 changes to the history in ten seconds. The frame moves on anyway.
  try {
    history.replaceState({ state: own.state, loaded: performance.timeOrigin, scrollY }, "");
    history.pushState({ state }, "");
  } catch {}
};

/** A form that a script sends, and not in answer to a tap, takes its page's place in a frame. */
const afterTheTap = (/** @type {() => void} */ send) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = send;
  port2.postMessage(null);
};

/** Every way in which a page moves on, but for `location`, which cannot be watched. */
const watch = (/** @type {any} */ page) => {
  const open = (address) => {
    if (new URL(address, page.location).href !== page.location.href) takeStep(page);
    page.location.replace(new URL(address, page.location));
  };
  page.history.pushState = (...to) => {
    takeStep(page, to[0]);
    page.history.replaceState(...to);
  };
  const { submit } = page.HTMLFormElement.prototype;
  page.HTMLFormElement.prototype.submit = function () {
    // The caller may change the form as soon as this returns.
    const fields = new page.FormData(this);
    takeStep(page);
    afterTheTap(() => {
      const fill = ({ formData }) => {
        for (const name of [...formData.keys()]) formData.delete(name);
        for (const field of fields) formData.append(...field);
      };
      this.addEventListener("formdata", fill, { once: true });
      submit.call(this);
    });
  };
  // On the window, so that the page's own handlers come first.
  page.addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.method === "dialog") return;
    event.preventDefault();
    takeStep(page);
    afterTheTap(() => {
      const unheard = (again) => again.stopImmediatePropagation();
      page.addEventListener("submit", unheard, { capture: true, once: true });
      event.target.requestSubmit(event.submitter);
    });
  });
  page.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([download], [target])");
    const isPlain = !(event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey);
    if (!isPlain || link?.origin !== location.origin) return;
    event.preventDefault();
    open(link.href);
  });
  page.addEventListener("htmx:after:request", ({ defaultPrevented, detail: { ctx } }) => {
    if (defaultPrevented || !ctx.hx.redirect) return;
    open(ctx.hx.redirect);
    delete ctx.hx.redirect;
  });
};

/** @type {(page: any, wanted: () => string) => void} */
export const keepStepsInTab = (page, wanted) => {
  let [watched, scrolled] = [null, 0];
  addEventListener("frame-moved", () => {
    if (watched === page.document) return;
    watch(page);
    watched = page.document;
    if (history.state?.state) page.history.replaceState(history.state.state, "");
    const top = scrolled;
    scrolled = 0;
    if (top) page.addEventListener("load", () => page.scrollTo(0, top));
  });
  addEventListener("popstate", ({ state: left }) => {
    if (left?.loaded !== page.performance.timeOrigin) {
      scrolled = left?.scrollY;
      page.frameElement.toggleAttribute("data-returns", true);
      return page.location.replace(wanted());
    }
    // Back within one page, as from the pad to the scoreboard, loads nothing.
    page.history.replaceState(left.state, "", wanted());
    page.dispatchEvent(new page.PopStateEvent("popstate", { state: left.state }));
    page.scrollTo(0, left.scrollY);
  });
};
