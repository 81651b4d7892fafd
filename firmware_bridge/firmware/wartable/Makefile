# Builds the sketch with arduino-mk. `make ship` renews the image that `wartable flash` uploads.

BOARD_TAG ?= uno
OBJDIR ?= build/$(BOARD_TAG)
ARDUINO_DIR ?= /usr/share/arduino
ARDMK_DIR ?= /usr/share/arduino

TARGET = wartable
ARDUINO_LIBS = SPI
ARDUINO_QUIET = 1

# Debian's avr-gcc lacks this macro, and the Arduino core needs it.
CPPFLAGS += -DDECIMAL_DIG=__DECIMAL_DIG__

include $(ARDMK_DIR)/Arduino.mk

.PHONY: ship
ship: $(TARGET_HEX)
	tr -d '\r' < $< > ../wartable.hex
