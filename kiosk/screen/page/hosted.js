// A classroom serves its tablets its own version of this file.

/** Whether this page is a whole table, whose station runs on somebody else's computer. @type {boolean} */
export const IS_A_TABLET = false;
