#include "display.h"

#include <Arduino.h>

#include "max7219.h"

namespace {

const uint16_t FRONT_MS = 1400, BACK_MS = 800, DASHES_AFTER_MS = 3000;
const uint8_t DASH = 0x01;

}  // namespace

void Display::begin() {
  max7219::begin();
  showDashes();
}

void Display::show(const State &state) {
  shownAt_ = millis();
  // New counts are seen at once. The second module is left out, since its clock changes every second.
  if (memcmp(state.front, state_.front, MODULE_DIGITS) != 0) {
    frontSince_ = shownAt_;
    turned_ = false;
  }
  state_ = state;
  draw();
}

void Display::update() {
  const uint32_t now = millis();
  if (now - shownAt_ >= DASHES_AFTER_MS) {
    showDashes();
  } else if (now - frontSince_ >= (turned_ ? FRONT_MS + BACK_MS : FRONT_MS)) {
    if (turned_) frontSince_ += FRONT_MS + BACK_MS;
    turned_ = !turned_;
    draw();
  }
}

void Display::showDashes() {
  State dashes = state_;
  memset(dashes.front, DASH, sizeof dashes.front);
  memset(dashes.back, DASH, sizeof dashes.back);
  show(dashes);
}

void Display::draw() { max7219::draw(turned_ ? state_.back : state_.front, state_.modules, state_.brightness); }
