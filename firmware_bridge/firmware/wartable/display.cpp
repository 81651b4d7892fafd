#include "display.h"

#include <SPI.h>

#include "pins.h"

namespace {

enum Register : uint8_t {
  DIGIT_7 = 0x08,  // the leftmost on the usual module; the others count down from it
  DECODE_MODE = 0x09,
  INTENSITY = 0x0A,
  SCAN_LIMIT = 0x0B,
  SHUTDOWN = 0x0C,
  DISPLAY_TEST = 0x0F,
};

const uint32_t SPI_HZ = 1000000;  // a tenth of the chip's limit, for the sake of long jumper wires

// Bits 6 to 0 are segments A to G.
const uint8_t POINT = 0x80;
const uint8_t NUMERALS[] = {0x7E, 0x30, 0x6D, 0x79, 0x33, 0x5B, 0x5F, 0x70, 0x7F, 0x7B};

uint8_t segments(char glyph) {
  if (glyph >= '0' && glyph <= '9') return NUMERALS[glyph - '0'];
  switch (glyph) {
    case '-': return 0x01;
    case '=': return 0x09;
    case '?': return 0x65;
    case 'A': return 0x77;
    case 'H': return 0x37;
    case 'I': return 0x06;  // on the left, unlike 1
    case 'L': return 0x0E;
    case 'O': return 0x1D;  // small, unlike 0
    case 'P': return 0x67;
    default: return 0x00;
  }
}

void write(uint8_t address, uint8_t value) {
  digitalWrite(LOAD_PIN, LOW);
  SPI.transfer(address);
  SPI.transfer(value);
  digitalWrite(LOAD_PIN, HIGH);  // the rising edge latches the word
}

}  // namespace

namespace display {

void begin() {
  digitalWrite(LOAD_PIN, HIGH);
  pinMode(LOAD_PIN, OUTPUT);
  SPI.begin();
}

// The chip cannot be read, and forgets its set-up when a wire works loose, so all of it is written each time.
void draw(const Digits &digits, uint8_t brightness) {
  SPI.beginTransaction(SPISettings(SPI_HZ, MSBFIRST, SPI_MODE0));
  write(DISPLAY_TEST, 0);
  write(DECODE_MODE, 0);
  write(SCAN_LIMIT, DIGIT_COUNT - 1);
  write(INTENSITY, brightness);
  for (uint8_t i = 0; i < DIGIT_COUNT; i++) {
    write(DIGIT_7 - i, segments(digits.glyphs[i]) | (digits.points[i] ? POINT : 0));
  }
  write(SHUTDOWN, 1);  // 1 is "running"; last, so that power-up junk is never lit
  SPI.endTransaction();
}

}  // namespace display
