#pragma once

#include <emscripten/bind.h>

#include <optional>

#include "bindings/convert.hpp"
#include "core/work.hpp"

namespace espalier::bindings {

/// A task that JavaScript advances a step at a time.
template <class T>
class Stepped {
 public:
  Stepped() { work_.hold(); }

  [[nodiscard]] Work& work() { return work_; }
  [[nodiscard]] double progress() const { return work_.progress(); }
  [[nodiscard]] const T& result() const { return result_.value(); }

  /// The task must have been made with `work()`.
  void start(Task<T> task) { task_.emplace(std::move(task)); }

  bool step(double seconds) {
    work_.step(seconds);
    Task<T>& task = task_.value();
    if (task.done() && !result_) result_.emplace(task.take());
    return task.done();
  }

 private:
  Work work_{pool()};
  std::optional<Task<T>> task_;
  std::optional<T> result_;
};

/// Declares what every run has: `step` and `progress`, through its member `stepped`.
template <class Run>
emscripten::class_<Run> declareRun(const char* name) {
  emscripten::class_<Run> declared(name);
  declared.function(
              "step", +[](Run& run, double seconds) { return run.stepped.step(seconds); })
      .function("progress", +[](Run& run) { return run.stepped.progress(); });
  return declared;
}

}  // namespace espalier::bindings
