#pragma once
#include <cstdlib>
inline float knob(const char* name, float fallback) { const char* v = std::getenv(name); return v ? std::atof(v) : fallback; }
