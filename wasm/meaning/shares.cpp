#include "meaning/shares.hpp"

#include <numbers>

#include "core/binary_tree.hpp"
#include "corpus/mixed_rows.hpp"

namespace espalier {
namespace {

/// What a unit that the posterior turns off keeps of its claim. Lower splits mixed texts less
/// evenly.
constexpr float kOffClaim = 0.2F;
/// ε, by which a stray word goes with the rest of its document. Higher draws all to the main topic.
constexpr float kContext = 0.005F;
constexpr float kDoubling = std::numbers::ln2_v<float>;
/// Smaller shares are left unexplained, which keeps rows short.
constexpr float kLeastShare = 0.005F;
/// A document with less than this many explained tokens has too little to go on.
constexpr float kLeastTokens = 0.5F;
/// A topic with this much of a removed one's share of a document fits that document too.
constexpr float kClose = 0.5F;
/// Keeps rounding from taking a sum past 1.
constexpr float kNearlyAll = 0.9999F;
/// Posteriors are summed as whole numbers of this part, so that their order does not matter.
constexpr float kGrains = 1 << 24;

/// A model's weights of one sign, by word.
MixedRows weightsOf(const Kernel& kernel, float sign) {
  Sparse weights(kernel.model.units());
  std::vector<Cell> row;
  for (size_t k = 0; k < kernel.model.words(); ++k) {
    row.clear();
    for (const auto [unit, weight] : kernel.tapsOf(k)) {
      if (sign * weight > 0) row.push_back({unit, weight});
    }
    weights.append(row);
  }
  return MixedRows(std::move(weights));
}

/// A model's weights by word, and how far each word can be explained.
struct Raises {
  explicit Raises(const Kernel& kernel)
      : positive(weightsOf(kernel, 1)), negative(weightsOf(kernel, -1)) {
    for (size_t k = 0; k < kernel.model.words(); ++k) {
      float largest = 0;
      for (const Kernel::Tap tap : kernel.tapsOf(k)) largest = std::max(largest, tap.weight);
      degree.push_back(std::min(kNearlyAll, largest / kDoubling));
    }
  }

  MixedRows positive;
  MixedRows negative;
  std::vector<float> degree;
};

/// Works on a block of documents at a time.
class Divider {
 public:
  Divider(const Kernel& kernel, const Raises& raises, const Counts& documents, size_t removed)
      : totals(kernel.model.units(), 0),
        kernel_(kernel),
        raises_(raises),
        documents_(documents),
        topics_(kernel.model.units() - removed),
        posterior_(kernel.model.parent),
        on_(kernel.model.units()),
        claims_(kLanes, on_.size()),
        sums_(1, on_.size()) {}

  /// Appends the document's shares, and calls visit(word, scale) for each of its words, of whose
  /// tokens unit j gets the part scale × claim(document, j) × (W⁺ + ε).
  template <class Visit>
  void divide(uint32_t document, std::vector<Cell>& shares, const Visit& visit) {
    if (document / kLanes != block_) infer(document / kLanes);
    const std::span<const Entry> entries = documents_[document];
    float explained = 0;
    for (const auto [word, count] : entries)
      explained += raises_.degree[word] * static_cast<float>(count);
    if (explained < kLeastTokens) return;
    const size_t lane = document % kLanes;
    stakeClaims(lane);
    float context = 0;
    words_.clear();
    for (const auto [word, count] : entries) {
      const float total = kContext + raises_.positive.dot(word, claims_.lanes(lane));
      visit(word, raises_.degree[word] / total);
      words_.push_back({word, static_cast<float>(count) * raises_.degree[word] / total});
      context += words_.back().value * kContext;
    }
    raises_.positive.combine(words_, sums_.lanes(0), scratch_);
    const auto first = static_cast<std::ptrdiff_t>(shares.size());
    const auto length = static_cast<float>(documents_.length(document));
    for (size_t b = 0; b < sums_.lanes(0).size(); ++b) {
      const Lanes share = claims_.lanes(lane)[b] * (sums_.lanes(0)[b] + context) / length;
      for (unsigned bits = bitsOf(share >= kLeastShare); bits != 0; bits &= bits - 1) {
        const int i = std::countr_zero(bits);
        const Cell cell{static_cast<uint32_t>(b * kLanes + i), share[i]};
        const auto larger = [](Cell a, Cell other) { return a.value > other.value; };
        shares.insert(std::upper_bound(shares.begin() + first, shares.end(), cell, larger), cell);
      }
    }
    if (topics_ == on_.size() || first == std::ssize(shares)) return;
    const float largest = shares[first].value;
    shares.erase(std::remove_if(shares.begin() + first, shares.end(),
                                [&](Cell cell) { return cell.column >= topics_; }),
                 shares.end());
    if (first < std::ssize(shares) && shares[first].value < kClose * largest) shares.resize(first);
  }

  [[nodiscard]] float claim(uint32_t document, uint32_t unit) const {
    return claims_[document % kLanes][unit];
  }

  /// Each unit's posteriors in the documents so far that are not empty, in kGrains.
  std::vector<uint64_t> totals;

 private:
  /// Finds a block's posteriors, and leaves each of its documents' Σ u W⁺ in `claims_`.
  void infer(uint32_t block) {
    block_ = block;
    Lanes length{};
    float* fields = floatsOf(posterior_.field);
    for (uint32_t lane = 0, d = block * kLanes; lane < kLanes; ++lane, ++d) {
      words_.clear();
      if (d < documents_.documents()) {
        length[lane] = static_cast<float>(documents_.length(d));
        for (const auto [word, count] : documents_[d])
          words_.push_back({word, static_cast<float>(count)});
      }
      raises_.positive.combine(words_, claims_.lanes(lane), scratch_);
      raises_.negative.combine(words_, sums_.lanes(0), scratch_);
      for (size_t j = 0; j < on_.size(); ++j)
        fields[j * kLanes + lane] = claims_[lane][j] + sums_[0][j];
    }
    for (size_t j = 0; j < on_.size(); ++j)
      posterior_.field[j] += length * kernel_.model.unitBias[j];
    posterior_.upward(kernel_.model.link, length);
    posterior_.marginals(on_);
    for (size_t j = 0; j < on_.size(); ++j)
      totals[j] += static_cast<uint32_t>(kGrains * simd::sum(on_[j] * indicator(length > 0)));
  }

  /// The claims sum to 1.
  void stakeClaims(size_t lane) {
    const std::span<float> claims = claims_[lane];
    const float scale = 1 / std::ranges::max(claims);
    float sum = 0;
    for (size_t j = 0; j < claims.size(); ++j) {
      const float evidence = claims[j] * scale;
      claims[j] = evidence * evidence * evidence * (floatsOf(on_)[j * kLanes + lane] + kOffClaim);
      sum += claims[j];
    }
    for (Lanes& some : claims_.lanes(lane)) some /= sum;
  }

  const Kernel& kernel_;
  const Raises& raises_;
  const Counts& documents_;
  size_t topics_;
  uint32_t block_ = ~0U;
  BinaryTree posterior_;
  LaneArray on_;
  /// By document of the block, and unit.
  Dense claims_;
  Dense sums_;
  std::vector<Cell> words_;
  std::vector<Cell> scratch_;
};

}  // namespace

Task<Division> divide(const Kernel& kernel, const Counts& documents, Work& work, size_t removed) {
  const size_t topics = kernel.model.units() - removed;
  const Raises raises(kernel);
  std::vector<Divider> dividers(work.pool().size(), Divider(kernel, raises, documents, removed));
  const auto fill = [&](size_t d, std::vector<Cell>& shares, int thread) {
    dividers[thread].divide(d, shares, [](uint32_t, float) {});
  };
  Division result;
  result.shares = co_await Sparse::build(documents.documents(), topics, work, fill);
  const auto filled = std::ranges::count_if(documents.lengths(), [](uint32_t n) { return n > 0; });
  for (size_t j = 0; j < topics; ++j) {
    uint64_t total = 0;
    for (const Divider& divider : dividers) total += divider.totals[j];
    result.prevalence.push_back(static_cast<float>(static_cast<double>(total) / kGrains /
                                                   std::max(1.0, static_cast<double>(filled))));
  }
  co_return result;
}

std::vector<Part> attribute(const Kernel& kernel, const Counts& documents, uint32_t document,
                            size_t removed) {
  const Raises raises(kernel);
  Divider divider(kernel, raises, documents, removed);
  std::vector<Cell> shares;
  std::vector<Part> parts;
  divider.divide(document, shares, [&](uint32_t word, float scale) {
    for (const auto [unit, weight] : kernel.tapsOf(word)) {
      const float part = scale * divider.claim(document, unit) * (weight + kContext);
      if (weight > 0 && part >= kLeastShare) parts.push_back({word, unit, part});
    }
  });
  std::erase_if(parts, [&](Part part) {
    return shares.empty() || part.unit + removed >= kernel.model.units();
  });
  return parts;
}

}  // namespace espalier
