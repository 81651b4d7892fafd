// One MAX7219 with eight seven-segment digits, on hardware SPI.
#pragma once

#include <stdint.h>

const uint8_t DIGIT_COUNT = 8;

// From left to right.
struct Digits {
  char glyphs[DIGIT_COUNT];
  bool points[DIGIT_COUNT];
};

namespace display {

void begin();
void draw(const Digits &digits, uint8_t brightness);

}  // namespace display
