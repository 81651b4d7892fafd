// The War table's board: eight digits and a buzzer on an Arduino Uno or Nano.
// It knows nothing of the game. The host sends the whole state, and keeps the time.

#include <avr/sleep.h>

#include "buzzer.h"
#include "display.h"
#include "framing.h"
#include "layout.h"
#include "protocol.h"

const int16_t NO_NUMBER = -1;

FrameReader frames;
Buzzer buzzer;

bool greeted = false;
int16_t lastNumber = NO_NUMBER;
uint8_t brightness = 8;
uint32_t drawnAt = 0;

void draw(const Digits &digits) {
  display::draw(digits, brightness);
  drawnAt = millis();
}

void obeyHello() {
  greeted = true;
  lastNumber = NO_NUMBER;
  protocol::sendIdentity();
}

void obeyShow(const Show &show) {
  // After a reset there is no telling whether this sound was already played.
  if (!greeted) {
    protocol::sendRestarted();
    return;
  }
  if (show.number != lastNumber) buzzer.play(show.sound);
  lastNumber = show.number;
  brightness = show.brightness;
  draw(layout::state(show));
  protocol::sendShown(show.number);
}

void setup() {
  Serial.begin(protocol::BAUD_RATE);
  buzzer.begin();
  display::begin();
  draw(layout::dashes());
  set_sleep_mode(SLEEP_MODE_IDLE);
  protocol::sendRestarted();
}

void loop() {
  buzzer.update();
  if (millis() - drawnAt >= protocol::DASHES_AFTER_MS) draw(layout::dashes());

  // One byte a turn, so that a flood of input cannot hold up the two lines above.
  if (!Serial.available()) {
    sleep_mode();  // until a byte arrives or the millisecond timer ticks
    return;
  }
  const Body body = frames.feed(Serial.read());
  Show show;
  if (protocol::readHello(body)) {
    obeyHello();
  } else if (protocol::readShow(body, show)) {
    obeyShow(show);
  }
}
