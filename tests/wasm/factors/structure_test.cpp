#include "factors/structure.hpp"

#include <gtest/gtest.h>

#include <set>

#include "factors/connect.hpp"
#include "factors/factorise.hpp"
#include "support/subjects.hpp"

namespace espalier::testing {
namespace {

using namespace factors;

Structure learn(const Counts& documents, FactorOptions options = {}, int threads = 2) {
  Pool pool(threads);
  Work work(pool);
  return learnFactors(documents, options, work).take();
}

/// One unit for each subject, which owns the subject's commonest words.
void expectOneEach(const Structure& found, uint32_t subjects) {
  ASSERT_EQ(found.parent.size(), subjects);
  std::set<int32_t> owners;
  for (uint32_t first = 0; first < subjects * Subjects::kOwn; first += Subjects::kOwn) {
    owners.insert(found.levels[0][first]);
    for (uint32_t word = first; word < first + 6; ++word)
      EXPECT_EQ(found.levels[0][word], found.levels[0][first]) << word;
  }
  EXPECT_EQ(owners.size() - owners.count(-1), subjects);
  EXPECT_FALSE(found.featureless);
}

/// Three subjects, whose texts dwell on each of the last `count` words one time in five.
Counts withBursts(uint64_t seed, uint32_t count, uint32_t repeats) {
  Subjects planted(3, seed);
  for (uint32_t subject = 0; subject < 3; ++subject) planted.add(80, {subject}, 40);
  Random random(seed);
  Counts documents(planted.documents.words() + count);
  for (size_t d = 0; d < planted.documents.documents(); ++d) {
    std::vector<uint32_t> row(documents.words(), 0);
    for (const auto [word, count] : planted.documents[d]) row[word] = count;
    for (size_t word = planted.documents.words(); word < row.size(); ++word)
      row[word] = random.uniform() < 0.2 ? repeats : 0;
    addDense(documents, row);
  }
  return documents;
}

TEST(Bursts, TheWordsThatTextsDwellOnGetAUnitEach) {
  const Counts documents = withBursts(1, 4, 30);
  const Structure found = learn(documents, {.count = {.topics = 3}, .bursts = 4});
  ASSERT_EQ(found.parent.size(), 7);
  for (uint32_t word = documents.words() - 4; word < documents.words(); ++word) {
    const int32_t unit = found.levels[0][word];
    EXPECT_EQ(std::ranges::count(found.levels[0], unit), 1);
    EXPECT_NEAR(found.prevalence.at(unit), 0.2, 0.07);
  }
}

TEST(Bursts, BestTakesThemOnlyWhereTheyPredictBetter) {
  const auto units = [](uint32_t repeats) {
    Pool pool(2);
    Work work(pool);
    const Counts documents = withBursts(1, 50, repeats);
    const Counts validation = withBursts(2, 50, repeats).select(firstNumbers(160));
    Fit run(documents, validation, {.preset = Preset::kBest, .epochs = 4});
    run.run(work).take();
    return run.current()->best().units();
  };
  EXPECT_GT(units(4), 50);
  EXPECT_LE(units(0), 4);
}

TEST(Spectrum, SolvesTheEigenproblemOfTheCooccurrenceWithoutItsDiagonal) {
  Subjects planted(3);
  planted.add(60, {0}, 10).add(40, {1}, 20).add(20, {2}, 15);
  Pool pool(2);
  Work work(pool);
  const Weighted weighted = weigh(planted.documents, work).take();
  // With as many rows as words it is exact. With fewer, the leading values are nearly so.
  const auto spectrumOf = [&](size_t count) {
    Subspace space(weighted);
    space.widen(count, work).take();
    return space.leading(count, pool);
  };
  const Spectrum found = spectrumOf(planted.documents.words());
  const Spectrum quick = spectrumOf(16);
  for (size_t i = 0; i < 3; ++i) {
    EXPECT_NEAR(quick.values[i] / found.values[i], 1, 0.01);
    std::vector<double> image(planted.documents.words(), 0);
    for (size_t d = 0; d < weighted.rows.rows(); ++d) {
      for (const Cell a : weighted.rows[d]) {
        for (const Cell b : weighted.rows[d]) {
          if (a.column != b.column)
            image[a.column] += a.value * b.value * found.vectors[i][b.column];
        }
      }
    }
    EXPECT_NEAR(dot(found.vectors.lanes(i), found.vectors.lanes(i)), 1, 1e-3);
    EXPECT_GT(found.values[i], found.values[i + 1]);
    for (size_t k = 0; k < image.size(); ++k)
      EXPECT_NEAR(image[k] / found.values[i], found.vectors[i][k], 2e-3);
  }
}

TEST(Spectrum, WideningInStepsFindsWhatOneStepDoes) {
  Subjects planted(24);
  for (uint32_t subject = 0; subject < 24; ++subject) planted.add(20, {subject}, 20);
  Pool pool(2);
  Work work(pool);
  const Weighted weighted = weigh(planted.documents, work).take();
  Subspace direct(weighted);
  direct.widen(48, work).take();
  Subspace stepped(weighted);
  for (const size_t count : {5, 16, 48}) stepped.widen(count, work).take();
  ASSERT_EQ(stepped.values().size(), 48);
  for (size_t i = 0; i < 24; ++i) EXPECT_NEAR(stepped.values()[i] / direct.values()[i], 1, 0.01);
}

TEST(Factors, EverySubjectGetsOneUnitWhateverTheLengthOfItsTexts) {
  Subjects planted(6);
  const uint32_t lengths[] = {6, 12, 24, 48, 72, 96};
  for (uint32_t subject = 0; subject < 6; ++subject) planted.add(80, {subject}, lengths[subject]);
  expectOneEach(learn(planted.documents), 6);
}

TEST(Factors, TwoSubjectsThatExcludeEachOtherGetTwoUnits) {
  const Structure found = learn(Subjects(2).add(150, {0}, 30).add(150, {1}, 30).documents);
  expectOneEach(found, 2);
}

TEST(Factors, ClearSubjectsAreAllFoundThoughTheyPassTheRation) {
  Subjects planted(30);
  for (uint32_t subject = 0; subject < 30; ++subject) planted.add(25, {subject}, 10);
  expectOneEach(learn(planted.documents), 30);
}

TEST(Factors, IndependentWordsHaveNoStructure) {
  for (const uint64_t seed : {1, 2, 3}) {
    Subjects noise(1, seed);
    for (const uint32_t length : {4, 15, 60, 400}) noise.add(40 * seed, {0}, length, 0.5);
    const Structure found = learn(noise.documents);
    EXPECT_EQ(found.parent.size(), 1);
    EXPECT_TRUE(found.featureless);
  }
}

TEST(Factors, TwinsBecomeOne) {
  Subjects planted(2);
  planted.add(60, {0}, 20).add(60, {1}, 20);
  Pool pool(1);
  Work work(pool);
  Dense start(3, planted.documents.words());
  for (size_t k = 0; k < Subjects::kOwn; ++k) start[0][k] = start[1][k] = start[2][12 + k] = 0.29F;
  const Weighted weighted = weigh(planted.documents, work).take();
  EXPECT_EQ(factorise(weighted, start, work).take().words.rows(), 2);
}

TEST(Factors, TheOptionsSetTheUnitsAndTheMaskAndThreadsChangeNothing) {
  const Counts documents = plantedDocuments(4, 300, 1);
  const FactorOptions options{{.topics = 7}, 0.5};
  const Structure one = learn(documents, options, 1);
  const Structure three = learn(documents, options, 3);
  ASSERT_EQ(one.mask.size(), 7);
  for (const std::vector<Connection>& mask : one.mask) EXPECT_EQ(mask.size(), 24);
  EXPECT_EQ(one.levels, three.levels);
  EXPECT_EQ(one.prevalence, three.prevalence);
}

TEST(Factors, AUnitWithNoEvidenceGetsMoreWordsInLongerDocumentsUpToAQuarter) {
  for (const auto& [length, expected] : {std::pair{20, 40}, {200, 150}, {600, 250}}) {
    std::vector<uint32_t> row(1000, 0);
    std::fill_n(row.begin(), length, 1);
    Counts documents(row.size());
    for (int d = 0; d < 4; ++d) addDense(documents, row);
    const std::vector<Cell> holders{{0, 1}};
    const std::vector<uint8_t> own(row.size(), 0);
    EXPECT_EQ(Connector(documents, {}).connect(holders, own).size(), expected) << length;
  }
}

}  // namespace
}  // namespace espalier::testing
