// What the eight digits read for a state. firmware_bridge/layout.py does the same.
#pragma once

#include "display.h"
#include "protocol.h"

namespace layout {

Digits dashes();
Digits state(const Show &show);

}  // namespace layout
