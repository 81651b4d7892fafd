// The seats before anybody has taken them, as in kiosk/mascots.py.

const seat = (name) => ({ name, mascot: name.toLowerCase() });

export const ANIMALS = ["Fox", "Owl", "Rabbit", "Bear"].map(seat);
export const CASINO = ["Player", "Dealer"].map(seat);
