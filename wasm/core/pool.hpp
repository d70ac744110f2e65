#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace espalier {

/// The one parallel loop. The caller takes part, so a pool of one thread starts none.
///
/// Each thread starts on its own run of the items, so that it meets the same data in loop after
/// loop, and then helps the others. For results that do not depend on the thread count, an
/// item writes only its own output, and sums are taken over items afterwards, in order.
class Pool {
 public:
  explicit Pool(int threads);
  ~Pool();
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  [[nodiscard]] int size() const { return static_cast<int>(shares_.size()); }

  /// How many threads have run at least one item.
  [[nodiscard]] int threadsUsed() const;

  /// Calls body(item, thread) for each item below count; thread indexes scratch space. Not
  /// nestable.
  template <class Body>
  void each(size_t count, const Body& body) {
    run(count, &body, [](const void* context, size_t item, int thread) {
      (*static_cast<const Body*>(context))(item, thread);
    });
  }

  /// Calls body(begin, end, thread) for consecutive ranges of `grain` items.
  template <class Body>
  void ranges(size_t count, size_t grain, const Body& body) {
    each((count + grain - 1) / grain, [&](size_t range, int thread) {
      body(range * grain, std::min(count, (range + 1) * grain), thread);
    });
  }

 private:
  using Call = void (*)(const void*, size_t, int);

  /// One thread's run of the items: those `left` before `end`.
  struct alignas(64) Share {
    std::atomic<std::ptrdiff_t> left = 0;
    size_t end = 0;
    bool used = false;
  };

  void run(size_t count, const void* context, Call call);
  void drain(int thread);
  void serve(int thread);

  std::vector<std::thread> workers_;
  std::vector<Share> shares_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::condition_variable finished_;
  std::exception_ptr failure_;
  const void* context_ = nullptr;
  Call call_ = nullptr;
  int spins_;
  alignas(64) std::atomic<uint32_t> loops_ = 0;
  alignas(64) std::atomic<size_t> unfinished_ = 0;
  alignas(64) std::atomic<int> sleepers_ = 0;
  std::atomic<bool> callerAsleep_ = false;
  std::atomic<bool> closing_ = false;
};

}  // namespace espalier
