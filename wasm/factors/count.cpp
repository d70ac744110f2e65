#include "factors/count.hpp"

namespace espalier::factors {
namespace {

/// Real texts have ever finer structure, so their topics are rationed: √tokens over this. More
/// topics predict better, and fewer come back more often.
constexpr double kRation = 9;
constexpr double kLeastRation = 12;
constexpr double kMostRation = 300;
/// Where the eigenvalues slide into the noise with no gap, structure goes on below it. Each one
/// above the noise, after this many, then vouches for one more topic.
constexpr size_t kFewSubjects = 12;
constexpr size_t kMostTopics = 1000;
/// An eigenvalue must be this many times that of independent words. Lower finds topics in noise.
constexpr float kAboveNoise = 1.25F;
/// Structure ends where an eigenvalue is kGap times the next, and kTail level ones follow that are
/// within kNearNoise times the noise.
constexpr float kGap = 1.5F;
constexpr size_t kTail = 8;
constexpr float kLevel = 0.75F;
constexpr float kNearNoise = 3;

/// How many eigenvalues to compute so that the first `count`, and the tail after them, are sound.
size_t withSpare(size_t count) {
  return (count + count / 10 + kTail + 15) / 16 * 16;
}

/// The first is the words' frequencies, which noise has too. The next few are compared rank for
/// rank, since mixed lengths alone can raise one or two.
size_t aboveNoise(std::span<const float> values, std::span<const float> noise) {
  const float least = values[0] * 1e-3F;
  size_t count = 1;
  while (count < values.size() &&
         values[count] > kAboveNoise * std::max(least, noise[std::min(count, noise.size() - 1)]))
    ++count;
  return count;
}

std::optional<size_t> endOfStructure(std::span<const float> values, size_t significant,
                                     float noise) {
  for (size_t count = significant; count > 1; --count) {
    if (count + kTail > values.size()) continue;
    const float next = values[count];
    const bool spent = count == significant ||
                       (values[count + kTail - 1] > kLevel * next && next < kNearNoise * noise);
    if (spent && values[count - 1] > kGap * next) return count;
  }
  return std::nullopt;
}

}  // namespace

Task<Counted> countTopics(const Counts& documents, const Weighted& weighted, CountOptions options,
                          Work& work) {
  Subspace space(weighted);
  if (options.topics) {
    co_await space.widen(withSpare(*options.topics), work);
    co_return Counted{space.leading(*options.topics, work.pool())};
  }
  std::vector<float> noise;
  {
    const Weighted independent = co_await weighNoise(documents, weighted, work);
    Subspace chance(independent);
    co_await chance.widen(16, work);
    noise = chance.values();
    noise.resize(std::min<size_t>(noise.size(), 3));
  }
  const auto ration =
      static_cast<size_t>(options.detail * std::clamp(std::sqrt(documents.tokens()) / kRation,
                                                      kLeastRation, kMostRation));
  for (size_t count = ration;; count += count / 2) {
    co_await space.widen(withSpare(count), work);
    const std::vector<float>& values = space.values();
    const size_t significant = aboveNoise(values, noise);
    if (const std::optional<size_t> end = endOfStructure(values, significant, noise.back()))
      co_return Counted{space.leading(*end, work.pool()), kAboveNoise * noise.back(), true};
    // Eigenvalues that are still level, or far above the noise, are clear subjects with more to
    // come.
    const bool more = significant > count && count + count / 2 <= kMostTopics &&
                      values[count] > noise.back() * (values[count] > kLevel * values[count / 3]
                                                          ? kGap * kAboveNoise
                                                          : kNearNoise);
    if (more) continue;
    const size_t faint = significant - std::min(significant, kFewSubjects);
    const auto borne = static_cast<size_t>(static_cast<double>(significant + faint) *
                                           (faint > 0 ? options.detail : 1));
    co_return Counted{space.leading(std::min(borne, ration), work.pool()),
                      kAboveNoise * noise.back()};
  }
}

}  // namespace espalier::factors
