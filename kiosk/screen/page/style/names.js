// A name that is too wide for its place is set smaller, or on two lines. Only then is it cut short.

const NAMES = ".who > b, .who > h2"; // english
const SMALLEST = 11; // pixels
const ON_TWO_LINES = 0.6; // of its size, at which two lines are as tall as one was

export function fitNames() {
  const names = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(NAMES))];
  for (const name of names) {
    name.style.removeProperty("font-size");
    name.classList.remove("on-two-lines");
  }
  names.filter(isCut).forEach(fit);
}

/** By its letters, since `scrollWidth` is rounded, and half a pixel costs two letters. @param {HTMLElement} name */
export function isCut(name) {
  const letters = new Range();
  letters.selectNodeContents(name);
  const { width } = name.getBoundingClientRect();
  return width > 1 && letters.getBoundingClientRect().width > width + 0.05;
}

/** @param {HTMLElement} name */
function fit(name) {
  const whole = parseFloat(getComputedStyle(name).fontSize);
  for (let size = whole; size > SMALLEST && isCut(name);) {
    size = Math.max(SMALLEST, 0.92 * size);
    name.style.fontSize = `${size}px`;
    name.classList.toggle("on-two-lines", size <= Math.max(SMALLEST, ON_TWO_LINES * whole));
  }
}
