// The list of names: typed into a box, or pasted or uploaded and then checked. Only what is in the box is kept.

import { post } from "../api.js";
import { h, redraw } from "../dom.js";
import { icon } from "../parts/art.js";
import { button } from "../parts/controls.js";
import { confirm } from "../parts/dialog.js";
import { complain } from "../parts/messages.js";
import { live, view } from "../view.js";
import { checkNames } from "./list-table.js";
import { many } from "./words.js";

const MOST_BYTES = 256 * 1024;
const COLUMNS = /[\t,;|]/;

const lines = (text) => text.split("\n").filter((line) => line.trim());
const listed = (now) => now.pupils.map(({ name }) => name);

export function listEditor() {
  const box = h("textarea.field", { rows: 12, spellcheck: "false", "aria-label": "Names, one a line" });
  const notes = h("p", { role: "status" });
  let kept = [];
  // The box follows a pupil who is renamed or deleted, and keeps whatever else has been typed.
  const follow = (names) => {
    const [gone, come] = [
      kept.filter((one) => !names.includes(one)),
      names.filter((one) => !kept.includes(one)),
    ];
    const typed = lines(box.value).filter((line) => !gone.includes(line) && !come.includes(line));
    const untouched = lines(box.value).join("\n") === kept.join("\n");
    box.value = (untouched ? names : [...typed, ...come]).join("\n");
    kept = names;
    if (gone.length > 0) redraw(notes);
  };

  const save = async (names) => {
    const leaving = listed(view).filter((name) => !names.includes(name));
    const text = `${leaving.join(", ")} will leave the list and the standings, but stay in past games and answers. To delete a pupil, or change a spelling, use the button beside the name.`;
    const title = `Take ${many(leaving.length, "pupil")} off the list?`;
    if (leaving.length > 0 && !(await confirm(title, text, "tick", "Keep the new list"))) return;
    const reply = await post("class", { names });
    if (!reply) return;
    box.value = (kept = reply.names).join("\n");
    const numbered = reply.names.filter((name) => / \(\d+\)$/.test(name) && !names.includes(name));
    const same = numbered.length > 0 && ` Some share a name, so I wrote ${numbered.join(", ")}.`;
    redraw(notes, `The list is kept, with ${many(reply.names.length, "name")}.`, same);
  };
  const read = async (file, before = [], after = []) => {
    const sent = await send(file);
    const names = sent && (await checkNames(sent.file, sent.list));
    if (names) await save([...before, ...names, ...after]);
  };
  // New lines are read as any list is. If they are plain, the box has already shown them.
  const keep = async () => {
    const typed = lines(box.value);
    const isKept = (line) => kept.includes(line);
    const first = typed.findIndex((line) => !isKept(line));
    if (first < 0) return save(typed);
    const added = box.value.split("\n").filter((line) => !isKept(line));
    const sent = await send(new Blob([added.join("\n")]));
    if (!sent) return;
    const asTyped = lines(added.join("\n")).map((line) => line.trim());
    if (!sent.list.doubt && sent.list.names.flat().join("\n") === asTyped.join("\n")) return save(typed);
    const names = await checkNames(sent.file, sent.list);
    if (names) await save([...typed.slice(0, first), ...names, ...typed.slice(first).filter(isKept)]);
  };
  box.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (!text.trim().includes("\n") && !COLUMNS.test(text)) return;
    event.preventDefault();
    const around = [box.value.slice(0, box.selectionStart), box.value.slice(box.selectionEnd)];
    read(new Blob([text]), ...around.map(lines));
  });
  const onchange = async ({ target }) => {
    if (target.files[0]) await read(target.files[0]);
    target.value = "";
  };
  const upload = h("input.unseen", { type: "file", accept: ".xlsx,.csv,.tsv,.txt,text/*", onchange });
  return h(
    "section.panel.stacked",
    h("h2", "The list"),
    h("p.quiet", "Type or paste the names, or upload a spreadsheet. First names are enough."),
    box,
    live(h("span", { hidden: true }), listed, follow),
    notes,
    h(
      ".bottom",
      h("label.button", icon("plus"), "Upload a file", upload),
      button("tick", "Keep this list", keep, ".gold"),
    ),
  );
}

/** The file as it was sent, and the list that was read from it. Null if it was refused. */
async function send(blob) {
  if (blob.size > MOST_BYTES) {
    complain("A class list is at most 256 KB. Is it the right file?");
    return null;
  }
  const file = await base64(blob);
  const list = await post("class/table", { file });
  return list && { file, list };
}

async function base64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
