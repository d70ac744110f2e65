#include "runs/start.hpp"

#include "core/streams.hpp"
#include "factors/weighted.hpp"
#include "meaning/shares.hpp"
#include "runs/recipe.hpp"

namespace espalier {
namespace {

/// The weights of a merged or split unit are scaled this many times, by its missing share to this
/// power. A share grows with about their cube.
constexpr int kScalings = 3;
constexpr float kScalingPower = 0.4F;
constexpr float kMostScaling = 1.15F;

Trainer::Memory start(Model model, const Counts& documents, std::vector<float> prevalence) {
  model.wordBias = logUnigram(documents.wordTotals());
  model.link.assign(prevalence.size(), 0);
  // A unit's prior log-odds are D a_j, which can suit only one length.
  const double length = typicalLength(documents);
  const double perToken = 4.5 * std::pow(length + 12, -1.3);
  const auto rarest = static_cast<float>(std::clamp(0.7 / length, 0.02, 0.2));
  for (float& p : prevalence) {
    p = std::clamp(p, rarest, 0.98F);
    model.unitBias.push_back(static_cast<float>(perToken * std::log(p / (1 - p))));
  }
  std::vector<float> rates = model.wordBias;
  for (float& rate : rates) rate = std::exp(rate);
  Optimizer optimizer(model, std::move(rates), std::move(prevalence));
  optimizer.balance(model);
  return {std::move(model), std::move(optimizer), {}, 0};
}

Model modelOf(const Structure& structure, const Counts& documents, bool linked) {
  const auto added = static_cast<float>(0.16 * std::min(1.0, 0.3 + typicalLength(documents) / 60));
  Model model;
  model.parent = linked ? structure.parent : std::vector<int32_t>(structure.parent.size(), -1);
  for (const std::vector<Connection>& unit : structure.mask) {
    for (const Connection& c : unit) {
      // A strong skeleton keeps each unit on its theme.
      const float usual = c.skeleton ? (c.lift > 0 ? 1.F : 0) + 0.9F * c.lift : added * c.lift;
      model.weight.push_back(c.prior != 0 ? c.prior : usual);
      model.word.push_back(c.word);
      model.origin.push_back(c.skeleton ? kSkeleton : kByInformation);
      model.information.push_back(c.information);
    }
    model.offsets.push_back(static_cast<uint32_t>(model.word.size()));
  }
  return model;
}

/// Gives each connection the weight that it takes over. Returns 1 for each of the others, else 0.
std::vector<float> inheritWeights(const Model& old, const Steered& steered, Model& model) {
  std::vector<float> fresh(model.connections(), 1);
  for (size_t j = 0; j < steered.planned.size(); ++j) {
    const steer::PlannedUnit& unit = steered.planned[j];
    float largest = 0;
    for (uint32_t at = model.offsets[j]; at < model.offsets[j + 1]; ++at) {
      if (const auto taken = unit.weights.find(model.word[at]); taken != unit.weights.end())
        std::tie(model.weight[at], fresh[at]) = std::pair(taken->second, 0.F);
      if (model.origin[at] == kSkeleton && steered.structure.levels[0][model.word[at]] != j)
        model.origin[at] = kByInformation;
      largest = std::max(largest, model.weight[at]);
    }
    for (const uint32_t word : unit.pinned) {
      const size_t at = *positionOf(model, j, word);
      const std::optional<size_t> from =
          unit.kept() ? positionOf(old, unit.ancestors[0], word) : std::nullopt;
      if (!from || old.origin[*from] != kByUser)
        model.weight[at] = std::max({model.weight[at], kLeastByUser, 0.8F * largest});
      model.origin[at] = kByUser;
    }
  }
  return fresh;
}

/// Each old word bias, less what `Optimizer::balance` would have made it. A new word gets the mean.
std::vector<float> learnedOffsets(const Start& start, std::span<const float> centres,
                                  std::span<const float> unigram) {
  const Model& old = start.model;
  std::vector<float> offsets = old.wordBias;
  for (size_t j = 0; j < old.units(); ++j) {
    for (uint32_t at = old.offsets[j]; at < old.offsets[j + 1]; ++at)
      offsets[old.word[at]] += std::log1p(centres[j] * std::expm1(old.weight[at]));
  }
  float sum = 0;
  float count = 1e-9F;
  for (size_t k = 0; k < offsets.size(); ++k) {
    offsets[k] -= unigram[k];
    sum += start.known[k] != 0 ? offsets[k] : 0;
    count += start.known[k] != 0 ? 1.F : 0;
  }
  for (size_t k = 0; k < offsets.size(); ++k) {
    if (start.known[k] == 0) offsets[k] = sum / count;
  }
  return offsets;
}

/// A link that stays keeps its weight. One that goes leaves its mean effect in the biases.
void inheritBiases(const Model& old, std::span<const int32_t> heirs, std::span<const float> centres,
                   Model& model) {
  for (size_t j = 0; j < old.units(); ++j) {
    if (heirs[j] >= 0) model.unitBias[heirs[j]] = old.unitBias[j];
  }
  for (size_t j = 0; j < old.units(); ++j) {
    if (old.parent[j] < 0) continue;
    const auto [first, second] = std::minmax(heirs[j], heirs[old.parent[j]]);
    if (first >= 0 && model.parent[second] == first) {
      model.link[second] = old.link[j];
      continue;
    }
    if (heirs[j] >= 0) model.unitBias[heirs[j]] += old.link[j] * centres[old.parent[j]];
    if (heirs[old.parent[j]] >= 0) model.unitBias[heirs[old.parent[j]]] += old.link[j] * centres[j];
  }
}

/// Two halves that raise the same words would, when both are on, raise them twice over and so draw
/// all the probability. Their link starts at what cancels that.
void linkHalves(const Steered& steered, Model& model) {
  for (size_t j = 0; j < model.units(); ++j) {
    const int32_t other = model.parent[j];
    if (other < 0 || !steered.planned[j].reshaped ||
        steered.planned[j].ancestors != steered.planned[other].ancestors)
      continue;
    const auto logSum = [&](std::initializer_list<size_t> on) {
      std::vector<float> fields = model.wordBias;
      for (const size_t unit : on) {
        for (uint32_t at = model.offsets[unit]; at < model.offsets[unit + 1]; ++at)
          fields[model.word[at]] += model.weight[at];
      }
      double sum = 0;
      for (const float field : fields) sum += std::exp(field);
      return static_cast<float>(std::log(sum));
    };
    const auto sibling = static_cast<size_t>(other);
    model.link[j] = logSum({j}) + logSum({sibling}) - logSum({j, sibling}) - logSum({});
  }
}

Trainer::Memory takenOver(const Start& from, const Steered& steered, const Counts& documents,
                          bool linked) {
  const Model& old = from.model;
  Model model = modelOf(steered.structure, documents, linked);
  std::vector<float> fresh = inheritWeights(old, steered, model);
  Trainer::Memory memory = start(std::move(model), documents, steered.structure.prevalence);
  if (from.held) memory.optimizer.restrain(std::move(fresh));

  std::vector<int32_t> heirs(old.units(), -1);
  std::vector<float> centres(old.units(), 0);
  for (int32_t j = 0; j < steered.planned.size(); ++j) {
    const steer::PlannedUnit& unit = steered.planned[j];
    if (unit.kept()) heirs[unit.ancestors[0]] = j;
    for (const uint32_t ancestor : unit.ancestors)
      centres[ancestor] += memory.optimizer.centre()[j] / static_cast<float>(unit.ancestors.size());
  }
  linkHalves(steered, memory.model);
  if (std::ranges::max(heirs) < 0) return memory;
  const std::vector<float> offsets =
      learnedOffsets(from, centres, logUnigram(documents.wordTotals()));
  for (size_t k = 0; k < offsets.size(); ++k) memory.model.wordBias[k] += offsets[k];
  inheritBiases(old, heirs, centres, memory.model);
  return memory;
}

}  // namespace

Task<Trainer::Memory> startSteered(const Start& from, Steered& steered, const Counts& documents,
                                   bool linked, Work& work) {
  const Counts sample = factors::sampleOf(documents);
  const bool reshaped = std::ranges::any_of(steered.planned, &steer::PlannedUnit::reshaped);
  for (int round = 0; reshaped && round < kScalings; ++round) {
    const Model model =
        withRemoved(takenOver(from, steered, documents, linked).model, steered.removed);
    const Kernel kernel(model, work.pool());
    const Sparse holders = (co_await divide(kernel, sample, work)).shares.transposed();
    for (size_t j = 0; j < steered.planned.size(); ++j) {
      steer::PlannedUnit& unit = steered.planned[j];
      if (!unit.reshaped) continue;
      float size = 1e-6F;
      for (const Cell cell : holders[j]) size += cell.value;
      const float scale =
          std::clamp(std::pow(sizeOf(unit) / size, kScalingPower), 1 / kMostScaling, kMostScaling);
      for (auto& [word, weight] : unit.weights) weight *= scale;
    }
  }
  co_return takenOver(from, steered, documents, linked);
}

Trainer::Memory startSparse(const Structure& structure, const Counts& documents, bool linked) {
  return start(modelOf(structure, documents, linked), documents, structure.prevalence);
}

Trainer::Memory startDense(size_t units, const Counts& documents, uint64_t seed) {
  Random random(seed, {kInitialWeights});
  const double spread = 0.7 / std::sqrt(typicalLength(documents));
  Model model;
  model.parent.assign(units, -1);
  for (size_t unit = 0; unit < units; ++unit) {
    for (uint32_t word = 0; word < documents.words(); ++word) {
      model.word.push_back(word);
      model.weight.push_back(static_cast<float>(spread * random.normal()));
    }
    model.offsets.push_back(static_cast<uint32_t>(model.word.size()));
  }
  model.origin.assign(model.word.size(), kDense);
  model.information.assign(model.word.size(), 0);
  return start(std::move(model), documents, std::vector<float>(units, 0.12F));
}

}  // namespace espalier
