#include <gtest/gtest.h>

#include <set>

#include "support/subjects.hpp"
#include "themes/tree.hpp"

namespace espalier::testing {
namespace {

/// Topics of one size, in families of so many whose members are `alike`.
Profiles families(const std::vector<size_t>& counts, float alike = 0.5F) {
  std::vector<size_t> family;
  for (size_t f = 0; f < counts.size(); ++f) family.insert(family.end(), counts[f], f);
  Profiles profiles{Dense(family.size(), family.size()), std::vector<float>(family.size(), 10)};
  for (size_t a = 0; a < family.size(); ++a) {
    for (size_t b = 0; b < family.size(); ++b)
      profiles.gram[a][b] = a == b ? 1 : family[a] == family[b] ? alike : 0;
  }
  return profiles;
}

/// The topics of each node of the top level.
std::set<std::set<size_t>> topLevel(const Profiles& profiles) {
  Pool pool(1);
  const auto [merges, usual] = learnThemes(profiles, pool);
  std::vector<std::set<size_t>> nodes(profiles.sizes.size());
  for (size_t j = 0; j < nodes.size(); ++j) nodes[j] = {j};
  for (size_t i = 0; i + usual < profiles.sizes.size(); ++i) {
    std::set<size_t> both = std::exchange(nodes[merges[2 * i]], {});
    both.merge(nodes[merges[2 * i + 1]]);
    nodes.push_back(both);
  }
  std::erase(nodes, std::set<size_t>{});
  return {nodes.begin(), nodes.end()};
}

TEST(Themes, TheTopLevelIsTheFamiliesAndTheTopicsThatHaveNone) {
  const std::set<std::set<size_t>> wanted{{0, 1, 2},    {3, 4, 5}, {6, 7, 8}, {9, 10, 11},
                                          {12, 13, 14}, {15},      {16}};
  EXPECT_EQ(topLevel(families({3, 3, 3, 3, 3, 1, 1})), wanted);
  EXPECT_EQ(topLevel(families(std::vector<size_t>(14, 3))).size(), 14);
}

TEST(Themes, FewTopicsHaveNoneAndNoneIsTooLargeToName) {
  EXPECT_EQ(topLevel(families({2, 2, 2, 2, 2, 2, 2})).size(), 14);
  for (const std::set<size_t>& theme : topLevel(families({30, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5})))
    EXPECT_LE(theme.size(), 12);
}

TEST(Themes, FamiliesThatAreAlikeOnlyInTheSumStayApart) {
  // Two families of six, whose topics have a cosine of 0.11 and whose sums one of 0.3. With the
  // corpus's mean taken off, that is too little.
  std::vector<size_t> counts(60, 3);
  counts[0] = counts[1] = 6;
  Profiles profiles = families(counts, 0.3F);
  for (size_t a = 0; a < 6; ++a) {
    for (size_t b = 6; b < 12; ++b) profiles.gram[a][b] = profiles.gram[b][a] = 0.11F;
  }
  EXPECT_TRUE(topLevel(profiles).contains({0, 1, 2, 3, 4, 5}));
}

TEST(Themes, TopicsWithNoWordInCommonAreRelatedByTheirMeanings) {
  constexpr uint32_t kTopics = 4;
  Subjects planted(kTopics);
  Sparse holders(kTopics);
  Dense meanings(kTopics, 2);
  for (uint32_t j = 0; j < kTopics; ++j) {
    planted.add(1, {j}, 8, 0);
    holders.append({{Cell{j, 1}}});
    meanings[j][j % 2] = 1;
  }
  Pool pool(1);
  Work work(pool);
  const Profiles profiles = profilesOf(holders, planted.documents, meanings, work).take();
  EXPECT_GT(profiles.gram[0][2], 0);
  EXPECT_EQ(profiles.gram[0][1], 0);
  EXPECT_GT(Likeness(profiles)(0, 2), Likeness(profiles)(0, 1));
}

TEST(Themes, ATopicWithNoDocumentsGetsNoThemeOfItsOwn) {
  Profiles profiles = families({2, 2, 2, 2, 2, 2, 1});
  profiles.sizes[12] = profiles.gram[12][12] = 0;
  Pool pool(1);
  const std::vector<int32_t> merges = learnThemes(profiles, pool).merges;
  // Three joins of two entries each lead down to ten themes.
  EXPECT_LT(std::ranges::find(merges, 12) - merges.begin(), 6);
}

TEST(Themes, AJoinLinksTheMostAlikeTopicsOfItsSidesUnlessALinkStays) {
  Profiles profiles = families({2, 2});
  profiles.gram[1][3] = profiles.gram[3][1] = 0.2F;
  const auto links = [&](const std::vector<UnitPair>& staying) {
    const Tree tree = linkAlong({{0, 1, 2, 3, 4, 5}, 2}, Likeness(profiles), staying);
    std::set<UnitPair> found;
    for (size_t j = 1; j < 4; ++j)
      found.insert(std::minmax(tree.order[j], tree.order[tree.parent[j]]));
    return found;
  };
  EXPECT_EQ(links({}), (std::set<UnitPair>{{0, 1}, {2, 3}, {1, 3}}));
  EXPECT_EQ(links({{2, 0}}), (std::set<UnitPair>{{0, 1}, {2, 3}, {0, 2}}));
}

TEST(Themes, SubjectsThatGoTogetherJoinFirstAndAreLinkedAndASmallLonerJoinsLast) {
  // Thirteen subjects pass through the optimised level of ten, and seven do not.
  for (const uint32_t pairs : {3, 6}) {
    const uint32_t count = 2 * pairs + 1;
    Subjects planted(count);
    for (uint32_t a = 0; a < 2 * pairs; ++a) planted.add(25, {a}, 16).add(20, {a, a ^ 1}, 16);
    planted.add(12, {count - 1}, 16);
    const Learned learned(planted.documents, {}, {.epochs = 4, .topics = count});
    const std::vector<int32_t>& merges = learned.themes.merges;
    ASSERT_EQ(merges.size(), 2 * (count - 1));
    EXPECT_EQ(std::ranges::count(learned.model.parent, -1), 1);
    std::set<UnitPair> joined;
    std::set<UnitPair> wanted;
    for (size_t i = 0; i < pairs; ++i) {
      const UnitPair pair = std::minmax(merges[2 * i], merges[2 * i + 1]);
      EXPECT_EQ(learned.model.parent[pair.second], pair.first);
      joined.insert(pair);
      wanted.insert(std::minmax({learned.unitOf(2 * i), learned.unitOf(2 * i + 1)}));
    }
    EXPECT_EQ(joined, wanted);
    EXPECT_EQ(merges.back(), learned.unitOf(count - 1));
  }
}

}  // namespace
}  // namespace espalier::testing
