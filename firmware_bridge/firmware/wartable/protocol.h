// The messages of docs/protocol.md. firmware_bridge/protocol.py is the other half.
#pragma once

#include <stdint.h>

#include "framing.h"

const uint8_t MAX_SEATS = 4;
const uint8_t MAX_BRIGHTNESS = 15;
const uint8_t NOBODY = 0;
const int32_t NO_TIMER = -1;

enum class Phase : uint8_t { Playing, War, Question, Paused, Over };

// In rising order of urgency.
enum class Sound : uint8_t { None, Trick, War, Question, Win, TimeUp };

// Laid out exactly as on the wire.
struct Show {
  uint8_t number;
  Sound sound;
  Phase phase;
  uint8_t seats;
  uint8_t seat;  // who takes the trick or has won, from 1; or NOBODY
  uint8_t brightness;
  uint16_t stake;
  int32_t secondsLeft;
  int16_t counts[MAX_SEATS];
};
static_assert(sizeof(Show) == 20, "Show must have no padding");

namespace protocol {

const uint8_t VERSION = 1;
const uint32_t BAUD_RATE = 115200;
const uint16_t DASHES_AFTER_MS = 3000;

bool readHello(Body body);
bool readShow(Body body, Show &show);  // false too if any field is out of range

void sendIdentity();
void sendShown(uint8_t number);
void sendRestarted();

}  // namespace protocol
