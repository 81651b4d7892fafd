// Aiming a phone or a laptop's lid. The advice is spoken too, since the screen may face the table.

import { isTheCamera } from "../device.js";
import { h } from "../dom.js";
import { IS_A_TABLET } from "../hosted.js";
import { camera } from "../parts/camera.js";
import { button, link, page, scrolling } from "../parts/controls.js";
import { corner } from "../parts/sound-controls.js";
import { offerThisDevice } from "../parts/ways-to-see.js";
import { canSpeak, hurry, say } from "../sound/voice.js";
import { live, view } from "../view.js";
import { finishSetUp } from "./set-up-deck.js";
import { advisor, surveyor } from "./set-up-places.js";

const PHONE = "Lay the phone face up on a tall box or a rack, with its camera looking down past the edge.";
const TABLET =
  "Stand the tablet on a box or some books, and tilt it until its camera sees where you will flip.";
const LID =
  "Stand the laptop on some books, and tilt its lid forwards until it sees the table. I will say the rest.";

export function aim() {
  const advice = advisor();
  let [last, said] = ["", ""];
  const survey = surveyor(
    () => view.seats.length,
    ({ advice: warnings, spoken, cards }) => {
      const fine = [[cards.length > 0 ? "tick" : "eye", spoken?.text ?? ""]];
      advice.show(warnings.length > 0 ? warnings.map((text) => ["warn", text]) : fine);
      // Only what holds for two looks is said, so that a lid on the move is not talked at.
      if (spoken && spoken.text === last && last !== said && canSpeak()) {
        hurry();
        say(spoken);
        said = last;
      }
      last = spoken?.text ?? "";
    },
  );
  const how = live(
    h("p"),
    () => [view.camera.kind, isTheCamera()],
    ([kind, here]) =>
      kind === "phone"
        ? IS_A_TABLET
          ? TABLET
          : [PHONE, !here && " You can carry on there."]
        : kind !== "none" && LID,
  );
  const onwards = view.stage === "idle" && !IS_A_TABLET ? "choose" : "";
  return page(
    { title: "Can I see the table?", back: "#camera", extra: corner() },
    h(".beside", camera({}, survey), scrolling("Advice", ".side", how, advice.element, offerThisDevice())),
    link("book", "My deck", "#deck"),
    button(onwards ? "play" : "tick", onwards ? "New game" : "Done", () => finishSetUp(onwards), ".gold"),
  );
}
