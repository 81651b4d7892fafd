import { post } from "../api.js";
import { h } from "../dom.js";
import { IS_A_TABLET } from "../hosted.js";
import { button, link, page, scrolling, toggle } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { recordingSheet } from "../parts/learning.js";
import { letAPhoneJoin } from "../parts/pairing.js";
import { askForPin } from "../parts/pin.js";
import { soundControls } from "../parts/sound-controls.js";
import { live, view } from "../view.js";
import { t } from "../words.js";

const KEPT_BY_THE_CLASSROOM = t(
  "Nothing goes to the internet, and no game stays on this tablet. The classroom's computer keeps this table's games until the teacher deletes the class or removes the table. Photos show only the cards, and go when the classroom closes.",
);
const CAUTION = t("Whoever has the code can see the camera and run the table, until you shut phones out.");

export function grownUps() {
  /** @param {string} title @param {Child[]} content */
  const section = (title, ...content) => h("section.panel.stacked", h("h2", title), content);
  if (IS_A_TABLET)
    return page(
      { title: t("Grown-ups"), back: "#" },
      scrolling(
        t("Settings"),
        ".settings",
        section(t("Sound and learning"), soundControls(), h(".row", recordingSheet())),
        section(t("Privacy"), h("p.quiet", KEPT_BY_THE_CLASSROOM)),
      ),
    );
  const pin = live(
    h(".row"),
    ({ preferences }) => preferences.pin,
    (set) => [
      button("lock", set ? t("Change the PIN") : t("Set a PIN"), setPin),
      set && button("cross", t("Remove it"), () => post("pin", { pin: null })),
    ],
  );
  const phones = live(
    h(".row"),
    ({ phones }) => phones,
    (open) => [
      button("phone", open ? t("Show the code") : t("Let a phone join"), () => letAPhoneJoin(CAUTION)),
      open && button("cross", t("Shut phones out"), () => post("phones/shut-out")),
    ],
  );
  const casino = toggle(
    t("Casino War"),
    t("For adults, and for points only."),
    view.preferences.casino,
    (on) => post("preferences", { casino: on }),
  );
  /** @param {"photos" | "everything"} what @param {string} title @param {string} text */
  const erase = (what, title, text) => async () =>
    (await confirm(title, text, "bin", t("Delete"))) && post("delete", { what });
  const deletion = h(
    ".row",
    button("bin", t("Delete photos"), erase("photos", t("Delete every photo?"), t("The rulings stay."))),
    button(
      "bin",
      t("Delete everything"),
      erase(
        "everything",
        t("Delete every game?"),
        t("All names, levels, progress, rulings and photos go for good."),
      ),
    ),
  );
  const family = view.menus.includes("family") && link("star", t("Family"), "#family", ".cream");
  return page(
    { title: t("Grown-ups"), back: "#", extra: family },
    scrolling(
      t("Settings"),
      ".settings",
      section(t("Sound and learning"), soundControls(), h(".row", recordingSheet())),
      section(
        t("Who may do what"),
        h("p.quiet", t("A PIN guards the rules, the levels, the scores, set-up and deleting.")),
        pin,
        phones,
        casino,
      ),
      section(
        t("Privacy"),
        h(
          "p.quiet",
          t("Nothing goes to the internet. Photos show only the cards, and delete themselves after a week."),
        ),
        view.recording &&
          h(
            "p.quiet",
            t("Videos show all that the camera sees. They stay in their folder until you delete them there."),
          ),
        deletion,
      ),
    ),
    button("cross", t("Quit the table"), quit),
  );
}

async function quit() {
  const also = view.classroom ? [t("The classroom closes too, and its games are saved.")] : [];
  const text = [
    ...also,
    t("A game in hand is saved. To play again, open the War table on the computer."),
  ].join(" ");
  if (await confirm(t("Quit the table?"), text, "cross", t("Quit"))) await post("quit");
}

async function setPin() {
  const pin = await askForPin(t("Choose a new PIN of four to eight digits."));
  let again = pin && (await askForPin(t("Type it once more.")));
  while (again && again !== pin)
    again = await askForPin(t("That was different. Type the new PIN once more."));
  if (again) await post("pin", { pin });
}
