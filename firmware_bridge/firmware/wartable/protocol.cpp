#include "protocol.h"

#include <string.h>

namespace {

const uint8_t SHOW_HEADER = 4;

template <typename... Fields>
void send(Fields... fields) {
  const uint8_t body[] = {static_cast<uint8_t>(fields)...};
  sendFrame({body, sizeof body});
}

}  // namespace

namespace protocol {

bool readHello(Body body) { return body.size == 1 && body.bytes[0] == 'H'; }

bool readShow(Body body, Show &show) {
  const uint8_t modules = body.size > SHOW_HEADER + 2 * MODULE_DIGITS ? 2 : 1;
  const uint8_t digits = modules * MODULE_DIGITS;
  if (body.size != SHOW_HEADER + 2 * digits || body.bytes[0] != 'S') return false;
  show = {body.bytes[1], static_cast<Sound>(body.bytes[2]), {body.bytes[3], modules, {}, {}}};
  memcpy(show.state.front, body.bytes + SHOW_HEADER, digits);
  memcpy(show.state.back, body.bytes + SHOW_HEADER + digits, digits);
  return show.sound <= Sound::TimeUp && show.state.brightness <= MAX_BRIGHTNESS;
}

bool readHeard(Body body, uint8_t &number) {
  if (body.size != 2 || body.bytes[0] != 'P') return false;
  number = body.bytes[1];
  return true;
}

void sendIdentity() { send('i', VERSION); }

void sendShown(uint8_t number) { send('s', number); }

void sendPressed(uint8_t number, uint8_t button) { send('p', number, button); }

void sendRestarted() { send('r'); }

}  // namespace protocol
