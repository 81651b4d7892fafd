// Frames on the wire: a body and its CRC-32, delimited and escaped as in SLIP.
#pragma once

#include <stdint.h>

struct Body {
  const uint8_t *bytes;
  uint8_t size;
};

void sendFrame(Body body);

class FrameReader {
 public:
  // Returns the body of the intact frame that this byte ends, valid until the next call; else an empty one.
  Body feed(uint8_t octet);

 private:
  static const uint8_t MAX_BODY = 36;
  static const uint8_t CHECKSUM_SIZE = 4;

  void append(uint8_t octet);
  Body finish();

  uint8_t buffer_[MAX_BODY + CHECKSUM_SIZE];
  uint8_t size_ = 0;
  bool escaping_ = false;
  bool spoiled_ = false;
};
