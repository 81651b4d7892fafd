// Tunes on a passive piezo, and their rhythms on an active buzzer, played without blocking.
#pragma once

#include <stdint.h>

#include "protocol.h"

struct Note;

class Buzzer {
 public:
  void begin();

  // A sound cuts a less urgent one short. Otherwise it waits, and only the most urgent waiter is kept.
  void play(Sound sound);

  // Call it every millisecond or so.
  void update();

 private:
  void start(Sound sound);
  void strike(const Note *note);

  Sound playing_ = Sound::None;
  Sound waiting_ = Sound::None;
  const Note *note_ = nullptr;
  uint32_t struckAt_ = 0;
};
