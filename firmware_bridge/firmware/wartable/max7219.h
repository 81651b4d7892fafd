// One or two MAX7219 modules of eight seven-segment digits, chained on hardware SPI.
#pragma once

#include "protocol.h"

namespace max7219 {

void begin();
void draw(const Face &face, uint8_t modules, uint8_t brightness);

}  // namespace max7219
