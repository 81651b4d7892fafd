// Why a game does not count, by the classroom's key for it.

import { inContext } from "../words.js";

export const EXCUSES = {
  void: inContext("result", "Void"),
  absent: inContext("result", "Absent"),
  unfinished: inContext("result", "Unfinished"),
  "ended early": inContext("result", "Ended early"), // english
  "to check": inContext("result", "To check"), // english
  "not played": inContext("result", "Not played"), // english
  "no result": inContext("result", "No result"), // english
};
