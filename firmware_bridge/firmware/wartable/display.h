// Shows a state's two faces by turns, and dashes once the host has gone quiet.
#pragma once

#include "protocol.h"

class Display {
 public:
  void begin();
  void show(const State &state);

  // Call it every millisecond or so.
  void update();

 private:
  void showDashes();
  void draw();

  State state_ = {8, 1, {}, {}};
  bool turned_ = false;
  uint32_t shownAt_ = 0;
  uint32_t frontSince_ = 0;
};
