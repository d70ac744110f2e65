#pragma once

#include <chrono>

namespace espalier {

/// Seconds on a steady clock. It decides when work pauses, never what the work computes.
inline double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace espalier
