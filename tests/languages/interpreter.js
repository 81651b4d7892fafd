// The page's half of interpreter.py. It runs before the page's own scripts.

window.interpreter = (() => {
  const said = new Map();
  let [isListening, restore] = [false, () => {}];

  function texts() {
    const [walker, found] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode()) found.push(walker.currentNode);
    return found.filter(
      ({ data, parentElement }) =>
        data.trim() && !parentElement.closest("noscript, textarea, code, [translate=no], body [lang]"),
    );
  }

  /** Words that stick out of their button, cell or screen, unless a finger can slide them into view. */
  function cutOff(nodes) {
    const top = document.querySelector("dialog[open]") ?? document.body;
    const isCutOff = (node) => {
      if (node.parentElement.closest("svg")) return false; // drawn to the length of its words
      const range = new Range();
      range.selectNode(node);
      const words = range.getBoundingClientRect();
      for (let box = node.parentElement; box; box = box.parentElement) {
        const [style, room] = [getComputedStyle(box), box.getBoundingClientRect()];
        if (room.width < 2 && style.display !== "contents") return false; // only for a screen reader
        if (
          style.overflowX === "auto" &&
          (box.querySelector("table") || node.parentElement.closest(".moment"))
        )
          return false;
        const holds = box.matches("button, a, .chip, th, td, body") || style.overflowX !== "visible";
        if (holds && Math.min(words.left - room.left, room.right - words.right) < -1) return true;
      }
      return false;
    };
    return nodes
      .filter((node) => top.contains(node) && node.parentElement.checkVisibility() && isCutOff(node))
      .map((node) => `cut off: ${node.data.trim().slice(0, 60)}`);
  }

  function show(code, words) {
    const before = texts().map((node) => [node, node.data]);
    for (const [node, english] of before) node.data = words[english] ?? english;
    const lay = (tag) => {
      document.documentElement.lang = tag;
      dispatchEvent(new Event("resize"));
    };
    lay(code);
    restore = () => {
      for (const [node, english] of before) node.data = english;
      lay("en");
    };
  }

  return {
    show,
    restore: () => restore(),
    hear(inContext, plural, listed) {
      isListening = true;
      const note = (text, how) => said.set(text, how) && text;
      const noteMessage = (text, message, parts) => {
        text.split(/{\w+}/).forEach((words, piece) => note(words.trim(), { message, parts, piece }));
        return note(text, { message, parts });
      };
      return [
        (context, english, parts = {}) =>
          noteMessage(inContext(context, english, parts), [english, "", context], parts),
        (one, many, parts) => noteMessage(plural(one, many, parts), [one, many], parts),
        (items, type = "") =>
          items.length > 1 ? note(listed(items, type || undefined), { items, type }) : listed(items),
      ];
    },
    async seen() {
      if (!isListening || document.documentElement.lang !== "en") return null;
      const { TOP_IT } = await import(`${location.origin}/words.js`);
      return { said: [...said], texts: texts().map((node) => node.data), topIt: TOP_IT };
    },
    /** In one go, so that no view is drawn in between. */
    inEach(translations, misfits) {
      // A long name may be cut short, and is the same in every language.
      const messages = texts().filter(({ data }) =>
        Object.values(translations).some((words) => words[data] !== data),
      );
      const faults = [...misfits(), ...cutOff(messages)];
      for (const [code, words] of Object.entries(translations)) {
        show(code, words);
        faults.push(...[...misfits(), ...cutOff(messages)].map((fault) => `${code}: ${fault}`));
        restore();
      }
      return faults;
    },
  };
})();
