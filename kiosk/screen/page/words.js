// The page's text in its reader's language. The table chooses the catalogue, by a cookie or by the browser.

import catalogue from "./catalogue.js";

/** @typedef {Record<string, string | number>} Parts */

const PLACEHOLDER = /{(\w+)(?::([\w,-]+))?}/g;
const CHOSEN = /(?:^|; )wartable-locale=(\w+)/;
const LOOK_EVERY = 1000;

export const { code: LANGUAGE, languages: LANGUAGES, topIt: TOP_IT, cards: CARD_NAMES } = catalogue;
/** For `Intl`: the browser's own region, if it is set to this language. */
export const LOCALE =
  navigator.languages.find((tag) => tag.split("-")[0] === catalogue.tag.split("-")[0]) ?? catalogue.tag;

const plurals = new Intl.PluralRules(catalogue.tag);
const englishPlurals = new Intl.PluralRules("en");
const plainNumbers = new Intl.NumberFormat(LOCALE, { useGrouping: false });
const groupedNumbers = new Intl.NumberFormat(LOCALE);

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
  return filled(forms[catalogue.pluralIndex[plurals.select(parts.n)]] ?? forms[forms.length - 1], parts);
}

/** A message that was given no parts, with elements for them. @param {string} message @param {Record<string, Child>} parts */
export function around(message, parts) {
  return message.split(/{(\w+)}/).map((piece, place) => (place % 2 ? parts[piece] : piece));
}

/** Such as: Mia, Theo and Grandma. @param {string[]} items @param {Intl.ListFormatType} [type] */
export function listed(items, type = "conjunction") {
  return new Intl.ListFormat(LANGUAGE === "en" ? "en-GB" : LOCALE, { type }).format(items);
}

/** @param {number} number */
export const numeral = (number) => plainNumbers.format(number);

/** @param {string} template @param {Parts} parts */
function filled(template, parts = {}) {
  return template.replace(PLACEHOLDER, (_, name, form) => {
    const part = parts[name] ?? `{${name}}`;
    return typeof part === "string" ? part : (form === "," ? groupedNumbers : plainNumbers).format(part);
  });
}

// Every tab follows a choice, since the tabs of a table share one stream.
const chosen = () => CHOSEN.exec(document.cookie)?.[1];
const chosenAtFirst = chosen();
setInterval(() => chosen() !== chosenAtFirst && location.reload(), LOOK_EVERY);
