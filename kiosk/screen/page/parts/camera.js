// The camera's picture, with whatever is drawn over it in fractions of the frame.

import { address, getPicture, whileShown } from "../api.js";
import { h } from "../dom.js";
import { player, stream } from "../eye/lens.js";
import { live } from "../view.js";
import { inContext, t } from "../words.js";
import { cardBack, icon, mascot } from "./art.js";

/** @returns {Partial<Record<Api["TableView"]["sight"], [icon: string, text: string]>>} */
const sights = () => ({
  watching: ["eye", inContext("what the camera is doing", "Watching")],
  hand: ["hand", t("Hand in the way")],
});

/**
 * `onMissing` is called each time there is no picture.
 * @param {{ from?: string, rest?: number, onMissing?: () => void }} [options]
 * @param {Child[]} overlays
 */
export function camera(
  { from = address("picture", { width: 800 }), rest = 120, onMissing } = {},
  ...overlays
) {
  const image = h("img", { alt: t("What the camera sees"), draggable: "false", hidden: true });
  // The page that is the camera need not fetch its own pictures back.
  const own = () => (from.startsWith("api/picture") ? stream : null);
  const video = live(
    h(".overlay"),
    () => own()?.id,
    () => {
      const source = own();
      if (!source) return null;
      const playing = player(source);
      playing.onresize = () =>
        picture.style.setProperty("--shape", `${playing.videoWidth / playing.videoHeight}`);
      return playing;
    },
  );
  const picture = h(".picture", icon("camera"), image, video, overlays);
  image.onload = () => picture.style.setProperty("--shape", `${image.naturalWidth / image.naturalHeight}`);
  whileShown(picture, rest, async () => {
    if (own()) return;
    const [old, fresh] = [image.src, await getPicture(from)];
    image.hidden = !fresh;
    if (!fresh) return onMissing?.();
    image.src = fresh;
    await image.decode().catch(() => {});
    URL.revokeObjectURL(old);
  });
  return h(".camera", picture);
}

/** @param {Api["Zone"]} zone */
export function zoneStyle([left, top, right, bottom]) {
  return { "--x": left, "--y": top, "--width": right - left, "--height": bottom - top };
}

/** Each seat's zone and stack, if places are set. */
export function places() {
  return live(
    h(".overlay", { "aria-hidden": "true" }),
    ({ table, seats }) => [table.zones, table.stacks, seats],
    ([zones, stacks, seats]) =>
      zones.map((zone, index) => [
        h(`.zone.seat-${index + 1}`, zoneStyle(zone), mascot(seats[index])),
        h(
          `.stack.seat-${index + 1}`,
          { "--x": stacks[index][0], "--y": stacks[index][1] },
          cardBack(),
          mascot(seats[index]),
        ),
      ]),
  );
}

/** A small picture that says whether the table can see. @param {Child[]} overlays */
export function peephole(...overlays) {
  const badge = live(
    h("p.sight"),
    (view) => view.table.sight,
    (sight, element) => {
      const [picture, text] = sights()[sight] ?? ["blind", t("I can't see")];
      element.dataset.sight = picture;
      return [icon(picture), text];
    },
  );
  return h(".peephole", camera({ from: address("picture", { width: 480 }), rest: 100 }), badge, overlays);
}
