import { act } from "../api.js";
import { camera, places } from "../parts/camera.js";
import { button, link, page } from "../parts/controls.js";
import { t } from "../words.js";

export function moved() {
  return page(
    { title: t("The camera has moved. Are your places still right?") },
    camera({}, places()),
    link("camera", t("No, set them again"), "#places"),
    button("play", t("Yes, play on"), () => act("start"), ".gold.large"),
  );
}
