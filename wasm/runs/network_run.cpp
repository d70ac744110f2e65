#include "runs/network_run.hpp"

#include <deque>

namespace espalier {
namespace {

/// How often in a run the chains wait for one another, so that a checkpoint can be taken.
constexpr size_t kMeetings = 200;
/// A chain's turn on a thread. Longer turns waste less, and answer the host later.
constexpr double kTurnSeconds = 0.01;

/// A chain's way to the next meeting. It has a time budget of its own, so any thread can resume it.
struct Leg {
  Leg(cibp::Chain& chain, const cibp::Plan& plan, size_t until) : task(start(chain, plan, until)) {}

  Task<> start(cibp::Chain& chain, const cibp::Plan& plan, size_t until) {
    work.hold();
    co_await work.pause();
    co_return co_await chain.advance(plan, until, work);
  }

  Pool pool{1};
  Work work{pool};
  Task<> task;
};

}  // namespace

NetworkRun::NetworkRun(cibp::Plan plan, std::span<const cibp::Start> starts)
    : plan_(std::move(plan)) {
  for (const cibp::Start start : starts)
    chains_.emplace_back(static_cast<uint32_t>(chains_.size()), start);
}

Task<> NetworkRun::run(Work& work, std::function<void()> between) {
  for (size_t done = chains_[0].done(); done < plan_.sweeps;) {
    if (done > 0) between();
    done = std::min(done + plan_.sweeps / kMeetings + 1, plan_.sweeps);
    std::deque<Leg> legs;
    std::vector<Leg*> going;
    going.reserve(chains_.size());
    for (cibp::Chain& chain : chains_) going.push_back(&legs.emplace_back(chain, plan_, done));
    while (!going.empty()) {
      work.pool().each(going.size(), [&](size_t c, int) { going[c]->work.step(kTurnSeconds); });
      std::erase_if(going, [](const Leg* leg) { return leg->task.done(); });
      co_await work.pause();
    }
    for (Leg& leg : legs) leg.task.take();
    work.report(static_cast<double>(done) / static_cast<double>(plan_.sweeps));
  }
  co_return Done{};
}

}  // namespace espalier
