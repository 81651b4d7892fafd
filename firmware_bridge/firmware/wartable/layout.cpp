#include "layout.h"

#include <stdlib.h>
#include <string.h>

namespace {

// The places for one or two seats, as in "25 10 27".
const uint8_t LEFT_GAP = 2, MIDDLE = 3, RIGHT_GAP = 5;

// Two digits, or three where there is room and the value needs them.
struct Number {
  Number(int32_t value, uint8_t room) {
    if (value > (room == 3 ? 999 : 99)) {
      strcpy(text, "HI");
    } else if (value < (room == 3 ? -99 : -9)) {
      strcpy(text, "LO");
    } else {
      itoa(value, value >= 0 && value <= 9 ? text + 1 : text, 10);
    }
  }

  char text[4] = " ";
};

Digits filled(char glyph) {
  Digits digits{};
  memset(digits.glyphs, glyph, DIGIT_COUNT);
  return digits;
}

void put(Digits &digits, uint8_t place, const char *text, bool point = false) {
  const uint8_t length = strlen(text);
  memcpy(digits.glyphs + place, text, length);
  digits.points[place + length - 1] = point;
}

void putClock(Digits &digits, int32_t seconds) {
  if (seconds >= 60) {
    put(digits, MIDDLE, Number(seconds / 60, 2).text, true);
  } else {
    digits.glyphs[MIDDLE] = '0' + seconds / 10;
    digits.glyphs[MIDDLE + 1] = '0' + seconds % 10;
  }
}

void putMiddle(Digits &digits, const Show &show) {
  if (show.phase == Phase::Question) {
    put(digits, MIDDLE, "??");
  } else if (show.phase == Phase::Paused) {
    put(digits, MIDDLE, "PA");
  } else if (show.phase == Phase::Over) {
    const char winner[] = {'P', static_cast<char>('0' + show.seat), '\0'};
    put(digits, MIDDLE, show.seat == NOBODY ? "==" : winner);
  } else if (show.secondsLeft != NO_TIMER) {
    putClock(digits, show.secondsLeft);
  } else if (show.phase == Phase::War) {
    put(digits, MIDDLE, Number(show.stake, 2).text);
  }
}

Digits twoSeats(const Show &show) {
  Digits digits = filled(' ');
  if (show.phase == Phase::War) digits.glyphs[LEFT_GAP] = digits.glyphs[RIGHT_GAP] = '=';
  putMiddle(digits, show);

  // The counts go last, since a long one takes the gap's digit.
  put(digits, 0, Number(show.counts[0], 3).text, show.seat == 1);
  if (show.seats == 2) {
    const Number right(show.counts[1], 3);
    put(digits, DIGIT_COUNT - strlen(right.text), right.text, show.seat == 2);
  }
  return digits;
}

Digits threeSeats(const Show &show) {
  Digits digits = filled(' ');
  for (uint8_t i = 0; i < 3; i++) put(digits, 3 * i, Number(show.counts[i], 2).text, show.seat == i + 1);
  return digits;
}

// No digit is left for gaps, so the points part the counts.
Digits fourSeats(const Show &show) {
  Digits digits = filled(' ');
  for (uint8_t i = 0; i < 4; i++) put(digits, 2 * i, Number(show.counts[i], 2).text, i < 3);
  return digits;
}

}  // namespace

namespace layout {

Digits dashes() { return filled('-'); }

Digits state(const Show &show) {
  switch (show.seats) {
    case 3: return threeSeats(show);
    case 4: return fourSeats(show);
    default: return twoSeats(show);
  }
}

}  // namespace layout
