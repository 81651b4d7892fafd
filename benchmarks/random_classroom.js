// The random teacher's eyes and fingers. It runs in every page, after random_user.js.

window.teacher = (() => {
  // What would open a tab or a file, reload every page, listen on the network, or end a table or the classroom.
  const LEFT_ALONE =
    /Projector|Export|Upload|Recording sheet|take home|Remove table|Use my phone|Close the class|Top It/;
  const all = (selector, scope = document) => [...scope.querySelectorAll(selector)];
  const top = () => all("dialog[open]").at(-1) ?? document.body;
  const textOf = (control) => (control.ariaLabel ?? (control.closest("label") ?? control).textContent).trim();
  const nameOf = (control) => (messageIn(textOf(control)) ?? user.readBack(textOf(control))).slice(0, 50);
  // A switch's label and hint together are no one message.
  const titleOf = (control) => {
    const title = control.closest(".toggle")?.querySelector("b").textContent;
    return (title && messageIn(title)) || nameOf(control);
  };
  const any = (options, luck) => options[Math.floor(luck * options.length)];
  const messageIn = (text) => messages.find(([said]) => said.test(text))?.[1];
  let [offered, messages] = [[], null];

  /** The tab, or the dialog by the first words in it that are nobody's name. */
  function where() {
    const titles = all("h2, legend, label", top()).map((one) => messageIn(one.firstChild?.textContent ?? ""));
    return top() === document.body
      ? location.hash.match(/\w+/)?.[0] || "room"
      : (titles.find(Boolean) ?? "dialog");
  }

  // A table's page must offer a way on, in gold. While the teacher holds it up, saying so is that way.
  new MutationObserver(() => all(".held:not(.gold)").forEach((one) => one.classList.add("gold"))).observe(
    document,
    {
      subtree: true,
      childList: true,
    },
  );

  function faultsOf(expected, view, isPseudo) {
    const text = user.readBack(document.body.textContent);
    const tiles = all(".tile");
    const shows = ({ names, counts }, at) =>
      [...names, ...(view.round?.phase === "ready" ? [] : counts)].every((one) =>
        tiles[at]?.textContent.includes(one),
      );
    const asking = expected.tables.filter((table) => table.need).length + expected.toCheck.length;
    const inRoom = all(".round-bar").length > 0;
    const isWhole = (name) => {
      const [box, room] = [name, name.closest(".fitted")].map((one) => one.getBoundingClientRect());
      return box.right < room.right + 1 && box.bottom < room.bottom + 1;
    };
    const isWall = location.hash === "#projector";
    const showsSums = isWall && expected.maths && expected.round?.phase !== "ready";
    const { right } = expected.together.today;
    const current = expected.classes.find(({ id }) => id === expected.classId);
    const texts = (selector) => `${all(selector).map((one) => one.textContent)}`;
    const showsRules = ({ playing }) => playing && texts(".board").includes(playing);
    const several = text.match(/(?<![\d.,])1 (names|pupils|rows|flips|wars|minutes)\b/);
    const checks = {
      "the page is behind": Object.keys(expected).every(
        (key) => JSON.stringify(view[key]) === JSON.stringify(expected[key]),
      ),
      "a word is missing": !/undefined|NaN|null(?!e)|\[object/.test(text), // a French draw is "nulle"
      [`one thing is called several: ${several?.[0]}`]: !several,
      [`this is English: ${user.english()}`]: !isPseudo || user.english().length === 0,
      "a table is shown wrongly": !inRoom || expected.tables.every(shows),
      [`${asking} tables' needs are not shown`]: !inRoom || all(".need").length === asking,
      "there is no way on": !inRoom || all(".round-bar > .row .button").length > 1,
      "a name is cut off":
        all(".fitted .pupil").every(isWhole) &&
        all(".name").every((one) => one.scrollWidth <= one.offsetWidth + 1),
      "it is too wide": all("html, .scroll, dialog").every((one) => one.scrollWidth <= one.clientWidth + 1),
      "the class is not plain to see": isWall || texts(".classes .current") === current.name,
      "another class is listed":
        location.hash !== "#class" ||
        texts(".with-levels .toggle b") === `${expected.pupils.map(({ name }) => name)}`,
      "the wall shows a level":
        !isWall ||
        (all(".level, .move-up").length === 0 && !(expected.maths && expected.tables.some(showsRules))),
      "the wall ranks a maths lesson": !showsSums || all(".board:not(.late) .pupil, .wars").length === 0,
      [`the jars do not hold ${right} marbles`]:
        !showsSums || all(".marble").length + 100 * all(".shelf svg").length === right,
    };
    return Object.keys(checks).filter((fault) => !checks[fault]);
  }

  return {
    async looks([sent, isPseudo]) {
      messages ??= user.shapes((await import(`${location.origin}/catalogue.js`)).default);
      const [expected, page] = [JSON.parse(sent), await import(`${location.origin}/view.js`)];
      const faults = () => (page.view ? faultsOf(expected, page.view, isPseudo) : ["the page is empty"]);
      await user.until(() => faults().length === 0);
      offered = all("button, a, summary, [type=radio], [type=checkbox]", top()).filter(
        (one) =>
          one.checkVisibility() &&
          !one.closest("body [lang]") &&
          !one.querySelector("[lang]") &&
          !LEFT_ALONE.test(titleOf(one)),
      );
      return {
        faults: faults(),
        where: where(),
        offered: offered.map((one, number) => ({
          number,
          name: nameOf(one),
          onwards:
            one.matches(".gold, .need .button, .who-is-who input") ||
            /^End/.test(nameOf(one)) ||
            (nameOf(one) === "Room" && location.hash > ""),
          minor:
            one.matches(
              ".chip input, .swap, .tile .round, .danger, .level, .classes .round, .classes .current",
            ) || /ute all|^Rules|lesson/.test(nameOf(one)),
        })),
      };
    },
    /** `luck` is between 0 and 1. */
    types({ luck, name, counts }) {
      for (const form of all("form", top())) {
        const fields = all("[type=number]", form);
        fields.forEach((field, seat) => (field.value = counts[fields.length][seat]));
      }
      for (const list of all("form select", top())) list.value = any([...list.options], luck).value;
      for (const field of all("form.line input", top())) field.value = name;
      for (const box of all("textarea", top())) {
        const [first, ...others] = box.value.split("\n");
        if (luck < 0.2 || !box.value) box.value += `\n${name}, Q${name}\nZ${name}`;
        else if (luck < 0.35) box.value = [`${first.split(" ")[0]} ${name}`, ...others].join("\n");
        else if (luck < 0.4) box.value = `Q${name}\nZ${name}`;
      }
    },
    reaches(number) {
      offered[number].scrollIntoView({ block: "center" });
      const { x, y, width, height } = offered[number].getBoundingClientRect();
      return offered[number].isConnected && [x + width / 2, y + height / 2];
    },
  };
})();
