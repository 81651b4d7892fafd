// The list of names: typed, pasted or uploaded. No new name is kept until it has been shown for a check.

import { post } from "../api.js";
import { h, redraw } from "../dom.js";
import { icon } from "../parts/art.js";
import { button } from "../parts/controls.js";
import { complain } from "../parts/messages.js";
import { live } from "../view.js";
import { listed, plural, t } from "../words.js";
import { carry, takeDraft } from "./drafts.js";
import { checkNames } from "./list-table.js";
import { keepList } from "./new-list.js";

const MOST_BYTES = 256 * 1024;
const COLUMNS = /[\t,;|]/;

const lines = (text) => text.split("\n").filter((line) => line.trim());
const namesIn = (now) => now.pupils.map(({ name }) => name);

export function listEditor() {
  const box = h("textarea.field", { rows: 12, spellcheck: "false", "aria-label": t("Names, one a line") });
  const notes = h("p", { role: "status" });
  const draft = takeDraft("list");
  let kept = draft?.kept ?? [];
  box.value = draft?.typed ?? "";
  carry("list", box, () => (box.value === kept.join("\n") ? null : { kept, typed: box.value }));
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
    const saved = box.isConnected && (await keepList(names));
    if (!saved) return;
    box.value = (kept = saved).join("\n");
    const numbered = saved.filter((name) => / \(\d+\)$/.test(name) && !names.includes(name));
    const same =
      numbered.length > 0 && t("Some share a name, so I wrote {names}.", { names: listed(numbered) });
    const n = saved.length;
    redraw(
      notes,
      plural("The list is kept, with {n} name.", "The list is kept, with {n} names.", { n }),
      " ",
      same,
    );
  };
  const isKept = (line) => kept.includes(line);
  const read = async (blob, before = [], after = []) => {
    const sent = await send(blob, [...before, ...after]);
    const names = sent && box.isConnected && (await checkNames(sent.request, sent.list));
    if (names) await save([...before, ...names, ...after]);
  };
  /** Reads whatever is new in the box, with what is being pasted between its two parts. */
  const keep = (above, pasted = [], below = []) => {
    const isNew = (line) => !isKept(line);
    const added = [...above.filter(isNew), ...pasted, ...below.filter(isNew)].join("\n");
    if (!added.trim()) return save(above.filter(isKept));
    const first = above.findIndex((line) => line.trim() && isNew(line));
    const [before, after] = first < 0 ? [above, []] : [above.slice(0, first), above.slice(first)];
    return read(new Blob([added]), before.filter(isKept), [...after, ...below].filter(isKept));
  };
  box.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (!text.trim().includes("\n") && !COLUMNS.test(text)) return;
    event.preventDefault();
    const [above, below] = [box.value.slice(0, box.selectionStart), box.value.slice(box.selectionEnd)];
    keep(lines(above), [text], lines(below));
  });
  const onchange = async ({ target }) => {
    if (target.files[0]) await read(target.files[0]);
    target.value = "";
  };
  const upload = h("input.unseen", { type: "file", accept: ".xlsx,.csv,.tsv,.txt,text/*", onchange });
  return h(
    "section.panel.stacked",
    h("h2", t("The list")),
    h("p.quiet", t("Type or paste the names, or upload a spreadsheet. First names are enough.")),
    box,
    live(h("span", { hidden: true }), namesIn, follow),
    notes,
    h(
      ".bottom",
      h("label.button", icon("plus"), t("Upload a file"), upload),
      button("tick", t("Keep this list"), () => keep(box.value.split("\n")), ".gold"),
    ),
  );
}

/** What was sent, and the list that was read from it. Null if it was refused. */
async function send(blob, kept) {
  if (blob.size > MOST_BYTES) {
    complain(t("A class list is at most {size} KB. Is it the right file?", { size: MOST_BYTES / 1024 }));
    return null;
  }
  const request = { file: await base64(blob), kept };
  const list = await post("class/table", request);
  return list && { request, list };
}

async function base64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
