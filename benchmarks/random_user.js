// The random user's eyes and fingers. It runs in the page, before the page's own scripts.
// So that a seed always takes one path, the page's timers and views wait until the user lets them through.

window.user = (() => {
  const PATIENCE = 30_000; // milliseconds, and only a fault waits that long
  const ONE_TRY = 500;
  // What would reach a real camera or network, lock the table, download a file, or lose cards on purpose.
  // The choice of another language is left alone too.
  const LEFT_ALONE =
    /Set.?up|Set the places|phone|Classroom|PIN|Text record|Report|Export|Recording sheet|take home|to print|Keep this count|Full screen/;
  const all = (selector, scope = document) => [...scope.querySelectorAll(selector)];
  const top = () => all("dialog[open]").at(-1) ?? document.body;
  const [realTimeout, realClear, realFetch, RealStream] = [setTimeout, clearTimeout, fetch, EventSource];
  // A dialog tells of its closing only with the next frame.
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => realTimeout(resolve)));
  const readBack = (text) =>
    text
      .replaceAll(" и ", " and ")
      .replace(/\p{Script=Cyrillic}/gu, (one) => PSEUDO_LETTERS[one] ?? one)
      .trim();
  const namesOf = (control) => readings(control.closest("label") ?? control);
  const isCalled = (control, pattern) => namesOf(control).some((name) => pattern.test(name));
  /** By language, once a page has been seen in it. */
  const dictionaries = new Map();
  // The first of these that is showing says where the user is.
  const PARTS = {
    ".level-editor": "level",
    ".move-up": "move-up",
    ".progress": "progress",
    ".rivals": "tally",
  };
  const timers = new Map();
  let [awaited, offered, wasLost, now, lastTimer, stream] = [0, [], false, 0, 0, null];

  window.setTimeout = (work, delay) => {
    if (!delay) return realTimeout(work);
    timers.set((lastTimer -= 1), { work, due: now + delay }); // below zero, where no real one is
    return lastTimer;
  };
  window.clearTimeout = (timer) => timers.delete(timer) || realClear(timer);
  window.EventSource = class extends RealStream {
    constructor(address) {
      super(address);
      stream = this;
      this.addEventListener("message", (event) => {
        if (!event.isTrusted) return;
        this.latest = event.data;
        event.stopImmediatePropagation();
      });
    }
  };

  const counted = (work) =>
    function (...given) {
      awaited += 1;
      return work.apply(this, given).finally(() => realTimeout(() => (awaited -= 1)));
    };
  // The camera's picture is left out: it is fetched for ever, and costs more than all the rest.
  window.fetch = counted(async (address, options) =>
    address.startsWith("api/picture") ? new Response(null, { status: 204 }) : realFetch(address, options),
  );
  for (const name of ["json", "blob"]) Response.prototype[name] = counted(Response.prototype[name]);
  Blob.prototype.arrayBuffer = counted(Blob.prototype.arrayBuffer);
  Element.prototype.requestFullscreen = async () => {};
  new MutationObserver(() => (wasLost ||= document.querySelector("main").inert)).observe(document, {
    subtree: true,
    attributeFilter: ["inert"],
  });

  async function until(holds, patience = PATIENCE) {
    for (const end = performance.now() + patience; !holds() && performance.now() < end;)
      await new Promise((resolve) => realTimeout(resolve, 4));
  }

  async function comesToRest() {
    const isIdle = () =>
      awaited === 0 &&
      document.fonts.status === "loaded" &&
      all("dialog").every((one) => one.open) &&
      all("img").every((one) => one.complete || one.loading === "lazy");
    await until(isIdle);
    await frame();
    await until(isIdle);
  }

  /** A new stream begins with the view as it stands. */
  function trueView() {
    const probe = new RealStream("api/views?follows=true");
    return new Promise((resolve) => {
      probe.onmessage = probe.onerror = ({ data }) => resolve(data);
    }).finally(() => probe.close());
  }

  /** The page gets its replies, then `milliseconds` pass, and then it gets the view that its stream ends on. */
  async function catchesUp(milliseconds) {
    await comesToRest();
    now += milliseconds;
    const due = [...timers].filter(([, timer]) => timer.due <= now);
    for (const [timer, { work }] of due) if (timers.delete(timer)) realTimeout(work);
    if (due.length > 0) await comesToRest();
    // The view changes by itself too: when sound comes on, the page opens its stream again to say so.
    let data = await trueView();
    for (const end = performance.now() + PATIENCE; performance.now() < end; data = await trueView()) {
      await until(() => stream?.latest === data, ONE_TRY);
      if (stream?.latest === data) break;
    }
    if (stream?.latest !== data) return reportError(new Error("the stream of views is behind"));
    if (stream.heard === data) return void stream.dispatchEvent(new Event("beat"));
    stream.heard = data;
    stream.dispatchEvent(new MessageEvent("message", { data }));
    await comesToRest();
  }

  /** Each message's English, by the shape that it has in a language. The longest comes first. */
  function shapes(catalogue) {
    const literal = (text) => text.replace(/[.*+?^$()|[\]\\]/g, "\\$&");
    const words = ([parts]) => parts.join("").length;
    return Object.entries(catalogue.messages)
      .flatMap(([key, forms]) => forms.map((form) => [form.split(/{.*?}/), key.slice(key.indexOf("|") + 1)]))
      .filter(([parts]) => /\p{L}{2}/u.test(parts.join("")))
      .sort((one, other) => words(other) - words(one))
      .map(([parts, english]) => [new RegExp(`^${parts.map(literal).join("(.+)")}$`), english]);
  }

  async function learn(code) {
    if (code === "en" || code === PSEUDO || dictionaries.has(code)) return;
    dictionaries.set(code, shapes(await (await realFetch(`catalogue.json?locale=${code}`)).json()));
  }

  /** An animal's name is a message too. */
  const nameIn = (dictionary, text) =>
    dictionary.find(([shape, english]) => !english.includes("{") && shape.test(text))?.[1] ?? text;

  /** What it says, in English. Two messages may have one translation, so there may be several readings. */
  function readings(element) {
    if (!element) return [];
    const dictionary = dictionaries.get(element.closest("[lang]").lang);
    const texts = [element, ...all("*", element)]
      .flatMap((one) => [...one.childNodes])
      .flatMap((node) => (node instanceof Text ? node.data.trim() : []));
    const found = texts.flatMap((text) =>
      (dictionary ?? []).flatMap(([shape, english]) => {
        const parts = text.match(shape)?.slice(1);
        return parts ? english.replace(/{.*?}/g, () => nameIn(dictionary, parts.shift())) : [];
      }),
    );
    return [...found, readBack(element.textContent)];
  }

  function isInView(element) {
    const { top, bottom, height } = element.getBoundingClientRect();
    return (
      element.checkVisibility({ visibilityProperty: true }) &&
      height > 0 &&
      top > -1 &&
      bottom < innerHeight + 1
    );
  }

  /** What is shown or read out in Latin letters, and is no name, code or address. A language names itself. */
  function english() {
    const names = new RegExp(`[QZ]?(${NAMES.join(" ").split(" ").join("|")})|wartable`, "g");
    return all("title, body *:not(noscript, code, textarea, [lang], body [lang] *, [translate=no])")
      .flatMap((one) => [
        ...[...one.childNodes].map((child) => (child instanceof Text ? child.data : "")),
        ...["aria-label", "alt", "title", "placeholder"].map((name) => one.getAttribute(name) ?? ""),
      ])
      .filter((text) => /[a-z]{2}/i.test(text.replace(names, "")));
  }

  function numbersOn(seat) {
    const written = all(`.sum-desk.seat-${seat} .asked > span`).map((one) => one.textContent);
    return `${written.join(" ").match(/\d+/g) ?? ""}`;
  }

  function faultsOf({ screen, paused, counts, war, owed, answers, pads, questions, heading, real, lang }) {
    const main = document.querySelector("main");
    const shown = main.dataset.screen;
    const inAMenu = location.hash.startsWith(`#${shown}`);
    const saysPaused = all("#paused, .sheet p, .quiz .bottom p").some(
      (one) => readings(one).some((text) => /Paused|Welcome back/.test(text)) && isInView(one),
    );
    const ways = all(".gold, .answer, .pass, .round, .bottom .button, .controls .button", top()).filter(
      (one) => one.matches(".gold, .answer, .pass") || isCalled(one, /^(Back|Close|Skip|Play)$/),
    );
    const checks = {
      "the page is not listening": !main.inert,
      [`the screen is not ${screen}`]: shown === screen || inAMenu,
      [paused ? "the pause is not visible" : "it says paused"]: saysPaused === paused,
      "there is no way on": ways.some(isInView) || (shown === "play" && !paused),
      "a word is missing": !/undefined|NaN|null(?!e)|\[object/.test(main.textContent),
      [`this is English: ${english()}`]: document.documentElement.lang !== PSEUDO || english().length === 0,
    };
    if (!inAMenu)
      Object.assign(checks, {
        [`the language is not ${lang}`]: document.documentElement.lang === lang,
        [`the counts are not ${counts}`]:
          !counts || `${all(".count").map((one) => parseInt(one.textContent))}` === `${counts}`,
        [`the real stacks are ${real}, and no doubt is shown`]:
          !real ||
          `${real}` === `${counts}` ||
          shown !== "play" ||
          all(".doubt, .offer .button, .sheet[role=alert]").some(isInView),
        "no offer is made for cards that are owed": !owed || all(".offer .button").length > 0,
        [`there are not ${pads} ways to answer`]: pads === undefined || all(".pad .pass").length === pads,
        [`the desks do not ask ${questions}`]:
          !questions || questions.every((numbers, at) => numbers === null || numbersOn(at + 1) === numbers),
        "the war is wrong": war === undefined || war === all(".war-badge").length > 0,
        [`there are not ${answers} answers`]: answers === undefined || all(".answer").length === answers,
        [`the heading is not ${heading}`]:
          !heading || readings(main.querySelector("h1")).some((text) => text.includes(heading)),
      });
    return Object.keys(checks).filter((fault) => !checks[fault]);
  }

  return {
    until,
    readBack,
    shapes,
    english,
    catchesUp,
    async hearsOfARestart() {
      await until(() => wasLost);
      wasLost = false;
      await catchesUp(1000); // after which the page tries again
    },
    async looks(expected) {
      await Promise.all([expected.lang, document.documentElement.lang].map(learn));
      await until(() => faultsOf(expected).length === 0 && awaited === 0);
      offered = all("button, a, summary, [type=radio], [type=checkbox]", top()).filter(
        (one) =>
          one.checkVisibility({ visibilityProperty: true }) &&
          !one.closest("[inert], body [lang]:not(.sum-desk)") &&
          !(one.closest("label") ?? one).querySelector("[lang]") &&
          !isCalled(one, LEFT_ALONE),
      );
      return {
        screen: document.querySelector("main").dataset.screen,
        part: Object.entries(PARTS).find(([selector]) => top().querySelector(selector))?.[1],
        lang: document.documentElement.lang,
        faults: faultsOf(expected),
        offered: offered.map((one, number) => ({
          number,
          name: namesOf(one)[0].slice(0, 40),
          label: readBack((one.querySelector(".label") ?? one).textContent),
          onwards:
            one.matches(".gold, a.round, .offer .button, .bottom .row .button") ||
            isCalled(one, /^Skip$|^Level /),
          minor: one.matches(
            "input, summary, .moment, .past-games .past-game, .repeats, .top > button, .corner *",
          ),
        })),
      };
    },
    types(counts) {
      all(".counter input").forEach((field, seat) => (field.value = counts[seat]));
    },
    isAskedForAName: () => all("dialog[open] input[maxlength='24']").length > 0,
    reaches(number) {
      offered[number].scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = offered[number].getBoundingClientRect();
      return offered[number].isConnected && [x + width / 2, y + height / 2];
    },
  };
})();
