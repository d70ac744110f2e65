#include "sbm/model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace espalier {

void Model::check() const {
  const auto require = [](bool holds) {
    if (!holds) throw std::invalid_argument("The model's sizes, indices or weights are damaged.");
  };
  require(words() > 0 && units() > 0 && parent.size() == units() && link.size() == units());
  require(offsets.size() == units() + 1 && offsets[0] == 0 && offsets.back() == connections());
  require(weight.size() == connections() && std::is_sorted(offsets.begin(), offsets.end()));
  for (size_t j = 0; j < units(); ++j) {
    require(parent[j] >= -1 && parent[j] < static_cast<int32_t>(j));
    for (uint32_t at = offsets[j]; at < offsets[j + 1]; ++at) {
      require(word[at] < words() && (at == offsets[j] || word[at] > word[at - 1]));
    }
  }
  for (const auto* values : {&wordBias, &unitBias, &link, &weight}) {
    require(std::all_of(values->begin(), values->end(), [](float x) { return std::isfinite(x); }));
  }
}

std::optional<size_t> positionOf(const Model& model, size_t unit, uint32_t word) {
  const auto end = model.word.begin() + model.offsets[unit + 1];
  const auto found = std::lower_bound(model.word.begin() + model.offsets[unit], end, word);
  if (found == end || *found != word) return std::nullopt;
  return found - model.word.begin();
}

Model withRemoved(Model model, std::span<const Removed> removed) {
  for (const auto& [bias, weights] : removed) {
    for (uint32_t word = 0; word < weights.size(); ++word) {
      if (weights[word] == 0) continue;
      model.word.push_back(word);
      model.weight.push_back(weights[word]);
    }
    model.offsets.push_back(static_cast<uint32_t>(model.word.size()));
    model.unitBias.push_back(bias);
    model.parent.push_back(-1);
    model.link.push_back(0);
  }
  model.origin.resize(model.connections(), kByInformation);
  model.information.resize(model.connections(), 0);
  model.check();
  return model;
}

std::vector<uint32_t> strongest(std::span<const float> weights, uint32_t begin, uint32_t end,
                                size_t count) {
  std::vector<uint32_t> top(end - begin);
  std::iota(top.begin(), top.end(), begin);
  const auto last = top.begin() + static_cast<std::ptrdiff_t>(std::min(count, top.size()));
  std::partial_sort(top.begin(), last, top.end(), [&](uint32_t a, uint32_t b) {
    return std::pair(-std::abs(weights[a]), a) < std::pair(-std::abs(weights[b]), b);
  });
  top.erase(last, top.end());
  return top;
}

std::vector<float> logUnigram(std::span<const double> totals) {
  const double all =
      std::accumulate(totals.begin(), totals.end(), static_cast<double>(totals.size()));
  std::vector<float> result;
  result.reserve(totals.size());
  for (const double total : totals)
    result.push_back(static_cast<float>(std::log((total + 1) / all)));
  return result;
}

}  // namespace espalier
