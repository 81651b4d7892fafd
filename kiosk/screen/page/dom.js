// Builds elements. Text only ever enters the page as text nodes, so a name can never become markup.

const SVG = "http://www.w3.org/2000/svg";
const FOCUSABLE = "button, a[href], input, select, summary, [tabindex]"; // english

/**
 * h("button.gold", { onclick }, "Start"). The attributes are optional, and empty children are left out.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {(Attributes | Child)[]} content
 */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return /** @type {Made<Selector>} */ (fill(document.createElement(tag || "div"), classes, content));
}

/** @param {string} selector @param {(Attributes | Child)[]} content */
export function svg(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS(SVG, tag), classes, content);
}

/** A part of index.html. @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Replace an element's children, leaving the keyboard where it was.
 * @param {Element} element @param {Child[]} children
 */
export function redraw(element, ...children) {
  const focusable = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll(FOCUSABLE)]);
  const place = focusable().findIndex((one) => one === document.activeElement);
  element.replaceChildren(...present(children));
  focusable()[place]?.focus();
}

/**
 * @template {HTMLElement | SVGElement} Part
 * @param {Part} element @param {string[]} classes @param {(Attributes | Child)[]} content
 */
function fill(element, classes, content) {
  element.classList.add(...classes);
  const attributes = /** @type {Attributes} */ (content[0]?.constructor === Object ? content.shift() : {});
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === false) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, `${value}`);
    else element.setAttribute(name, value === true ? "" : `${value}`);
  }
  element.append(...present(/** @type {Child[]} */ (content)));
  return element;
}

/** @param {readonly Child[]} children @returns {(Node | string)[]} */
function present(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return present(child);
    return child instanceof Node ? [child] : child || child === 0 ? [`${child}`] : [];
  });
}
