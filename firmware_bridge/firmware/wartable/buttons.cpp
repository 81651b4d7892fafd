#include "buttons.h"

#include "pins.h"
#include "protocol.h"

namespace {

// In the protocol's order, from 1.
const uint8_t PINS[BUTTON_COUNT] = {SEAT_1_PIN, SEAT_2_PIN, SEAT_3_PIN, SEAT_4_PIN, START_PIN, UNDO_PIN, MENU_PIN};

const uint8_t SAMPLE_MS = 3;  // eight alike make about 24 ms, which outlasts a contact's bounce
const uint8_t RETRY_MS = 100;
const uint8_t MAX_TRIES = 10;  // a press obeyed any later would only surprise the players

}  // namespace

// Each starts as down, so a button that is held or jammed through a reset is no new press.
void Buttons::begin() {
  for (uint8_t i = 0; i < BUTTON_COUNT; i++) {
    pinMode(PINS[i], INPUT_PULLUP);
    samples_[i] = 0xFF;
    down_[i] = true;
  }
}

void Buttons::update(bool listening) {
  if (millis() - sampledAt_ >= SAMPLE_MS) sample(listening);
  if (waitingCount_ && (tries_ == 0 || millis() - sentAt_ >= RETRY_MS)) report();
}

void Buttons::heard(uint8_t number) {
  if (!waitingCount_ || number != number_) return;
  memmove(waiting_, waiting_ + 1, --waitingCount_);
  number_++;
  tries_ = 0;
}

void Buttons::forget() {
  while (waitingCount_) heard(number_);
}

void Buttons::sample(bool listening) {
  sampledAt_ = millis();
  for (uint8_t i = 0; i < BUTTON_COUNT; i++) {
    samples_[i] = samples_[i] << 1 | (digitalRead(PINS[i]) == LOW);
    if (samples_[i] == 0) down_[i] = false;
    if (samples_[i] != 0xFF || down_[i]) continue;
    down_[i] = true;
    if (listening && waitingCount_ < MAX_WAITING) waiting_[waitingCount_++] = i + 1;
  }
}

void Buttons::report() {
  if (tries_++ == MAX_TRIES) return forget();
  sentAt_ = millis();
  protocol::sendPressed(number_, waiting_[0]);
}
