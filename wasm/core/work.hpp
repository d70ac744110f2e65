#pragma once

#include <coroutine>
#include <exception>
#include <limits>
#include <new>
#include <optional>
#include <utility>

#include "core/clock.hpp"
#include "core/pool.hpp"

namespace espalier {

/// What the host lends a long computation: threads, a time budget and a place to report progress.
///
/// The computation is a coroutine that returns a Task and awaits `pause()` every few milliseconds.
/// The host calls `step` until the task is done, and cancels by destroying the task.
class Work {
 public:
  /// Without a call to `hold`, nothing ever pauses, and a task is done when its call returns.
  explicit Work(Pool& pool) : pool_(pool) {}

  [[nodiscard]] Pool& pool() const { return pool_; }
  [[nodiscard]] double progress() const { return progress_; }

  /// Reports the share of the current stage that is done.
  void report(double progress) { progress_ = progress; }

  /// Hands control to the host if the step's time is up. Never inside a Pool loop.
  [[nodiscard]] auto pause() { return Pause{this}; }

  /// Like `pause`, but at once, for the end of a stage.
  [[nodiscard]] auto yield() {
    if (deadline_ < std::numeric_limits<double>::infinity()) hold();
    return pause();
  }

  /// Makes the next `pause` return to the host, whatever time is left.
  void hold() { deadline_ = -std::numeric_limits<double>::infinity(); }

  void step(double seconds) {
    deadline_ = now() + seconds;
    if (parked_) std::exchange(parked_, nullptr).resume();
  }

 private:
  struct Pause {
    Work* work;
    [[nodiscard]] bool await_ready() const { return now() < work->deadline_; }
    void await_suspend(std::coroutine_handle<> handle) const { work->parked_ = handle; }
    void await_resume() const {}
  };

  Pool& pool_;
  std::coroutine_handle<> parked_;
  double deadline_ = std::numeric_limits<double>::infinity();
  double progress_ = 0;
};

/// The result of a Task that has nothing to return.
struct Done {};

/// A computation that starts at once and may pause. Await it from another Task, or `take` its
/// result once it is `done`. Its reference arguments must outlive it.
template <class T = Done>
class [[nodiscard]] Task {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct ResumeCaller {
    [[nodiscard]] bool await_ready() const noexcept { return false; }
    std::coroutine_handle<> await_suspend(Handle self) const noexcept {
      return self.promise().caller;
    }
    void await_resume() const noexcept {}
  };

  struct promise_type {
    std::optional<T> value;
    std::exception_ptr failure;
    std::coroutine_handle<> caller = std::noop_coroutine();

    // Compilers do not align a coroutine's frame for the vectors in it.
    static void* operator new(size_t size) { return ::operator new(size, std::align_val_t{64}); }
    static void operator delete(void* frame) { ::operator delete(frame, std::align_val_t{64}); }

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_never initial_suspend() noexcept { return {}; }
    ResumeCaller final_suspend() noexcept { return {}; }
    void return_value(T result) { value.emplace(std::move(result)); }
    void unhandled_exception() { failure = std::current_exception(); }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  [[nodiscard]] bool done() const { return handle_.done(); }

  T take() {
    promise_type& promise = handle_.promise();
    if (promise.failure) std::rethrow_exception(promise.failure);
    return std::move(promise.value).value();
  }

  [[nodiscard]] bool await_ready() const { return done(); }
  void await_suspend(std::coroutine_handle<> caller) { handle_.promise().caller = caller; }
  T await_resume() { return take(); }

 private:
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace espalier
