#include <gtest/gtest.h>

#include <set>

#include "hlta/evidence.hpp"
#include "hlta/expansion.hpp"
#include "support/models.hpp"

namespace espalier::testing {
namespace {

Structure learn(const Counts& counts, StructureOptions options = {}, int threads = 2) {
  Pool pool(threads);
  Work work(pool);
  return learnStructure(counts, options, work).take();
}

TEST(Structure, RecoversAPlantedLatentTree) {
  constexpr uint32_t kTopics = 5;
  const Structure found = learn(plantedDocuments(kTopics, 4000, 1), {.share = 0.3});
  const auto unitOf = [&](uint32_t word) { return found.levels[1][found.levels[0][word]]; };
  for (uint32_t a = 0; a < 12 * kTopics; ++a) {
    for (uint32_t b = 0; b < a; ++b) {
      ASSERT_EQ(found.levels[0][a] == found.levels[0][b], a / 4 == b / 4) << a << " and " << b;
      ASSERT_EQ(unitOf(a) == unitOf(b), a / 12 == b / 12) << a << " and " << b;
    }
  }
  for (uint32_t topic = 1; topic < kTopics; ++topic) {
    const auto [first, second] = std::minmax({unitOf(12 * topic), unitOf(12 * (topic - 1))});
    EXPECT_EQ(found.parent[second], first);
  }
  for (size_t unit = 0; unit < kTopics; ++unit) {
    EXPECT_EQ(found.mask[unit].size(), 18U);
    EXPECT_NEAR(found.prevalence[unit], 0.31, 0.06);
    for (const Connection& c : found.mask[unit]) {
      EXPECT_EQ(c.skeleton, unitOf(c.word) == unit);
      EXPECT_TRUE(!c.skeleton || c.lift > 1);
    }
  }
}

TEST(Structure, StrandsNoWordAndLeavesOutConstantOnes) {
  for (uint32_t words = 3; words < 24; ++words) {
    Random random(words);
    Counts counts(words);
    for (int d = 0; d < 40; ++d) {
      std::vector<uint32_t> row(words, 1);
      for (uint32_t k = 1; k < words; ++k) row[k] = random.below(2);
      addDense(counts, row);
    }
    const Structure found = learn(counts, {.levels = 3, .islandSize = 4});
    const std::multiset<int32_t> islands(found.levels[0].begin() + 1, found.levels[0].end());
    EXPECT_EQ(found.levels[0][0], -1);
    EXPECT_EQ(islands.count(-1), 0U);
    for (const int32_t island : islands) EXPECT_GE(islands.count(island), 2U);
    EXPECT_TRUE(std::isfinite(found.logLikelihood.value_or(NAN)));
  }
}

TEST(Structure, IslandsGrownAheadAreThoseGrownInTurn) {
  // Words share a few causes, so that islands contend for them; 300 outrun the lists of partners.
  for (const uint32_t words : {11, 26, 47, 300}) {
    Random random(words);
    Counts counts(words);
    for (int d = 0; d < 150; ++d) {
      const uint64_t causes = random.bits();
      std::vector<uint32_t> row;
      row.reserve(words);
      for (uint32_t k = 0; k < words; ++k) {
        row.push_back(
            random.uniform() < (isOn(causes, k % 5) && isOn(causes, 5 + k % 7) ? 0.8 : 0.1) ? 1
                                                                                            : 0);
      }
      addDense(counts, row);
    }
    const StructureOptions options{.islandSize = 6};
    EXPECT_EQ(learn(counts, options, 5).levels, learn(counts, options, 1).levels) << words;
  }
}

TEST(Structure, RefusesWordsThatNeverVary) {
  Counts counts(3);
  addDense(counts, {1, 2, 3});
  addDense(counts, {3, 2, 1});
  EXPECT_THROW(learn(counts), std::invalid_argument);
}

/// Five units in a branching tree and one latent below, over seven words, with random tables.
struct Small {
  Small() {
    Random random(3);
    const auto table = [&] {
      return hlta::Table{0.1 + 0.8 * random.uniform(), 0.1 + 0.8 * random.uniform()};
    };
    tree = {5, {-1, 0, 1, 0, 3, 2}, {{0.4, 0.4}}, {0, 1, 5, 5, 3, 4, 2}, {}};
    for (int j = 1; j < 6; ++j) tree.tables.push_back(table());
    for (size_t word = 0; word < 7; ++word) {
      tree.wordTables.push_back(table());
      for (size_t d = 0; d < columns.documents(); ++d) columns.set(word, d, random.below(2));
    }
  }

  [[nodiscard]] bool has(size_t word, size_t d) const { return isOn(columns[word][0], d); }

  [[nodiscard]] std::vector<double> logs(size_t d) const {
    std::vector<double> result(64, 0);
    for (size_t s = 0; s < 64; ++s) {
      for (size_t j = 0; j < 6; ++j)
        result[s] += std::log(
            hlta::chance(tree.tables[j][j > 0 && isOn(s, tree.parent[j]) ? 1 : 0], isOn(s, j)));
      for (size_t v = 0; v < 7; ++v)
        result[s] += std::log(
            hlta::chance(tree.wordTables[v][isOn(s, tree.wordParent[v]) ? 1 : 0], has(v, d)));
    }
    return result;
  }

  [[nodiscard]] double likelihood() const {
    double sum = 0;
    for (size_t d = 0; d < columns.documents(); ++d) sum += logTotal(logs(d));
    return sum / static_cast<double>(columns.documents());
  }

  hlta::LatentTree tree;
  Columns columns{7, 21};
};

TEST(Expansion, ConditionalMutualInformationMatchesBruteForce) {
  const Small small;
  Pool pool(2);
  Work work(pool);
  const hlta::Dependence found =
      hlta::measureDependence(small.tree, {small.columns, pool}, work).take();
  EXPECT_EQ(found.owner, (std::vector<int32_t>{0, 1, 2, 2, 3, 4, 2}));
  for (size_t word = 0; word < 7; ++word) {
    for (size_t unit = 0; unit < 5; ++unit) {
      if (unit == found.owner[word]) continue;
      // By the owner's state, the unit's, and the word's presence.
      double p[2][2][2] = {};
      for (size_t d = 0; d < 21; ++d) {
        const std::vector<double> logs = small.logs(d);
        const double total = logTotal(logs);
        for (size_t s = 0; s < 64; ++s)
          p[isOn(s, found.owner[word])][isOn(s, unit)][small.has(word, d)] +=
              std::exp(logs[s] - total) / 21;
      }
      double expected = 0;
      for (const auto& given : p) {
        const double all = given[0][0] + given[0][1] + given[1][0] + given[1][1];
        for (int z = 0; z < 2; ++z) {
          for (int v = 0; v < 2; ++v)
            expected +=
                given[z][v] * std::log(given[z][v] * all /
                                       ((given[z][0] + given[z][1]) * (given[0][v] + given[1][v])));
        }
      }
      EXPECT_NEAR(found.information[word * 5 + unit], expected, 2e-6);
    }
  }
}

TEST(LatentTree, KeepsItsLikelihoodWhereHundredsOfChildrenContradictEachOther) {
  // A root with 400 latents of one word each, half of them present; the likelihood is near e^-1200.
  constexpr size_t kChildren = 400;
  const hlta::Table sure = {0.001, 0.999};
  hlta::LatentTree tree{1, {-1}, {{0.5, 0.5}}, {}, {}};
  Columns columns(kChildren, 1);
  for (size_t word = 0; word < kChildren; ++word) {
    tree.parent.push_back(0);
    tree.tables.push_back(sure);
    tree.wordParent.push_back(static_cast<int32_t>(word + 1));
    tree.wordTables.push_back(sure);
    columns.set(word, 0, word / 4 % 2);
  }
  Pool pool(1);
  const hlta::Presence words(columns, pool);
  const hlta::Evidence evidence(tree, words, pool);
  hlta::Beliefs beliefs(tree.parent.size());
  const double flipped = 2 * 0.001 * 0.999;
  EXPECT_NEAR(evidence.absorb(0, beliefs)[0] + evidence.constant(),
              200 * std::log(flipped * (1 - flipped)), 0.01);
  EXPECT_NEAR(beliefs.on[0][0], 0.5, 0.001);
}

TEST(LatentTree, EmRaisesTheLikelihoodAndReportsItRightly) {
  Small small;
  const double before = small.likelihood();
  Pool pool(2);
  Work work(pool);
  const double reported = hlta::refine(small.tree, {small.columns, pool}, work).take();
  EXPECT_NEAR(reported, small.likelihood(), 1e-4);
  EXPECT_GT(reported, before);
}

}  // namespace
}  // namespace espalier::testing
