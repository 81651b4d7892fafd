// The wiring. The display's DIN and CLK go to the hardware SPI pins, D11 and D13.
#pragma once

#include <Arduino.h>

const uint8_t START_PIN = 2;
const uint8_t UNDO_PIN = 3;
const uint8_t MENU_PIN = 4;
const uint8_t SEAT_1_PIN = 5;
const uint8_t SEAT_2_PIN = 6;
const uint8_t SEAT_3_PIN = 7;
const uint8_t SEAT_4_PIN = 8;
const uint8_t PASSIVE_BUZZER_PIN = 9;
const uint8_t LOAD_PIN = 10;  // also SPI's SS, which must be an output in any case
const uint8_t ACTIVE_BUZZER_PIN = A0;
