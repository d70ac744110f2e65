#include <emscripten/bind.h>
#include <emscripten/heap.h>

#include <memory>

#include "bindings/convert.hpp"

namespace espalier::bindings {
namespace {

std::unique_ptr<Pool>& shared() {
  static auto instance = std::make_unique<Pool>(1);
  return instance;
}

/// Called once, before any run, with no more threads than the module was loaded with.
void setThreads(int threads) {
  shared() = std::make_unique<Pool>(threads);
}

int threadsUsed() {
  return pool().threadsUsed();
}

double heapBytes() {
  return static_cast<double>(emscripten_get_heap_size());
}

}  // namespace

Pool& pool() {
  return *shared();
}

EMSCRIPTEN_BINDINGS(threads) {
  emscripten::function("setThreads", &setThreads);
  emscripten::function("threadsUsed", &threadsUsed);
  emscripten::function("heapBytes", &heapBytes);
}

}  // namespace espalier::bindings
