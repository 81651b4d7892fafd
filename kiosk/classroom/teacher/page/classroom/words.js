// Small pieces of wording that several screens share.

/** "1 name", "2 names". */
export const many = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

export const signed = (number) => (number > 0 ? `+${number}` : String(number ?? "").replace("-", "−"));

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** "Ada 27, Ben 25". */
export const score = (names, counts) => names.map((name, seat) => `${name} ${counts[seat]}`).join(", ");
