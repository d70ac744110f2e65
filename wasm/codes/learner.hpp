#pragma once

#include "codes/signs.hpp"

/// A logistic regression in two layers. The log-odds that document d has code c are
///
///   signs(d, c) . (shared[h] + own[h][c]) + meaning(d) . M[c] + words(d) . W[c]
///     + shares(d) . S[c] + the sum of T[t] over the terms t of c that d uses,
///
/// where h says whether d is a hit of c. Every weight has a normal prior, about 0 but for `shared`.
namespace espalier::codes {

inline constexpr int8_t kUnjudged = -1;

struct Answers {
  std::vector<uint32_t> documents;
  /// For each of those, a value for each code: 1, 0 or kUnjudged.
  std::vector<int8_t> values;
};

/// The means of `shared`, without a hit and with one. They were fitted to corpora that people
/// coded.
inline constexpr float kSharedMeans[2][kSigns] = {
    {-2.5F, 0.8F, 1.2F, 0, 0.7F, 0.5F, -1.3F, -0.5F, 0, 0},
    {-0.2F, 0.4F, 0.8F, 0, 0.25F, 0, -0.6F, -0.2F, 0.8F, 0.2F}};

/// The priors' variances.
inline constexpr float kWordVariance = 9;
inline constexpr float kMeaningVariance = 9;
inline constexpr float kTopicVariance = 2.25F;
inline constexpr float kTermVariance = 2.25F;
constexpr float sharedVariance(size_t sign) {
  return sign == kOne ? 2.25F : 0.25F;
}
constexpr float ownVariance(size_t sign) {
  return sign == kOne ? 0.64F : 0.09F;
}

/// Documents by codes, under the most probable weights given the answers.
Dense logOdds(const Texts& texts, const Terms& terms, const Signs& signs, const Answers& answers,
              Pool& pool);

}  // namespace espalier::codes
