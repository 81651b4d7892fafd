// The wiring. The display's DIN and CLK go to the hardware SPI pins, D11 and D13.
#pragma once

#include <stdint.h>

const uint8_t BUZZER_PIN = 9;
const uint8_t LOAD_PIN = 10;  // also SPI's SS, which must be an output in any case
