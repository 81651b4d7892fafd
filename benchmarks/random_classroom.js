// The random teacher's eyes and fingers. It runs in every page, after random_user.js.

window.teacher = (() => {
  // What would open a tab or a file, listen on the network, or end a table or the classroom.
  const LEFT_ALONE =
    /Projector|Export|Upload|Recording sheet|take home|Remove table|Use my phone|Close the class/;
  const all = (selector, scope = document) => [...scope.querySelectorAll(selector)];
  const top = () => all("dialog[open]").at(-1) ?? document.body;
  const nameOf = (control) =>
    user.readBack(control.ariaLabel ?? (control.closest("label") ?? control).textContent).slice(0, 50);
  const any = (options, luck) => options[Math.floor(luck * options.length)];
  let offered = [];

  // A table's page must offer a way on, in gold. While the teacher holds it up, saying so is that way.
  new MutationObserver(() => all(".held:not(.gold)").forEach((one) => one.classList.add("gold"))).observe(
    document,
    {
      subtree: true,
      childList: true,
    },
  );

  function faultsOf(expected, view) {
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
    const checks = {
      "the page is behind": Object.keys(expected).every(
        (key) => JSON.stringify(view[key]) === JSON.stringify(expected[key]),
      ),
      "a word is missing": !/undefined|NaN|null|\[object/.test(text),
      "one thing is called several": !/(?<![\d.])1 (names|pupils|rows|flips|wars|minutes)\b/.test(text),
      [`this is English: ${user.english()}`]: user.english().length === 0,
      "a table is shown wrongly": !inRoom || expected.tables.every(shows),
      [`${asking} tables' needs are not shown`]: !inRoom || all(".need").length === asking,
      "there is no way on": !inRoom || all(".round-bar > .row .button").length > 1,
      "a name is cut off": all(".fitted .pupil").every(isWhole),
    };
    return Object.keys(checks).filter((fault) => !checks[fault]);
  }

  return {
    async looks(sent) {
      const [expected, page] = [JSON.parse(sent), await import(`${location.origin}/view.js`)];
      const faults = () => (page.view ? faultsOf(expected, page.view) : ["the page is empty"]);
      await user.until(() => faults().length === 0);
      offered = all("button, a, [type=radio], [type=checkbox]", top()).filter(
        (one) =>
          one.checkVisibility() &&
          !one.closest("body [lang]") &&
          !one.querySelector("[lang]") &&
          !LEFT_ALONE.test(nameOf(one)),
      );
      return {
        faults: faults(),
        offered: offered.map((one, number) => ({
          number,
          name: nameOf(one),
          onwards:
            one.matches(".gold, .need .button") ||
            /^End/.test(nameOf(one)) ||
            (nameOf(one) === "Room" && location.hash > ""),
          minor:
            one.matches(".chip input, .swap, .tile .round, .danger, nav a") ||
            /ute all|^Rules|lesson/.test(nameOf(one)),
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
      for (const box of all("textarea", top()))
        if (luck < 0.3 || !box.value) box.value += `\n${name}, Q${name}\nZ${name}`;
    },
    reaches(number) {
      offered[number].scrollIntoView({ block: "center" });
      const { x, y, width, height } = offered[number].getBoundingClientRect();
      return offered[number].isConnected && [x + width / 2, y + height / 2];
    },
  };
})();
