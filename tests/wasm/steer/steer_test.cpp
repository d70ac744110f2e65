#include <gtest/gtest.h>

#include "support/subjects.hpp"

namespace espalier::testing {
namespace {

constexpr size_t kEach = 40;

/// Five subjects of equal size, and a sixth whose words no document has.
Subjects five() {
  Subjects planted(6);
  for (uint32_t subject = 0; subject < 5; ++subject) planted.add(kEach, {subject}, 16);
  return planted;
}

const Learned& before() {
  static const Learned kLearned(five().documents);
  return kLearned;
}

Learned steered(const Learned& from, Change change, const Counts& documents = five().documents,
                Seeds seeds = {}) {
  Start start(withRemoved(from.model, from.removed));
  start.removed = from.removed.size();
  start.change = std::move(change);
  if (!start.change.renew) start.themes = from.themes;
  return Learned(documents, {std::move(start), std::move(seeds)});
}

double heldBy(const Learned& learned, uint32_t unit, uint32_t subject) {
  return partOf(learned.shares, unit, subject * kEach, (subject + 1) * kEach);
}

std::optional<float> weightOf(const Learned& learned, uint32_t subject, uint32_t word) {
  const uint32_t unit = learned.unitOf(subject);
  for (uint32_t at = learned.model.offsets[unit]; at < learned.model.offsets[unit + 1]; ++at) {
    if (learned.model.word[at] == word) return learned.model.weight[at];
  }
  return std::nullopt;
}

TEST(Steering, AMergedUnitHoldsBothSubjectsAndASplitPartsThemAgain) {
  const std::vector<uint32_t> pair{before().unitOf(0), before().unitOf(3)};
  const Learned merged = steered(before(), {.remove = {before().unitOf(4)}, .merge = {pair}});
  ASSERT_EQ(merged.model.units(), 3);
  const uint32_t both = merged.unitOf(0);
  EXPECT_TRUE(std::ranges::is_permutation(merged.planned[both].ancestors, pair));
  EXPECT_GT(std::min(heldBy(merged, both, 0), heldBy(merged, both, 3)), 0.9);
  EXPECT_EQ(merged.planned[merged.unitOf(1)].ancestors, std::vector{before().unitOf(1)});

  Subjects four(6);
  for (uint32_t subject = 0; subject < 4; ++subject) four.add(kEach, {subject}, 16);
  const Learned split = steered(merged, {.split = {both}}, four.documents);
  ASSERT_EQ(split.model.units(), 4);
  EXPECT_NE(split.unitOf(0), split.unitOf(3));
  for (uint32_t subject = 0; subject < 4; ++subject)
    EXPECT_GT(heldBy(split, split.unitOf(subject), subject), 0.9);
}

TEST(Steering, ARemovedUnitsDocumentsStayUnexplainedAndNoOtherWeightMoves) {
  const Learned later = steered(steered(before(), {.remove = {before().unitOf(2)}}), {});
  ASSERT_EQ(later.model.units(), 4);
  for (size_t d = 0; d < 5 * kEach; ++d) EXPECT_EQ(later.shares[d].empty(), d / kEach == 2) << d;
  for (const uint32_t subject : {0, 1, 3, 4}) {
    for (uint32_t word = 0; word < later.model.words(); ++word)
      EXPECT_EQ(weightOf(later, subject, word), weightOf(before(), subject, word));
  }
}

TEST(Steering, SeedsThatAskForARemovedUnitBringItBack) {
  const Learned removed = steered(before(), {.remove = {before().unitOf(2)}});
  const Learned seeded = steered(removed, {}, five().documents, {{{24, 25}}});
  EXPECT_TRUE(seeded.removed.empty());
  EXPECT_GT(heldBy(seeded, seeded.unitOf(2), 2), 0.9);
}

TEST(Steering, AddedAndTakenOutWordsStaySoThroughLaterLearning) {
  const uint32_t unit = before().unitOf(0);
  ASSERT_GT(weightOf(before(), 0, 1), 0);
  ASSERT_LT(weightOf(before(), 0, 30).value_or(0), 1);
  const Learned later =
      steered(steered(before(), {.add = {{unit, 30}}, .takeOut = {{unit, 1}}}), {});
  EXPECT_GE(weightOf(later, 0, 30), kLeastByUser);
  EXPECT_EQ(weightOf(later, 0, 1), std::nullopt);
}

TEST(Steering, NewDocumentsBringANewUnitAndTheOthersStay) {
  const Learned grown = steered(before(), {.renew = true}, five().add(kEach, {5}, 16).documents);
  ASSERT_EQ(grown.model.units(), 6);
  EXPECT_TRUE(grown.planned[grown.unitOf(5)].ancestors.empty());
  for (uint32_t subject = 0; subject < 5; ++subject)
    EXPECT_EQ(grown.planned[grown.unitOf(subject)].ancestors,
              std::vector{before().unitOf(subject)});
}

TEST(Steering, SeedsGatherTheirUnitsAndARareCategoryGetsANewOne) {
  const Counts documents = five().add(6, {5}, 16).documents;
  const Learned seeded = steered(before(), {}, documents, {{{12, 13}, {60, 61, 62}, {}}});
  ASSERT_EQ(seeded.model.units(), 6);
  for (uint32_t subject = 0; subject < 6; ++subject)
    EXPECT_EQ(seeded.planned[seeded.unitOf(subject)].category, subject == 1   ? 0
                                                               : subject == 5 ? 1
                                                                              : -1);
  EXPECT_GT(partOf(seeded.shares, seeded.unitOf(5), 5 * kEach, 5 * kEach + 6), 0.8);
}

TEST(Steering, ACoveringCodebookTakesEveryUnit) {
  const Learned seeded(five().documents, {.seeds = {{{0, 12, 24}, {36, 48}}, true}});
  for (uint32_t subject = 0; subject < 5; ++subject) {
    EXPECT_EQ(seeded.planned[seeded.unitOf(subject)].category, subject / 3);
    EXPECT_GT(heldBy(seeded, seeded.unitOf(subject), subject), 0.9);
  }
}

TEST(Steering, ARareCategoryInACoveringCodebookGetsOnlyItsOwnDocuments) {
  const Counts documents = five().add(6, {5}, 16).documents;
  const Learned seeded =
      steered(before(), {}, documents, {{{0, 12}, {24, 36}, {60, 61, 62}}, true});
  EXPECT_EQ(std::ranges::count(seeded.planned, 2, &steer::PlannedUnit::category), 1);
  EXPECT_EQ(seeded.planned[seeded.unitOf(5)].category, 2);
  EXPECT_LT(partOf(seeded.shares, seeded.unitOf(5), 0, documents.documents()), 0.06);
}

TEST(Steering, TheHalvesOfOneSubjectRaiseDifferentWords) {
  const uint32_t whole = before().unitOf(0);
  const Learned split = steered(before(), {.split = {whole}});
  std::vector<int> raised(Subjects::kOwn, 0);
  for (size_t j = 0; j < split.model.units(); ++j) {
    for (uint32_t at = split.model.offsets[j]; at < split.model.offsets[j + 1]; ++at) {
      if (split.planned[j].reshaped && split.model.word[at] < Subjects::kOwn)
        ++raised[split.model.word[at]];
    }
  }
  // Nearly all the documents have the first word, so both halves do.
  std::vector<int> wanted(Subjects::kOwn, 1);
  wanted[0] = 2;
  EXPECT_EQ(raised, wanted);
}

TEST(Steering, TheWordsThatAllOfAUnitsDocumentsHaveGoToBothHalves) {
  // Three quarters of each of the first documents are subject 0, and the rest is 4 or 5.
  Subjects planted(6);
  planted.add(kEach, {0, 0, 0, 4}, 32).add(kEach / 2, {0, 0, 0, 5}, 32);
  for (uint32_t subject = 1; subject < 4; ++subject) planted.add(kEach, {subject}, 32);
  const Learned whole(planted.documents, {}, {.epochs = 6, .topics = 4});
  const Learned split = steered(whole, {.split = {whole.unitOf(0)}}, planted.documents);
  EXPECT_GT(partOf(split.shares, split.unitOf(4), 0, kEach), 0.5);
  EXPECT_GT(partOf(split.shares, split.unitOf(5), kEach, kEach + kEach / 2), 0.5);
  EXPECT_NE(split.unitOf(4), split.unitOf(5));
}

TEST(Steering, RefusesToRemoveEveryUnitOrToTouchOneTwice) {
  EXPECT_THROW(steered(before(), {.remove = {0, 1, 2, 3, 4}}), std::invalid_argument);
  EXPECT_THROW(steered(before(), {.merge = {{0, 1}}, .split = {1}}), std::invalid_argument);
}

}  // namespace
}  // namespace espalier::testing
