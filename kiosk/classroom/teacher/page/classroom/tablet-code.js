// The code that a tablet scans, and the address that it may type instead. Both show only while tables may join.

import { get } from "../api.js";
import { h, redraw } from "../dom.js";
import { live } from "../view.js";

document.head.append(h("link", { rel: "stylesheet", href: "classroom/tablet-code.css" }));

export function tabletCode() {
  return live(
    h(".tablet-code"),
    (now) => Boolean(now.invitation),
    (open, element) => void (open && show(element)),
  );
}

async function show(element) {
  const offer = await get("tablets", {}, { quietly: true });
  if (!offer?.link) return;
  redraw(
    element,
    h("img", { src: offer.code, alt: "A QR code of the address below" }),
    h("p", "On each tablet, scan this or type", h("b", offer.address)),
  );
}
