#include "core/work.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <memory>
#include <stdexcept>
#include <vector>

namespace espalier {
namespace {

Task<int> countTo(int limit, Work& work) {
  int total = 0;
  for (int i = 0; i < limit; ++i) {
    co_await work.pause();
    if (limit == 13) throw std::runtime_error("unlucky");
    ++total;
  }
  co_return total;
}

Task<int> countTwice(int limit, std::shared_ptr<int> held, Work& work) {
  const int first = co_await countTo(limit, work);
  const int second = co_await countTo(limit, work);
  co_return first + second + *held;
}

TEST(Work, RunsStraightThroughUnlessHeld) {
  Pool pool(1);
  Work work(pool);
  EXPECT_EQ(countTwice(3, std::make_shared<int>(1), work).take(), 7);
}

TEST(Work, NestedTasksAdvanceOnePauseAStep) {
  Pool pool(1);
  Work work(pool);
  work.hold();
  auto task = countTwice(3, std::make_shared<int>(0), work);
  int steps = 0;
  for (; !task.done(); ++steps) work.step(-1);
  EXPECT_EQ(steps, 6);
  EXPECT_EQ(task.take(), 6);
}

Task<> endStage(Work& work) {
  co_await work.yield();
  co_return Done{};
}

TEST(Work, YieldingReturnsOnlyToAHostThatSteps) {
  Pool pool(1);
  Work work(pool);
  EXPECT_TRUE(endStage(work).done());
  work.step(1000);
  const Task<> task = endStage(work);
  EXPECT_FALSE(task.done());
  work.step(1000);
  EXPECT_TRUE(task.done());
}

TEST(Work, FailuresReachTheHost) {
  Pool pool(1);
  Work work(pool);
  work.hold();
  auto task = countTwice(13, std::make_shared<int>(0), work);
  work.step(1);
  EXPECT_THROW(task.take(), std::runtime_error);
}

TEST(Work, DestroyingAPausedTaskFreesItsState) {
  Pool pool(1);
  Work work(pool);
  work.hold();
  const auto held = std::make_shared<int>(0);
  {
    auto task = countTwice(3, held, work);
    EXPECT_EQ(held.use_count(), 2);
  }
  EXPECT_EQ(held.use_count(), 1);
}

TEST(Pool, RunsEveryItemOnceInEveryLoop) {
  Pool pool(4);
  std::vector<int> visits(37, 0);
  for (int loop = 0; loop < 500; ++loop) {
    pool.each(visits.size(), [&](size_t item, int) { ++visits[item]; });
  }
  EXPECT_EQ(visits, std::vector<int>(37, 500));
}

TEST(Pool, WakesThreadsThatHaveGoneToSleep) {
  Pool pool(4);
  std::vector<int> visits(8, 0);
  for (int loop = 0; loop < 5; ++loop) {
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    pool.each(visits.size(), [&](size_t item, int thread) {
      // The caller then sleeps too, waiting for this item.
      if (thread > 0) std::this_thread::sleep_for(std::chrono::milliseconds(10));
      ++visits[item];
    });
  }
  EXPECT_EQ(visits, std::vector<int>(8, 5));
}

TEST(Pool, PassesAFailureToTheCallerAndCarriesOn) {
  Pool pool(3);
  const auto failing = [](size_t item, int) {
    if (item == 5) throw std::runtime_error("item");
  };
  EXPECT_THROW(pool.each(9, failing), std::runtime_error);
  EXPECT_NO_THROW(pool.each(5, failing));
}

}  // namespace
}  // namespace espalier
