// Debounces the buttons, and reports each press until the host has heard it.
#pragma once

#include <stdint.h>

const uint8_t BUTTON_COUNT = 7;

class Buttons {
 public:
  void begin();

  // Call it every millisecond or so. Presses made while nobody is listening are dropped.
  void update(bool listening);

  void heard(uint8_t number);
  void forget();

 private:
  static const uint8_t MAX_WAITING = 8;

  void sample(bool listening);
  void report();

  uint8_t samples_[BUTTON_COUNT];  // each button's last eight, with 1 for down
  bool down_[BUTTON_COUNT];
  uint32_t sampledAt_ = 0;

  uint8_t waiting_[MAX_WAITING];  // oldest first
  uint8_t waitingCount_ = 0;
  uint8_t number_ = 0;  // of the oldest
  uint8_t tries_ = 0;
  uint32_t sentAt_ = 0;
};
