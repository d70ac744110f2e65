#pragma once

#include "meaning/shares.hpp"
#include "runs/fit.hpp"
#include "support/models.hpp"

namespace espalier::testing {

/// Subjects of twelve words each, and twenty words after them that all have in common.
class Subjects {
 public:
  static constexpr uint32_t kOwn = 12;
  static constexpr uint32_t kCommon = 20;

  explicit Subjects(uint32_t count, uint64_t seed = 1)
      : documents(count * kOwn + kCommon), random_(seed) {}

  /// Adds texts whose tokens take turns among `about`. The share `common` of them are common words.
  Subjects& add(size_t texts, const std::vector<uint32_t>& about, uint32_t length,
                double common = 0.2) {
    for (size_t text = 0; text < texts; ++text) {
      std::vector<uint32_t> row(documents.words(), 0);
      for (uint32_t token = 0; token < length; ++token) {
        const double skewed = std::pow(random_.uniform(), 1.5);
        ++row[random_.uniform() < common
                  ? documents.words() - 1 - static_cast<uint32_t>(skewed * kCommon)
                  : about[token % about.size()] * kOwn + static_cast<uint32_t>(skewed * kOwn)];
      }
      addDense(documents, row);
      labels.push_back(about[0]);
    }
    return *this;
  }

  Counts documents;
  std::vector<uint32_t> labels;

 private:
  Random random_;
};

/// A short fit, with what it says of its own documents.
struct Learned {
  explicit Learned(const Counts& documents, Guide guide = {}, FitOptions options = {.epochs = 6}) {
    Pool pool(2);
    Work work(pool);
    const Counts validation = documents.select(firstNumbers(16));
    Fit run(documents, validation, options, {}, std::move(guide));
    run.run(work).take();
    model = run.current()->best();
    planned = run.planned();
    removed = run.removed();
    themes = run.currentStructure()->themes;
    shares = sharesOf(documents);
  }

  [[nodiscard]] Sparse sharesOf(const Counts& documents) const {
    Pool pool(2);
    Work work(pool);
    const Model claimants = withRemoved(model, removed);
    return divide(Kernel(claimants, pool), documents, work, removed.size()).take().shares;
  }

  /// The unit that raises a subject's words most.
  [[nodiscard]] uint32_t unitOf(uint32_t subject) const {
    std::vector<float> sums(model.units(), 0);
    for (size_t j = 0; j < sums.size(); ++j) {
      for (uint32_t at = model.offsets[j]; at < model.offsets[j + 1]; ++at) {
        if (model.word[at] / Subjects::kOwn == subject) sums[j] += model.weight[at];
      }
    }
    return std::ranges::max_element(sums) - sums.begin();
  }

  Model model;
  std::vector<steer::PlannedUnit> planned;
  std::vector<Removed> removed;
  Themes themes;
  Sparse shares;
};

/// A unit's part of what is explained of the documents from `begin` up to `end`.
inline double partOf(const Sparse& shares, uint32_t unit, size_t begin, size_t end) {
  double own = 0;
  double all = 0;
  for (size_t d = begin; d < end; ++d) {
    for (const Cell cell : shares[d]) {
      all += cell.value;
      own += cell.column == unit ? cell.value : 0;
    }
  }
  return own / all;
}

}  // namespace espalier::testing
