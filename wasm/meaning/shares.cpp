#include "meaning/shares.hpp"

#include <cmath>

#include "sbm/block.hpp"

namespace espalier {
namespace {

constexpr size_t kAtOnce = 256;
constexpr float kLeastShare = 0.01F;

class Divider {
 public:
  explicit Divider(const Kernel& kernel)
      : kernel_(kernel), block_(kernel.model), odds_(kernel.model.units()), claim_(odds_.size()) {}

  void load(const Counts& documents, std::span<const uint32_t> rows) {
    block_.load(documents, rows);
    block_.infer(kernel_);
    block_.posterior.logOdds(kernel_.model.link, block_.length, odds_);
    for (size_t j = 0; j < odds_.size(); ++j) {
      const Lanes strength = simd::softplus(odds_[j]);
      claim_[j] = simd::sigmoid(odds_[j]) * strength * simd::sqrt(strength);
    }
  }

  template <class Visit>
  void each(std::span<const Entry> entries, size_t lane, const Visit& visit) const {
    for (const Entry entry : entries) {
      float lift = 0;
      float total = 0;
      for (const auto [unit, weight] : kernel_.tapsOf(entry.word)) {
        if (weight <= 0) continue;
        lift += odds_[unit][lane] > 0 ? weight : 0;
        total += claim_[unit][lane] * weight;
      }
      if (!(total > 0 && lift > 0)) continue;
      const float scale = (1 - std::exp(-lift)) / total;
      for (const auto [unit, weight] : kernel_.tapsOf(entry.word)) {
        if (weight > 0) visit(entry, unit, scale * claim_[unit][lane] * weight);
      }
    }
  }

 private:
  const Kernel& kernel_;
  Block block_;
  LaneArray odds_;
  LaneArray claim_;
};

}  // namespace

Task<Shares> divide(const Kernel& kernel, const Counts& documents, Work& work) {
  const std::vector<uint32_t> rows = firstNumbers(documents.documents());
  std::vector<Divider> dividers(work.pool().size(), Divider(kernel));
  std::vector<std::vector<std::pair<uint16_t, uint16_t>>> found;
  Shares shares;
  for (size_t first = 0; first < rows.size(); first += kAtOnce * kLanes) {
    found.assign(std::min(kAtOnce * kLanes, rows.size() - first), {});
    work.pool().each(blocksOf(found.size()), [&](size_t b, int thread) {
      const std::span<const uint32_t> chosen = blockOf(rows, first / kLanes + b);
      dividers[thread].load(documents, chosen);
      for (size_t lane = 0; lane < chosen.size(); ++lane) {
        std::vector<float> totals(kernel.model.units(), 0);
        const auto length = static_cast<float>(documents.length(chosen[lane]));
        dividers[thread].each(documents[chosen[lane]], lane, [&](Entry entry, auto j, float part) {
          totals[j] += part * static_cast<float>(entry.count) / length;
        });
        auto& row = found[b * kLanes + lane];
        for (size_t j = 0; j < totals.size(); ++j) {
          if (totals[j] >= kLeastShare) row.emplace_back(totals[j] * (Shares::kWhole - 1), j);
        }
        std::sort(row.rbegin(), row.rend());
      }
    });
    for (const auto& row : found) {
      for (const auto& [value, unit] : row) {
        shares.units.push_back(unit);
        shares.values.push_back(value);
      }
      shares.offsets.push_back(static_cast<uint32_t>(shares.units.size()));
    }
    work.report(static_cast<double>(first) / static_cast<double>(rows.size()));
    co_await work.pause();
  }
  co_return shares;
}

std::vector<Part> attribute(const Kernel& kernel, const Counts& documents, uint32_t document) {
  Divider divider(kernel);
  divider.load(documents, {&document, 1});
  std::vector<Part> parts;
  divider.each(documents[document], 0, [&](Entry entry, uint32_t unit, float part) {
    if (part >= kLeastShare) parts.push_back({entry.word, unit, part});
  });
  return parts;
}

}  // namespace espalier
