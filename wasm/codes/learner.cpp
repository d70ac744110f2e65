#include "codes/learner.hpp"

#include <cmath>
#include <numeric>

namespace espalier::codes {
namespace {

/// Passes over the answers end when no residual is off by more than this, or at these limits.
constexpr float kTolerance = 0.003F;
constexpr size_t kMostPasses = 200;
constexpr size_t kFewestPasses = 25;
constexpr size_t kVisits = 30'000;

/// Dual coordinate ascent: each weight is its prior mean, plus its variance times the sum over
/// answers of residual times feature. One residual is set right at a time.
class Learner {
 public:
  Learner(const Texts& texts, const Terms& terms, const Signs& signs)
      : texts_(texts),
        terms_(terms),
        signs_(signs),
        words_(texts.words.columns(), terms.codes),
        topics_(texts.shares.columns(), terms.codes),
        meanings_(texts.meanings.columns(), terms.codes),
        own_{Dense(kSigns, terms.codes), Dense(kSigns, terms.codes)},
        termWeights_(terms.owners.size()) {
    std::copy_n(&kSharedMeans[0][0], 2 * kSigns, &shared_[0][0]);
  }

  void logOdds(size_t d, Dense& into, size_t row) const {
    ownPart(d, into, row);
    const auto out = into.lanes(row);
    for (size_t block = 0; block < out.size(); ++block) {
      const LaneMask hit = signs_.hits.lanes(d)[block] > 0.F;
      for (size_t sign = 0; sign < kSigns; ++sign) {
        out[block] += signs_.of[sign].lanes(d)[block] *
                      simd::select<Lanes>(hit, own_[1].lanes(sign)[block] + shared_[1][sign],
                                          own_[0].lanes(sign)[block] + shared_[0][sign]);
      }
    }
  }

  /// Moves one document's residuals towards their values, and says how far off they were.
  float visit(size_t d, const int8_t* values, std::span<float> residuals, Dense& scratch) {
    ownPart(d, scratch, 0);
    const float spread = textVariance(d);
    float worst = 0;
    for (size_t code = 0; code < terms_.codes; ++code) {
      float& step = scratch[0][code];
      if (values[code] == kUnjudged) {
        step = 0;
        continue;
      }
      const auto hit = static_cast<size_t>(signs_.hits[d][code]);
      float odds = step;
      float variance = spread;
      for (size_t sign = 0; sign < kSigns; ++sign) {
        const float x = signs_.of[sign][d][code];
        odds += x * (shared_[hit][sign] + own_[hit][sign][code]);
        variance += x * x * (sharedVariance(sign) + ownVariance(sign));
      }
      for (const Cell& use : terms_.uses[d])
        variance += terms_.owners[use.column] == code ? kTermVariance : 0;
      const float off =
          static_cast<float>(values[code] > 0) - 1 / (1 + std::exp(-odds)) - residuals[code];
      // The logistic's slope is at most a quarter, so this never overshoots.
      step = off / (1 + variance / 4);
      residuals[code] += step;
      worst = std::max(worst, std::abs(off));
      for (size_t sign = 0; sign < kSigns; ++sign) {
        shared_[hit][sign] += step * sharedVariance(sign) * signs_.of[sign][d][code];
        own_[hit][sign][code] += step * ownVariance(sign) * signs_.of[sign][d][code];
      }
    }
    move(d, scratch);
    return worst;
  }

 private:
  /// All of the log-odds but the signs'.
  void ownPart(size_t d, Dense& into, size_t row) const {
    const auto out = into.lanes(row);
    const auto meaning = texts_.meanings[d];
    for (size_t block = 0; block < out.size(); ++block) {
      Lanes sum{};
      for (const auto& [word, value] : texts_.words[d]) sum += value * words_.lanes(word)[block];
      for (const auto& [topic, share] : texts_.shares[d])
        sum += share * topics_.lanes(topic)[block];
      for (size_t k = 0; k < meaning.size(); ++k) sum += meaning[k] * meanings_.lanes(k)[block];
      out[block] = sum;
    }
    for (const Cell& use : terms_.uses[d])
      into[row][terms_.owners[use.column]] += termWeights_[use.column];
  }

  [[nodiscard]] float textVariance(size_t d) const {
    float variance = kMeaningVariance * dot(texts_.meanings.lanes(d), texts_.meanings.lanes(d));
    for (const Cell& cell : texts_.words[d]) variance += kWordVariance * cell.value * cell.value;
    for (const Cell& cell : texts_.shares[d]) variance += kTopicVariance * cell.value * cell.value;
    return variance;
  }

  void move(size_t d, const Dense& steps) {
    const auto by = steps.lanes(0);
    for (const auto& [word, value] : texts_.words[d])
      addScaled(words_.lanes(word), kWordVariance * value, by);
    for (const auto& [topic, share] : texts_.shares[d])
      addScaled(topics_.lanes(topic), kTopicVariance * share, by);
    for (size_t k = 0; k < meanings_.rows(); ++k)
      addScaled(meanings_.lanes(k), kMeaningVariance * texts_.meanings[d][k], by);
    for (const Cell& use : terms_.uses[d])
      termWeights_[use.column] += kTermVariance * steps[0][terms_.owners[use.column]];
  }

  const Texts& texts_;
  const Terms& terms_;
  const Signs& signs_;
  /// Each has a column for each code.
  Dense words_;
  Dense topics_;
  Dense meanings_;
  Dense own_[2];
  float shared_[2][kSigns]{};
  std::vector<float> termWeights_;
};

void learn(Learner& learner, const Answers& answers, size_t codes) {
  const size_t count = answers.documents.size();
  Dense residuals(count, codes);
  Dense scratch(1, codes);
  std::vector<uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  Random random(0);
  const size_t passes = std::clamp(kVisits / (count + 1), kFewestPasses, kMostPasses);
  for (size_t pass = 0; pass < passes; ++pass) {
    for (uint32_t i = 1; i < count; ++i) std::swap(order[i], order[random.below(i + 1)]);
    float worst = 0;
    for (const uint32_t i : order) {
      worst = std::max(worst, learner.visit(answers.documents[i], &answers.values[i * codes],
                                            residuals[i], scratch));
    }
    if (worst < kTolerance) return;
  }
}

}  // namespace

Dense logOdds(const Texts& texts, const Terms& terms, const Signs& signs, const Answers& answers,
              Pool& pool) {
  Learner learner(texts, terms, signs);
  learn(learner, answers, terms.codes);
  Dense result(texts.size(), terms.codes);
  pool.ranges(texts.size(), 256, [&](size_t begin, size_t end, int) {
    for (size_t d = begin; d < end; ++d) learner.logOdds(d, result, d);
  });
  return result;
}

}  // namespace espalier::codes
