#include <gtest/gtest.h>

#include <set>

#include "factors/associate.hpp"
#include "factors/groups.hpp"
#include "factors/neighbours.hpp"
#include "support/subjects.hpp"

namespace espalier::testing {
namespace {

using namespace factors;

/// Points of length 1 around so many centres, which they take in turn.
Dense clouds(size_t points, size_t centres) {
  Random random(1);
  Dense middles(centres, 32);
  for (size_t j = 0; j < centres; ++j) {
    for (float& value : middles[j]) value = static_cast<float>(random.normal());
  }
  Dense rows(points, 32);
  for (size_t d = 0; d < points; ++d) {
    for (float& value : rows[d]) value = 0.5F * static_cast<float>(random.normal());
    addScaled(rows.lanes(d), 1, middles.lanes(d % centres));
    normalise(rows.lanes(d));
  }
  return rows;
}

/// The share of the true ten nearest that are found, for the first hundred points.
double recall(size_t count) {
  const Dense points = clouds(count, 40);
  Pool pool(2);
  Work work(pool);
  const Sparse found = findNeighbours(points, 10, work).take();
  double hits = 0;
  for (uint32_t d = 0; d < 100; ++d) {
    std::vector<uint32_t> others = firstNumbers(count);
    std::erase(others, d);
    std::ranges::partial_sort(others, others.begin() + 10, std::greater{},
                              [&](uint32_t e) { return dot(points.lanes(d), points.lanes(e)); });
    for (const Cell cell : found[d])
      hits += static_cast<double>(std::count(others.begin(), others.begin() + 10, cell.column));
  }
  return hits / 1000;
}

TEST(Neighbours, AreTheNearestAmongFewAndMostOfThemAmongMany) {
  EXPECT_GT(recall(600), 0.99);
  EXPECT_GT(recall(6000), 0.9);
}

TEST(Groups, FollowTheNumberOfCloudsOnAnyNumberOfThreads) {
  for (const size_t centres : {5, 40}) {
    std::vector<uint32_t> mains[2];
    for (const int threads : {1, 3}) {
      Pool pool(threads);
      Work work(pool);
      const Sparse parts = groupDocuments(clouds(3200, centres), 0, {}, work).take();
      ASSERT_EQ(parts.columns(), centres);
      for (size_t d = 0; d < parts.rows(); ++d)
        mains[threads / 2].push_back(std::ranges::max(parts[d], {}, &Cell::value).column);
    }
    EXPECT_EQ(mains[0], mains[1]);
    EXPECT_EQ(std::set(mains[0].begin(), mains[0].end()).size(), centres);
    for (size_t d = centres; d < mains[0].size(); ++d)
      ASSERT_EQ(mains[0][d], mains[0][d % centres]);
  }
}

TEST(Groups, TakeInTheDocumentsThatASampleLeftOut) {
  Pool pool(2);
  Work work(pool);
  const Sparse parts = groupDocuments(clouds(21'001, 5), 0, {.topics = 5}, work).take();
  std::set<uint32_t> groups;
  for (size_t d = 0; d < 21'001; ++d) {
    ASSERT_EQ(parts[d][0].column, parts[d % 5][0].column);
    groups.insert(parts[d][0].column);
  }
  EXPECT_EQ(groups.size(), 5);
}

TEST(Associate, TheVectorDecidesForARareWordAndTheCountsForACommonOne) {
  // Words 0 and 1 mark the groups. Words 2 and 3 occur in the first and mean what the second does.
  Counts documents(4);
  Sparse parts(2);
  for (uint32_t d = 0; d < 80; ++d) {
    const uint32_t second = d % 2;
    addDense(documents, {9 * (1 - second), 9 * second, d == 0 ? 1U : 0, 1 - second});
    parts.append({{Cell{second, 1}}});
  }
  Dense words(4, 2);
  words[0][0] = words[1][1] = words[2][1] = words[3][1] = 1;
  Pool pool(1);
  std::vector<size_t> owners(4);
  const auto mask = associate(documents, parts, words, pool);
  for (size_t j = 0; j < mask.size(); ++j) {
    for (const Connection& c : mask[j]) {
      if (c.skeleton) owners[c.word] = j;
    }
  }
  EXPECT_EQ(owners, (std::vector<size_t>{0, 1, 1, 0}));
}

}  // namespace
}  // namespace espalier::testing
