// Builds elements. Text only ever enters the page as text nodes, so a name can never become markup.

const SVG = "http://www.w3.org/2000/svg";
const FOCUSABLE = "button, a[href], input, summary, [tabindex]";

/** h("button.gold", { onclick }, "Start"). The attributes are optional, and empty children are left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag || "div"), classes, content);
}

export function svg(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS(SVG, tag), classes, content);
}

/** Replace an element's children, leaving the keyboard where it was. */
export function redraw(element, ...children) {
  const focusable = () => [...element.querySelectorAll(FOCUSABLE)];
  const place = focusable().indexOf(document.activeElement);
  element.replaceChildren(...present(children));
  focusable()[place]?.focus();
}

function fill(element, classes, content) {
  element.classList.add(...classes);
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(content));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}
