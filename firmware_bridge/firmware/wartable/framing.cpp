#include "framing.h"

#include <Arduino.h>

namespace {

const uint8_t END = 0xC0, ESCAPE = 0xDB, ESCAPED_END = 0xDC, ESCAPED_ESCAPE = 0xDD;

// zlib's CRC-32; avr-libc has none wider than 16 bits.
uint32_t crc32(Body body) {
  uint32_t crc = 0xFFFFFFFF;
  for (uint8_t i = 0; i < body.size; i++) {
    crc ^= body.bytes[i];
    for (uint8_t shift = 0; shift < 8; shift++) crc = (crc >> 1) ^ (crc & 1 ? 0xEDB88320 : 0);
  }
  return ~crc;
}

void sendEscaped(const uint8_t *bytes, uint8_t size) {
  for (uint8_t i = 0; i < size; i++) {
    if (bytes[i] == END || bytes[i] == ESCAPE) {
      Serial.write(ESCAPE);
      Serial.write(bytes[i] == END ? ESCAPED_END : ESCAPED_ESCAPE);
    } else {
      Serial.write(bytes[i]);
    }
  }
}

}  // namespace

void sendFrame(Body body) {
  const uint32_t checksum = crc32(body);  // the AVR is little-endian, like the wire
  Serial.write(END);
  sendEscaped(body.bytes, body.size);
  sendEscaped(reinterpret_cast<const uint8_t *>(&checksum), sizeof checksum);
  Serial.write(END);
}

Body FrameReader::feed(uint8_t octet) {
  if (octet == END) return finish();
  if (escaping_) {
    escaping_ = false;
    spoiled_ |= octet != ESCAPED_END && octet != ESCAPED_ESCAPE;
    append(octet == ESCAPED_END ? END : ESCAPE);
  } else if (octet == ESCAPE) {
    escaping_ = true;
  } else {
    append(octet);
  }
  return Body{};
}

void FrameReader::append(uint8_t octet) {
  if (size_ < sizeof buffer_) {
    buffer_[size_++] = octet;
  } else {
    spoiled_ = true;
  }
}

Body FrameReader::finish() {
  const bool whole = !spoiled_ && !escaping_ && size_ > CHECKSUM_SIZE;
  const Body body{buffer_, static_cast<uint8_t>(size_ - CHECKSUM_SIZE)};
  size_ = 0;
  escaping_ = spoiled_ = false;
  if (!whole) return Body{};

  const uint32_t checksum = crc32(body);
  return memcmp(buffer_ + body.size, &checksum, CHECKSUM_SIZE) == 0 ? body : Body{};
}
