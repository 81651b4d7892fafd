#include "protocol.h"

#include <string.h>

namespace protocol {

bool readHello(Body body) { return body.size == 1 && body.bytes[0] == 'H'; }

bool readShow(Body body, Show &show) {
  if (body.size != 1 + sizeof show || body.bytes[0] != 'S') return false;
  memcpy(&show, body.bytes + 1, sizeof show);
  return show.sound <= Sound::TimeUp && show.phase <= Phase::Over &&
         show.seats >= 1 && show.seats <= MAX_SEATS && show.seat <= show.seats &&
         show.brightness <= MAX_BRIGHTNESS && show.secondsLeft >= NO_TIMER;
}

void sendIdentity() {
  const uint8_t body[] = {'i', VERSION};
  sendFrame({body, sizeof body});
}

void sendShown(uint8_t number) {
  const uint8_t body[] = {'s', number};
  sendFrame({body, sizeof body});
}

void sendRestarted() {
  const uint8_t body[] = {'r'};
  sendFrame({body, sizeof body});
}

}  // namespace protocol
