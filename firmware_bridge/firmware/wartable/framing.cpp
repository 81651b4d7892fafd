#include "framing.h"

#include <Arduino.h>

namespace {

const uint8_t END = 0xC0, ESCAPE = 0xDB, SPACE = 0x20;

// These are sent as ESCAPE and a code: FIRST_CODE for the first, and so on.
const uint8_t RESERVED[] = {END, ESCAPE, SPACE};
const uint8_t FIRST_CODE = 0xDC;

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
    if (const auto *reserved = static_cast<const uint8_t *>(memchr(RESERVED, bytes[i], sizeof RESERVED))) {
      Serial.write(ESCAPE);
      Serial.write(FIRST_CODE + (reserved - RESERVED));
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
    const uint8_t which = octet - FIRST_CODE;
    spoiled_ |= which >= sizeof RESERVED;
    if (!spoiled_) append(RESERVED[which]);
  } else if (octet == ESCAPE) {
    escaping_ = true;
  } else {
    spoiled_ |= octet == SPACE;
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
