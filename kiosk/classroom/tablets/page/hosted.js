// In place of the table's own file of this name.

import { h } from "./dom.js";

export const IS_A_TABLET = true;

document.head.append(h("link", { rel: "stylesheet", href: "tablet/table.css" }));
