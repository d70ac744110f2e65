#include "core/pool.hpp"

#include <utility>

namespace espalier {
namespace {

/// About a millisecond. Threads often wait for one another nearly that long, and waking one can
/// take longer still, above all in a virtual machine.
constexpr int kSpins = 1'500'000;
/// With more threads than cores, one that spins keeps another from its work.
constexpr int kCrowdedSpins = 20'000;

template <class Ready>
bool spinUntil(int spins, const Ready& ready) {
  for (int spin = 0; spin < spins; ++spin) {
    if (ready()) return true;
  }
  return false;
}

}  // namespace

Pool::Pool(int threads)
    : shares_(static_cast<size_t>(std::max(threads, 1))),
      spins_(threads > std::thread::hardware_concurrency() ? kCrowdedSpins : kSpins) {
  for (int thread = 1; thread < threads; ++thread) {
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
  return static_cast<int>(
      std::count_if(shares_.begin(), shares_.end(), [](const Share& share) { return share.used; }));
}

void Pool::run(size_t count, const void* context, Call call) {
  if (count == 0) return;
  shares_[0].used = true;
  if (count == 1) {
    call(context, 0, 0);
    return;
  }
  context_ = context;
  call_ = call;
  unfinished_ = count;
  size_t end = 0;
  for (size_t thread = 0; thread < shares_.size(); ++thread) {
    const size_t size = (count + shares_.size() - 1 - thread) / shares_.size();
    shares_[thread].end = end += size;
    shares_[thread].left = static_cast<std::ptrdiff_t>(size);
  }
  ++loops_;
  if (sleepers_ > 0) {
    const std::lock_guard lock(mutex_);
    wake_.notify_all();
  }
  drain(0);
  // Waiting for items rather than threads: one that the system has parked holds nobody up.
  const auto done = [this] { return unfinished_ == 0; };
  if (!spinUntil(spins_, done)) {
    std::unique_lock lock(mutex_);
    callerAsleep_ = true;
    finished_.wait(lock, done);
    callerAsleep_ = false;
  }
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Pool::drain(int thread) {
  size_t done = 0;
  for (size_t turn = 0; turn < shares_.size(); ++turn) {
    Share& share = shares_[(thread + turn) % shares_.size()];
    if (share.left <= 0) continue;
    for (std::ptrdiff_t left = share.left--; left > 0; left = share.left--) {
      ++done;
      try {
        call_(context_, share.end - static_cast<size_t>(left), thread);
      } catch (...) {
        const std::lock_guard lock(mutex_);
        failure_ = std::current_exception();
      }
    }
  }
  if (done == 0) return;
  shares_[thread].used = true;
  if (unfinished_.fetch_sub(done) == done && callerAsleep_) {
    const std::lock_guard lock(mutex_);
    finished_.notify_one();
  }
}

void Pool::serve(int thread) {
  uint32_t seen = 0;
  const auto wanted = [&] { return loops_ != seen || closing_; };
  while (!closing_) {
    if (!spinUntil(spins_, wanted)) {
      std::unique_lock lock(mutex_);
      ++sleepers_;
      wake_.wait(lock, wanted);
      --sleepers_;
    }
    seen = loops_;
    drain(thread);
  }
}

}  // namespace espalier
