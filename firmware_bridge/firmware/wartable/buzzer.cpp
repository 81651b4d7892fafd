#include "buzzer.h"

#include <Arduino.h>

#include "pins.h"

struct Note {
  uint16_t hertz;
  uint16_t soundMs;
  uint16_t restMs;
};

namespace {

// Each ends in an empty note. They lie high, where a piezo is loudest,
// and their rhythms differ, so that one pitch is enough to tell them apart.
const Note TRICK[] = {{1976, 60, 60}, {}};
const Note WAR[] = {{784, 110, 30}, {1047, 110, 30}, {1047, 110, 30}, {1047, 300, 150}, {}};
const Note QUESTION[] = {{1175, 140, 40}, {1760, 220, 150}, {}};
const Note WIN[] = {{1319, 120, 20}, {1568, 120, 20}, {2093, 120, 20}, {2637, 240, 20},
                    {2093, 120, 20}, {2637, 500, 150}, {}};
const Note TIME_UP[] = {{2349, 1200, 200}, {}};

const Note *tune(Sound sound) {
  switch (sound) {
    case Sound::Trick: return TRICK;
    case Sound::War: return WAR;
    case Sound::Question: return QUESTION;
    case Sound::Win: return WIN;
    case Sound::TimeUp: return TIME_UP;
    default: return nullptr;
  }
}

}  // namespace

void Buzzer::begin() {
  pinMode(PASSIVE_BUZZER_PIN, OUTPUT);
  pinMode(ACTIVE_BUZZER_PIN, OUTPUT);
}

void Buzzer::play(Sound sound) {
  if (sound > playing_) {
    start(sound);
  } else if (sound > waiting_) {
    waiting_ = sound;
  }
}

void Buzzer::update() {
  if (playing_ == Sound::None) return;
  const uint32_t age = millis() - struckAt_;
  if (age >= note_->soundMs) digitalWrite(ACTIVE_BUZZER_PIN, LOW);
  if (age < note_->soundMs + note_->restMs) return;
  if (note_[1].hertz) {
    strike(note_ + 1);
  } else {
    start(waiting_);
  }
}

void Buzzer::start(Sound sound) {
  playing_ = sound;
  waiting_ = Sound::None;  // whatever waited behind a sound that is cut short is old news too
  if (sound != Sound::None) strike(tune(sound));
}

void Buzzer::strike(const Note *note) {
  note_ = note;
  struckAt_ = millis();
  tone(PASSIVE_BUZZER_PIN, note->hertz, note->soundMs);
  digitalWrite(ACTIVE_BUZZER_PIN, HIGH);
}
