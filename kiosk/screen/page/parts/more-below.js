// Marks whatever scrolls and has more below. Touch screens hide their scroll bars.

import { inContext } from "../words.js";

const SLACK = 12; // pixels

function mark() {
  for (const element of document.querySelectorAll(".scroll, dialog")) {
    if (!(element instanceof HTMLElement)) continue;
    const more = element.scrollHeight - element.scrollTop - element.clientHeight > SLACK;
    element.classList.toggle("more-below", more);
    if (!more) continue;
    element.dataset.more = inContext("further down", "More");
    const { left, width, bottom } = element.getBoundingClientRect();
    element.style.setProperty("--middle", `${left + width / 2}px`);
    element.style.setProperty("--foot", `${bottom}px`);
  }
}

/** The mark is a pseudo-element, so a tap on it comes as one on the foot of what it marks. @param {MouseEvent} event */
function scrollOn({ target, clientY }) {
  if (!(target instanceof Element && target.matches(".more-below"))) return;
  if (clientY >= parseFloat(getComputedStyle(target, "::after").top))
    target.scrollBy({ top: 0.7 * target.clientHeight, behavior: "smooth" });
}

export function markWhatScrolls() {
  addEventListener("click", scrollOn);
  new MutationObserver(() => requestAnimationFrame(mark)).observe(document.body, {
    childList: true,
    subtree: true,
  });
  for (const event of ["scroll", "resize", "toggle"]) addEventListener(event, mark, true);
  document.addEventListener("load", mark, true);
  document.fonts.ready.then(mark);
}
