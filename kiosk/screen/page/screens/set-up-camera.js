import { address, get, post } from "../api.js";
import { h, redraw } from "../dom.js";
import { icon } from "../parts/art.js";
import { camera } from "../parts/camera.js";
import { button, link, page, scrolling } from "../parts/controls.js";
import { offerTheCamera, usePhone, useTaps, useThisBrowser } from "../parts/ways-to-see.js";
import { view } from "../view.js";
import { t } from "../words.js";

/** @param {number} number */
export const step = (number) => h("p.quiet.step", t("Step {number} of {total}", { number, total: 2 }));

export function setUpCamera() {
  const list = scrolling(t("Cameras"), ".cameras");
  /** @param {string} name */
  const use = async (name) => (await post("camera", { name })) && (await look(), true);

  async function look() {
    redraw(
      list,
      ((await get("cameras")) ?? []).map(({ name, label }) =>
        name === null ? view.camera.kind !== "none" && inUse(label) : spare(name, label),
      ),
      h(".other-ways", offerTheCamera(), usePhone("", look), useThisBrowser(), useTaps("")),
    );
  }

  /** @param {string} name @param {string} label @returns {HTMLElement} */
  function spare(name, label) {
    // Some devices that look like cameras never give a picture.
    const preview = camera({
      from: address("cameras/{name}/picture", { name }),
      rest: 4000,
      onMissing: () => tile.remove(),
    });
    const tile = button(preview, label, () => use(name), ".camera-tile");
    return tile;
  }

  look();
  return page(
    { title: t("Which camera looks down at the table?"), back: "#", extra: step(1) },
    list,
    button("again", t("Look again"), look),
    link("eye", t("Aim it"), "#aim"),
    view.table.arranged && link("dials", t("Places"), "#places"),
    link("next", t("Next"), "#deck", ".gold"),
  );
}

/** @param {string} label */
function inUse(label) {
  return h(".camera-tile.chosen", camera(), h("span.label", icon("tick"), label));
}
