// The class: pasting or uploading it, checking what was read, and marking who is here.

import { post } from "../api.js";
import { h, redraw } from "../dom.js";
import { icon } from "../parts/art.js";
import { button, choice, toggle } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { complain } from "../parts/messages.js";
import { live, view } from "../view.js";

const MOST_BYTES = 256 * 1024;

export function classList() {
  const here = live(
    h("h2"),
    ({ pupils }) => [pupils.filter((pupil) => pupil.present).length, pupils.length],
    ([present, all]) => (all ? `${present} of ${all} are here` : "No class yet"),
  );
  const pupils = live(
    h("ul.pupils"),
    (now) => now.pupils,
    (all) => all.map(pupil),
  );
  const hint = h("p.quiet", "Switch off whoever is absent, and on again when they arrive.");
  return h(".columns", h("section.panel.stacked", here, hint, pupils), editor());
}

function pupil({ name, present }) {
  const remove = async () => {
    const text = "The name is taken out of the list and out of every result on this computer.";
    if (await confirm(`Delete ${name}?`, text, "bin", "Delete")) await post("class/delete-pupil", { name });
  };
  return h(
    "li.top",
    toggle(name, !present && "Absent", present, (on) => post("class/mark", { name, present: on })),
    button("bin", `Delete ${name}`, remove, ".round.plain"),
  );
}

/** Pasted text and files are read into the box, one name a line. Only what is in the box is kept. */
function editor() {
  const box = h("textarea.field", { rows: 12, spellcheck: "false", "aria-label": "Names, one a line" });
  const notes = h(".stacked", { role: "status" });
  const lines = (text) => text.split("\n").filter((line) => line.trim());
  box.value = view.pupils.map(({ name }) => name).join("\n");

  const read = async (file, encoding, around = ["", ""]) => {
    if (file.size > MOST_BYTES) return complain("A class list is at most 256 KB. Is it the right file?");
    const found = await post("class/read", { file: await base64(file), encoding });
    if (!found) return;
    box.value = [...lines(around[0]), ...found.names, ...lines(around[1])].join("\n");
    const encodings = found.encodings.map((title) => [title, title]);
    redraw(
      notes,
      h("p", h("b", `I found ${found.names.length} names. `), "Look them over, then keep the list."),
      found.leftOut.length > 0 && h("p.quiet", `Left out: ${found.leftOut.slice(0, 12).join(" · ")}`),
      encodings.length > 1 &&
        choice("If accents look wrong, try", encodings, found.encoding, (other) => read(file, other)),
    );
  };
  box.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (!/[\n\t,;]/.test(text)) return;
    event.preventDefault();
    read(new Blob([text]), null, [box.value.slice(0, box.selectionStart), box.value.slice(box.selectionEnd)]);
  });
  const onchange = async ({ target }) => {
    if (target.files[0]) await read(target.files[0]);
    target.value = "";
  };
  const keep = async () => {
    if (await post("class", { names: lines(box.value) })) redraw(notes, h("p", "The list is kept."));
  };
  const upload = h("input.unseen", { type: "file", accept: ".csv,.tsv,.txt,text/*", onchange });
  return h(
    "section.panel.stacked",
    h("h2", "The list"),
    h("p.quiet", "Type or paste the names, or upload a spreadsheet's CSV. First names are enough."),
    box,
    notes,
    h(
      ".bottom",
      h("label.button", icon("plus"), "Upload a file", upload),
      button("tick", "Keep this list", keep, ".gold"),
    ),
  );
}

async function base64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
