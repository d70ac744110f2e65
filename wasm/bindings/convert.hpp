#pragma once

#include <emscripten/val.h>

#include <vector>

#include "core/pool.hpp"

namespace espalier::bindings {

using emscripten::val;

/// The pool that every run shares, sized by `setThreads`.
Pool& pool();

/// Copies a JavaScript array or typed array.
template <class T>
std::vector<T> toVector(const val& array) {
  return emscripten::convertJSArrayToNumberVector<T>(array);
}

/// A typed array that owns its memory, so that it outlives the vector and any growth of the heap.
template <class T>
val toArray(const std::vector<T>& values) {
  return val(emscripten::typed_memory_view(values.size(), values.data()))
      .template call<val>("slice");
}

}  // namespace espalier::bindings
