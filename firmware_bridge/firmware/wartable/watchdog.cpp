#include "watchdog.h"

#include <avr/wdt.h>

#include "pins.h"

namespace watchdog {

// The first time-out interrupts. Only if that goes unserved does the second reset the chip.
void begin() {
  MCUSR = 0;  // while it records a watchdog reset, the watchdog cannot be changed or stopped
  wdt_enable(WDTO_500MS);
  WDTCSR |= _BV(WDIE);
}

void feed() { wdt_reset(); }

}  // namespace watchdog

// The Nano's old bootloader never gets past a watchdog reset, so the sketch starts over without one.
ISR(WDT_vect) {
  wdt_disable();
  noTone(PASSIVE_BUZZER_PIN);
  digitalWrite(ACTIVE_BUZZER_PIN, LOW);
  UCSR0B = 0;  // no serial interrupt may run before Serial exists again
  asm volatile("jmp 0");
}
