#include "max7219.h"

#include <SPI.h>

#include "pins.h"

namespace {

enum Register : uint8_t {
  NO_OP = 0x00,
  DIGIT_7 = 0x08,  // the leftmost on the usual module; the others count down from it
  DECODE_MODE = 0x09,
  INTENSITY = 0x0A,
  SCAN_LIMIT = 0x0B,
  SHUTDOWN = 0x0C,
  DISPLAY_TEST = 0x0F,
};

const uint32_t SPI_HZ = 1000000;  // a tenth of the chip's limit, for the sake of long jumper wires

void write(uint8_t modules, uint8_t address, uint8_t first, uint8_t second) {
  digitalWrite(LOAD_PIN, LOW);
  if (modules == 2) SPI.transfer16(address << 8 | second);  // pushed on through the first module
  SPI.transfer16(address << 8 | first);
  digitalWrite(LOAD_PIN, HIGH);  // the rising edge latches the words
}

void set(uint8_t modules, Register address, uint8_t value) { write(modules, address, value, value); }

}  // namespace

namespace max7219 {

void begin() {
  digitalWrite(LOAD_PIN, HIGH);
  pinMode(LOAD_PIN, OUTPUT);
  SPI.begin();
}

// The chip cannot be read, and forgets its set-up when a wire works loose, so all of it is written each time.
void draw(const Face &face, uint8_t modules, uint8_t brightness) {
  SPI.beginTransaction(SPISettings(SPI_HZ, MSBFIRST, SPI_MODE0));
  set(modules, DISPLAY_TEST, 0);
  set(modules, DECODE_MODE, 0);
  set(modules, SCAN_LIMIT, MODULE_DIGITS - 1);
  set(modules, INTENSITY, brightness);
  for (uint8_t i = 0; i < MODULE_DIGITS; i++) write(modules, DIGIT_7 - i, face[i], face[MODULE_DIGITS + i]);
  set(modules, SHUTDOWN, 1);  // 1 is "running"; last, so that power-up junk is never lit
  // A second module that is not asked for latches each word one step late. With this one it has a full copy.
  set(modules, NO_OP, 0);
  SPI.endTransaction();
}

}  // namespace max7219
