#pragma once

#include <emscripten/val.h>

#include <stdexcept>
#include <string>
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

/// The enumerator at the place of `name` among `names`.
template <class Enum>
Enum enumOf(const val& name, std::initializer_list<std::string_view> names) {
  const auto* found = std::ranges::find(names, name.as<std::string>());
  if (found == names.end()) throw std::logic_error("No such choice: " + name.as<std::string>());
  return static_cast<Enum>(found - names.begin());
}

inline val objectOf() {
  return val::object();
}

/// An object from alternating keys and values.
template <class Value, class... Rest>
val objectOf(const char* key, const Value& value, const Rest&... rest) {
  val object = objectOf(rest...);
  object.set(key, value);
  return object;
}

template <class Items, class Convert>
val listOf(const Items& items, const Convert& convert) {
  val list = val::array();
  for (const auto& item : items) list.call<void>("push", convert(item));
  return list;
}

}  // namespace espalier::bindings
