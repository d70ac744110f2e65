#include "core/pool.hpp"

#include <utility>

#include "core/clock.hpp"

namespace espalier {
namespace {

// Loops follow one another within microseconds, and waking a sleeping thread takes far longer.
constexpr int kSpins = 200'000;

template <class Ready>
bool spinUntil(const Ready& ready) {
  for (int spin = 0; spin < kSpins; ++spin) {
    if (ready()) return true;
  }
  return false;
}

}  // namespace

Pool::Pool(int threads, bool rehearsing)
    : used_(static_cast<size_t>(std::max(threads, 1)), 0), rehearsing_(rehearsing) {
  for (int thread = 1; thread < threads && !rehearsing; ++thread) {
    workers_.emplace_back([this, thread] { serve(thread); });
  }
}

Pool::~Pool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  wake_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

int Pool::threadsUsed() const {
  return static_cast<int>(std::count(used_.begin(), used_.end(), 1));
}

void Pool::run(size_t count, const void* context, Call call) {
  if (count == 0) return;
  used_[0] = 1;
  if (count == 1) {
    call(context, 0, 0);
    return;
  }
  if (rehearsing_) return rehearse(count, context, call);
  context_ = context;
  call_ = call;
  count_ = count;
  unfinished_ = count;
  unclaimed_ = static_cast<std::ptrdiff_t>(count);
  if (sleepers_ > 0) {
    const std::lock_guard lock(mutex_);
    wake_.notify_all();
  }
  drain(0);
  // Waiting for items rather than threads: one that the system has parked holds nobody up.
  const auto done = [this] { return unfinished_ == 0; };
  if (!spinUntil(done)) {
    std::unique_lock lock(mutex_);
    callerAsleep_ = true;
    finished_.wait(lock, done);
    callerAsleep_ = false;
  }
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Pool::rehearse(size_t count, const void* context, Call call) {
  std::vector<double> busy(used_.size(), 0);
  double last = now();
  for (size_t item = 0; item < count; ++item) {
    const auto thread = std::min_element(busy.begin(), busy.end());
    call(context, item, static_cast<int>(thread - busy.begin()));
    const double start = std::exchange(last, now());
    *thread += last - start;
    rehearsal_.work += last - start;
  }
  rehearsal_.span += *std::max_element(busy.begin(), busy.end());
}

void Pool::drain(int thread) {
  for (std::ptrdiff_t left = unclaimed_--; left > 0; left = unclaimed_--) {
    if (used_[thread] == 0) used_[thread] = 1;
    try {
      call_(context_, count_ - static_cast<size_t>(left), thread);
    } catch (...) {
      const std::lock_guard lock(mutex_);
      failure_ = std::current_exception();
    }
    if (--unfinished_ == 0 && callerAsleep_) {
      const std::lock_guard lock(mutex_);
      finished_.notify_one();
    }
  }
}

void Pool::serve(int thread) {
  const auto wanted = [this] { return unclaimed_ > 0 || closing_; };
  while (!closing_) {
    if (!spinUntil(wanted)) {
      std::unique_lock lock(mutex_);
      ++sleepers_;
      wake_.wait(lock, wanted);
      --sleepers_;
    }
    drain(thread);
  }
}

}  // namespace espalier
