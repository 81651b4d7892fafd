// The page's text in its reader's language. The table chooses the device's own, by a cookie or by the browser.
// A child's language is taken up with no reload, which would stop the camera, the sound and the full screen.
// So text that a game's screen shows must be made as it is drawn, and not as its module loads.

import own from "./catalogue.js";

/** @typedef {Record<string, string | number>} Parts */

const PLACEHOLDER = /{(\w+)(?::([\w,-]+))?}/g;
const CHOSEN = /(?:^|; )wartable-locale=(\w+)/;
const LOOK_EVERY = 1000;

const englishPlurals = new Intl.PluralRules("en");
let catalogue = withFormats(own);
const catalogues = new Map([[own.code, catalogue]]);

/** The device's own. */
export const { code: LANGUAGE, languages: LANGUAGES, topIt: TOP_IT } = own;
export const LOCALE = catalogue.locale;

/** @param {typeof own} words */
function withFormats({ code, tag, messages, cards, pluralIndex }) {
  const locale = localeOf(code);
  const plainNumbers = new Intl.NumberFormat(locale, { useGrouping: false });
  const [plurals, groupedNumbers] = [new Intl.PluralRules(tag), new Intl.NumberFormat(locale)];
  return { code, messages, cards, pluralIndex, locale, plurals, plainNumbers, groupedNumbers };
}

/** As a browser writes it. @param {string} code */
export function tagOf(code) {
  return code.replace("_", "-");
}

/** For `Intl`: the browser's own region, if it is set to this language. @param {string} code */
export function localeOf(code) {
  return navigator.languages.find((tag) => tag.split("-")[0] === code.split("_")[0]) ?? tagOf(code);
}

/** Null if the page has them all. One that cannot be fetched is tried again next time. @param {string[]} codes */
export function fetchLanguages(codes) {
  const missing = [...new Set(codes)].filter((code) => !catalogues.has(code));
  const load = async (/** @type {string} */ code) => {
    const response = await fetch(`catalogue.json?locale=${code}`);
    if (response.ok) catalogues.set(code, withFormats(await response.json()));
  };
  return missing.length > 0 ? Promise.allSettled(missing.map(load)) : null;
}

/** The one that text is being made in. */
export const language = () => catalogue.code;

/** For all that is drawn from now on. @param {string} code */
export function useLanguage(code) {
  catalogue = catalogues.get(code) ?? catalogue;
}

/** For one child's part of the screen. @template Made @param {string} code @param {() => Made} make */
export function inLanguage(code, make) {
  const before = catalogue;
  useLanguage(code);
  try {
    return make();
  } finally {
    catalogue = before;
  }
}

/** @param {string} code @returns {string | undefined} */
export const nameOfCard = (code) => catalogue.cards[code];

/** t("{who} won.", { who }). The English must be written out, to be found. @param {string} english @param {Parts} [parts] */
export function t(english, parts) {
  return inContext("", english, parts);
}

/**
 * For a short text that English spells like another, or that a translator could not place.
 * @param {string} context @param {string} english @param {Parts} [parts]
 */
export function inContext(context, english, parts) {
  return filled(catalogue.messages[`${context}|${english}`]?.[0] ?? english, parts);
}

/** @param {string} one @param {string} many @param {Parts & { n: number }} parts */
export function plural(one, many, parts) {
  const forms = catalogue.messages[`|${one}`];
  if (!forms) return filled(englishPlurals.select(parts.n) === "one" ? one : many, parts);
  return filled(
    forms[catalogue.pluralIndex[catalogue.plurals.select(parts.n)]] ?? forms[forms.length - 1],
    parts,
  );
}

/** A message that was given no parts, with elements for them. @param {string} message @param {Record<string, Child>} parts */
export function around(message, parts) {
  return message.split(/{(\w+)}/).map((piece, place) => (place % 2 ? parts[piece] : piece));
}

/** Such as: Mia, Theo and Grandma. @param {string[]} items @param {Intl.ListFormatType} [type] */
export function listed(items, type = "conjunction") {
  return new Intl.ListFormat(catalogue.code === "en" ? "en-GB" : catalogue.locale, { type }).format(items);
}

/** @param {number} number */
export const numeral = (number) => catalogue.plainNumbers.format(number);

/** @param {string} template @param {Parts} parts */
function filled(template, parts = {}) {
  const { groupedNumbers, plainNumbers } = catalogue;
  return template.replace(PLACEHOLDER, (_, name, form) => {
    const part = parts[name] ?? `{${name}}`;
    return typeof part === "string" ? part : (form === "," ? groupedNumbers : plainNumbers).format(part);
  });
}

// Every tab follows a choice, since the tabs of a table share one stream.
const chosen = () => CHOSEN.exec(document.cookie)?.[1];
const chosenAtFirst = chosen();
setInterval(() => chosen() !== chosenAtFirst && location.reload(), LOOK_EVERY);
