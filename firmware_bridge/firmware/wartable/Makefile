# Builds the sketch with arduino-mk. docs/board.md says how to upload it.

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
