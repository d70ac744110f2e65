#include "codes/learner.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace espalier::codes {
namespace {

constexpr size_t kDocuments = 120;
constexpr size_t kCodes = 3;
constexpr uint32_t kEach = 6;
constexpr size_t kWidth = 10;

/// Document d is about subject d % 3, which has six words of its own. The first is its code's term.
struct Planted {
  explicit Planted(size_t own = kDocuments, size_t documents = kDocuments) {
    Random random(4);
    Sparse counts(kCodes * kEach);
    Sparse shares(kCodes);
    terms = {kCodes, {0, 1, 2}, Sparse(kCodes), Sparse(kCodes * kEach), Dense(kCodes, kWidth), {}};
    Dense vectors(kCodes * kEach, kWidth);
    for (size_t word = 0; word < vectors.rows(); ++word) {
      for (float& value : vectors[word]) value = 0.3F * static_cast<float>(random.normal());
      vectors[word][word / kEach] += 1;
    }
    for (uint32_t d = 0; d < documents; ++d) {
      const uint32_t subject = d % kCodes;
      const uint32_t first = subject * kEach + random.below(3);
      counts.append(std::vector<Cell>{{first, 1}, {subject * kEach + 3 + random.below(3), 2}});
      shares.append(std::vector<Cell>{{subject, 0.8F}});
      terms.uses.append(std::vector<Cell>(first % kEach == 0 ? 1 : 0, Cell{subject, 1}));
    }
    for (uint32_t code = 0; code < kCodes; ++code) {
      terms.forms.append(std::vector<Cell>{{code * kEach, 1}});
      terms.vectors[code][code] = 1;
    }
    terms.centres = terms.vectors;
    texts = describe(counts, shares, vectors, own, pool);
    signs = signsOf(texts, terms, pool);
  }

  /// The prior covariance of two log-odds, from the model's equation.
  [[nodiscard]] double covariance(size_t d, size_t c, size_t e, size_t k) const {
    const auto product = [&](const Sparse& rows) {
      double sum = 0;
      for (const Cell& a : rows[d]) {
        for (const Cell& b : rows[e]) sum += a.column == b.column ? a.value * b.value : 0;
      }
      return sum;
    };
    double sum = 0;
    for (size_t sign = 0; sign < kSigns && signs.hits[d][c] == signs.hits[e][k]; ++sign) {
      sum += signs.of[sign][d][c] * signs.of[sign][e][k] *
             (sharedVariance(sign) + (c == k ? ownVariance(sign) : 0));
    }
    if (c != k) return sum;
    return sum + kWordVariance * product(texts.words) + kTopicVariance * product(texts.shares) +
           kMeaningVariance * dot(texts.meanings.lanes(d), texts.meanings.lanes(e)) +
           kTermVariance * signs.hits[d][c] * signs.hits[e][c];
  }

  Pool pool{1};
  Texts texts;
  Terms terms;
  Signs signs;
};

TEST(Codes, DocumentsWithoutATermAreMostLikeTheirOwnSubject) {
  Planted p;
  const Dense odds = logOdds(p.texts, p.terms, p.signs, {}, p.pool);
  for (size_t d = 0; d < kDocuments; ++d)
    EXPECT_EQ(std::ranges::max_element(odds[d]) - odds[d].begin(), d % kCodes) << d;
}

TEST(Codes, TheFitIsTheModeOfThePosterior) {
  Planted p;
  Answers answers;
  Random random(1);
  for (uint32_t d = 0; d < 30; ++d) {
    answers.documents.push_back(d);
    for (size_t code = 0; code < kCodes; ++code)
      answers.values.push_back(static_cast<int8_t>(static_cast<int>(random.below(3)) - 1));
  }
  const Dense before = logOdds(p.texts, p.terms, p.signs, {}, p.pool);
  const Dense after = logOdds(p.texts, p.terms, p.signs, answers, p.pool);
  // At the mode, each log-odds is its prior mean plus the answers' residuals by their covariances.
  std::vector<double> residuals(answers.values.size());
  const auto expected = [&](size_t d, size_t c) {
    double odds = before[d][c];
    for (size_t at = 0; at < residuals.size(); ++at)
      odds += p.covariance(d, c, at / kCodes, at % kCodes) * residuals[at];
    return odds;
  };
  for (double worst = 1; worst > 1e-5;) {
    worst = 0;
    for (size_t at = 0; at < residuals.size(); ++at) {
      if (answers.values[at] == kUnjudged) continue;
      const size_t d = at / kCodes;
      const size_t c = at % kCodes;
      const double off = answers.values[at] - 1 / (1 + std::exp(-expected(d, c))) - residuals[at];
      residuals[at] += off / (1 + p.covariance(d, c, d, c) / 4);
      worst = std::max(worst, std::abs(off));
    }
  }
  double moved = 0;
  for (size_t d = 0; d < kDocuments; d += 7) {
    for (size_t c = 0; c < kCodes; ++c) {
      EXPECT_NEAR(after[d][c], expected(d, c), 0.03);
      moved = std::max(moved, std::abs(expected(d, c) - before[d][c]));
    }
  }
  EXPECT_GT(moved, 2);
}

TEST(Codes, DocumentsThatAreOnlyScoredChangeNoOther) {
  Planted alone(90, 90);
  Planted joined(90);
  const Answers answers{{1, 2}, {0, 1, 0, 1, 0, 0}};
  const Dense first = logOdds(alone.texts, alone.terms, alone.signs, answers, alone.pool);
  const Dense second = logOdds(joined.texts, joined.terms, joined.signs, answers, joined.pool);
  for (size_t d = 0; d < 90; ++d) EXPECT_TRUE(std::ranges::equal(first[d], second[d])) << d;
}

}  // namespace
}  // namespace espalier::codes
