// Restarts the sketch if loop() has not come round for half a second.
#pragma once

namespace watchdog {

void begin();
void feed();

}  // namespace watchdog
