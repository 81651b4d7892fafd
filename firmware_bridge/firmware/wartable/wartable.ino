// The War table's board: digits, a buzzer and buttons on an Arduino Uno or Nano.
// It knows nothing of the game. The host sends the whole state, and keeps the time.

#include <avr/sleep.h>

#include "buttons.h"
#include "buzzer.h"
#include "display.h"
#include "framing.h"
#include "protocol.h"
#include "watchdog.h"

const int16_t NO_NUMBER = -1;

FrameReader frames;
Buttons buttons;
Buzzer buzzer;
Display display;

bool greeted = false;
int16_t lastNumber = NO_NUMBER;

void obeyHello() {
  greeted = true;
  lastNumber = NO_NUMBER;
  buttons.forget();  // the host may have obeyed them already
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
  display.show(show.state);
  protocol::sendShown(show.number);
}

void obey(Body body) {
  Show show;
  uint8_t press;
  if (protocol::readHello(body)) {
    obeyHello();
  } else if (protocol::readShow(body, show)) {
    obeyShow(show);
  } else if (protocol::readHeard(body, press)) {
    buttons.heard(press);
  }
}

void setup() {
  watchdog::begin();
  Serial.begin(protocol::BAUD_RATE);
  buttons.begin();
  buzzer.begin();
  display.begin();
  set_sleep_mode(SLEEP_MODE_IDLE);
  protocol::sendRestarted();
}

void loop() {
  watchdog::feed();
  buzzer.update();
  display.update();
  buttons.update(greeted);

  // One byte a turn, so that a flood of input cannot hold up the lines above.
  if (Serial.available()) {
    obey(frames.feed(Serial.read()));
  } else {
    sleep_mode();  // until a byte arrives or the millisecond timer ticks
  }
}
