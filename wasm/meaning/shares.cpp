#include "meaning/shares.hpp"

#include <numbers>

#include "core/binary_tree.hpp"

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
/// Keeps rounding from taking a sum past 1.
constexpr float kNearlyAll = 0.9999F;

/// A model's positive weights by word, and how far each word can be explained.
struct Raises {
  explicit Raises(const Kernel& kernel) : weights(kernel.model.units()) {
    std::vector<Cell> row;
    for (size_t k = 0; k < kernel.model.words(); ++k) {
      row.clear();
      float largest = 0;
      for (const auto [unit, weight] : kernel.tapsOf(k)) {
        if (weight > 0) row.push_back({unit, weight});
        largest = std::max(largest, weight);
      }
      weights.append(row);
      degree.push_back(std::min(kNearlyAll, largest / kDoubling));
    }
  }

  Sparse weights;
  std::vector<float> degree;
};

/// Works on a block of documents at a time.
class Divider {
 public:
  Divider(const Kernel& kernel, const Raises& raises, const Counts& documents)
      : kernel_(kernel),
        raises_(raises),
        documents_(documents),
        posterior_(kernel.model.parent),
        on_(kernel.model.units()),
        claim_(on_.size()),
        gathered_(on_.size()) {}

  /// Appends the document's shares, and calls visit(word, scale) for each of its words, of whose
  /// tokens unit j gets the part scale × claim(j) × (W⁺ + ε).
  template <class Visit>
  void divide(uint32_t document, std::vector<Cell>& shares, const Visit& visit) {
    const std::span<const Entry> entries = documents_[document];
    float explained = 0;
    for (const auto [word, count] : entries)
      explained += raises_.degree[word] * static_cast<float>(count);
    if (explained < kLeastTokens) return;
    stakeClaims(document);
    std::ranges::fill(gathered_, 0);
    float context = 0;
    for (const auto [word, count] : entries) {
      const std::span<const Cell> row = raises_.weights[word];
      float total = kContext;
      for (const Cell cell : row) total += claim_[cell.column] * cell.value;
      visit(word, raises_.degree[word] / total);
      const float tokens = static_cast<float>(count) * raises_.degree[word] / total;
      for (const Cell cell : row) gathered_[cell.column] += tokens * cell.value;
      context += tokens * kContext;
    }
    const auto first = static_cast<std::ptrdiff_t>(shares.size());
    const auto length = static_cast<float>(documents_.length(document));
    for (uint32_t j = 0; j < claim_.size(); ++j) {
      const float share = claim_[j] * (gathered_[j] + context) / length;
      if (share >= kLeastShare) shares.push_back({j, share});
    }
    std::sort(shares.begin() + first, shares.end(), [](Cell a, Cell b) {
      return std::pair(b.value, a.column) < std::pair(a.value, b.column);
    });
  }

  [[nodiscard]] float claim(uint32_t unit) const { return claim_[unit]; }

 private:
  /// Finds the posteriors of the document's block, unless they are at hand.
  void infer(uint32_t document) {
    if (document / kLanes == block_) return;
    block_ = document / kLanes;
    std::ranges::fill(posterior_.field, Lanes{});
    Lanes length{};
    float* fields = floatsOf(posterior_.field);
    for (uint32_t d = block_ * kLanes; d < documents_.documents() && d / kLanes == block_; ++d) {
      length[d % kLanes] = static_cast<float>(documents_.length(d));
      for (const auto [word, count] : documents_[d]) {
        for (const auto [unit, weight] : kernel_.tapsOf(word))
          fields[unit * kLanes + d % kLanes] += weight * static_cast<float>(count);
      }
    }
    for (size_t j = 0; j < on_.size(); ++j)
      posterior_.field[j] += length * kernel_.model.unitBias[j];
    posterior_.upward(kernel_.model.link, length);
    posterior_.marginals(on_);
  }

  /// The claims sum to 1.
  void stakeClaims(uint32_t document) {
    infer(document);
    std::ranges::fill(claim_, 0);
    const auto length = static_cast<float>(documents_.length(document));
    for (const auto [word, count] : documents_[document]) {
      const float part = static_cast<float>(count) / length;
      for (const Cell cell : raises_.weights[word]) claim_[cell.column] += part * cell.value;
    }
    const float largest = std::ranges::max(claim_);
    float sum = 0;
    for (size_t j = 0; j < claim_.size(); ++j) {
      const float evidence = claim_[j] / largest;
      claim_[j] = evidence * evidence * evidence * (on_[j][document % kLanes] + kOffClaim);
      sum += claim_[j];
    }
    for (float& claim : claim_) claim /= sum;
  }

  const Kernel& kernel_;
  const Raises& raises_;
  const Counts& documents_;
  uint32_t block_ = ~0U;
  BinaryTree posterior_;
  LaneArray on_;
  std::vector<float> claim_;
  std::vector<float> gathered_;
};

}  // namespace

Task<Sparse> divide(const Kernel& kernel, const Counts& documents, Work& work) {
  const Raises raises(kernel);
  std::vector<Divider> dividers(work.pool().size(), Divider(kernel, raises, documents));
  const auto fill = [&](size_t d, std::vector<Cell>& shares, int thread) {
    dividers[thread].divide(d, shares, [](uint32_t, float) {});
  };
  co_return co_await Sparse::build(documents.documents(), kernel.model.units(), work, fill);
}

std::vector<Part> attribute(const Kernel& kernel, const Counts& documents, uint32_t document) {
  const Raises raises(kernel);
  Divider divider(kernel, raises, documents);
  std::vector<Cell> shares;
  std::vector<Part> parts;
  divider.divide(document, shares, [&](uint32_t word, float scale) {
    for (const auto [unit, weight] : raises.weights[word]) {
      const float part = scale * divider.claim(unit) * (weight + kContext);
      if (part >= kLeastShare) parts.push_back({word, unit, part});
    }
  });
  return parts;
}

}  // namespace espalier
