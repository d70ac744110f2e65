#include "sbm/optimizer.hpp"

#include <cmath>

namespace espalier {
namespace {

/// Little momentum: the negative chains must keep up with the model.
constexpr float kFirst = 0.75F;
constexpr float kSecond = 0.99F;
constexpr float kLargestWeight = 10;

/// How far below an ordinary state's f the barrier holds each word's own state, in nats a token.
/// Among few words, true topics come nearer than that, and the barrier would wear them away.
float marginFor(float entropy) {
  return std::clamp(0.75F * (entropy - 3), 0.5F, 2.3F);
}

[[gnu::always_inline]] inline Lanes gather(const std::vector<float>& values,
                                           const uint32_t* indices, size_t count) {
  const float* from = values.data();
  const auto at = [&](size_t i) { return i < count ? from[indices[i]] : 0; };
  return Lanes{at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)};
}

/// Calls body(at, count) for runs of at most kLanes positions.
template <class Body>
void eachRun(size_t begin, size_t end, const Body& body) {
  // As a type, the usual count gets code of its own, with no tests for the end.
  for (; begin + kLanes <= end; begin += kLanes)
    body(begin, std::integral_constant<size_t, kLanes>{});
  if (begin < end) body(begin, end - begin);
}

/// Brings a word's taps up to date. Returns how much their steps have raised its mean logit, and
/// what its own state gains from them.
[[gnu::noinline]] std::pair<float, float> follow(Kernel& kernel, size_t word,
                                                 std::span<const float> centre) {
  const float* weights = kernel.model.weight.data();
  const float* biases = kernel.model.unitBias.data();
  const uint32_t* position = kernel.positions.data() + kernel.wordOffsets[word];
  float shift = 0;
  float gain = 0;
  for (Kernel::Tap& tap :
       std::span(kernel.taps).subspan(kernel.wordOffsets[word], kernel.tapsOf(word).size())) {
    const float weight = weights[*position++];
    shift += centre[tap.unit] * (weight - std::exchange(tap.weight, weight));
    // Twice the positive part, with no branch to mispredict.
    gain += (weight + biases[tap.unit]) + std::abs(weight + biases[tap.unit]);
  }
  return {shift, gain / 2};
}

}  // namespace

[[gnu::always_inline]] inline Lanes Optimizer::Moments::direction(size_t at, size_t count,
                                                                  Lanes gradient,
                                                                  float correction) {
  const Lanes mean = loaded<kFirst> * loadSome(&first[at], count) + loaded<1 - kFirst> * gradient;
  // The tiny terms keep the moments of a word that never comes from going denormal.
  const Lanes square = loaded<kSecond> * loadSome(&second[at], count) +
                       loaded<1 - kSecond> * gradient * gradient + loaded<1e-25F>;
  storeSome(&first[at], count, mean + loaded<1e-25F>);
  storeSome(&second[at], count, square);
  return correction * mean / (simd::sqrt(square) + loaded<1e-9F>);
}

Optimizer::Optimizer(const Model& model, std::vector<float> rates, std::vector<float> centre)
    : rates_(std::move(rates)),
      centre_(std::move(centre)),
      weights_(model.connections()),
      words_(model.words()),
      units_(model.units()),
      links_(model.units()),
      pressure_(model.words(), 0),
      held_(model.units(), 0),
      pull_(model.connections(), 0),
      anchors_(model.connections(), 0) {}

float Optimizer::lift(const Model& model, size_t unit) {
  // The unigram is taken as the mixture of the unit's off and on states, in proportion `centre`.
  const float centre = centre_[unit];
  Lanes lost{};
  Lanes gained{};
  eachRun(model.offsets[unit], model.offsets[unit + 1], [&](size_t at, auto count) {
    const Lanes factor = simd::exp(loadSome(&model.weight[at], count));
    const Lanes rate = gather(rates_, &model.word[at], count);
    const Lanes scale = loaded<1.F> / (loaded<1.F> + centre * (factor - loaded<1.F>));
    const Lanes off = rate * scale;
    lost += off - rate;
    gained += off * factor - rate;
    storeSome(&pull_[at], count, off * factor * scale);
  });
  return std::log((1 + simd::sum(gained)) / (1 + simd::sum(lost)));
}

void Optimizer::balance(Model& model) {
  for (size_t j = 0; j < model.units(); ++j) {
    held_[j] = lift(model, j);
    model.unitBias[j] -= held_[j];
    for (uint32_t at = model.offsets[j]; at < model.offsets[j + 1]; ++at) {
      model.wordBias[model.word[at]] -= std::log1p(centre_[j] * std::expm1(model.weight[at]));
    }
  }
}

void Optimizer::shrink(Model& model) {
  for (float& weight : model.weight) weight /= 2;
  for (float& weight : anchors_) weight /= 2;
  for (size_t j = 0; j < model.units(); ++j) model.unitBias[j] += held_[j];
  for (size_t k = 0; k < model.words(); ++k) model.wordBias[k] = std::log(rates_[k]);
  balance(model);
}

void Optimizer::prune(Model& model, size_t kept) {
  uint32_t size = 0;
  for (uint32_t j = 0, begin = 0; j < model.units(); ++j) {
    const uint32_t end = model.offsets[j + 1];
    std::vector<uint8_t> stays(end - begin, 0);
    for (const uint32_t at : strongest(model.weight, begin, end, kept)) stays[at - begin] = 1;
    for (uint32_t at = begin; at < end; ++at) {
      if (stays[at - begin] == 0) {
        model.wordBias[model.word[at]] += centre_[j] * model.weight[at];
        continue;
      }
      model.word[size] = model.word[at];
      for (auto* values : {&model.weight, &weights_.first, &weights_.second})
        (*values)[size] = (*values)[at];
      ++size;
    }
    model.offsets[j + 1] = size;
    begin = end;
  }
  model.word.resize(size);
  model.origin.resize(size);
  for (auto* values :
       {&model.weight, &model.information, &weights_.first, &weights_.second, &pull_, &anchors_}) {
    values->resize(size);
  }
  slots_.clear();
  for (size_t j = 0; j < model.units(); ++j) {
    const float before = std::exchange(held_[j], lift(model, j));
    model.unitBias[j] -= held_[j] - before;
  }
}

void Optimizer::step(Model& model, Kernel& kernel, const Gradient& gradient, StepSizes sizes,
                     Pool& pool) {
  if (slots_.empty()) {
    slots_.resize(model.connections());
    for (uint32_t slot = 0; slot < slots_.size(); ++slot) slots_[kernel.positions[slot]] = slot;
    byUser_.clear();
    for (uint32_t at = 0; at < model.origin.size(); ++at) {
      if (model.origin[at] == kByUser) byUser_.push_back(at);
    }
  }
  ++steps_;
  const auto correction =
      static_cast<float>(std::sqrt(1 - std::pow(kSecond, steps_)) / (1 - std::pow(kFirst, steps_)));

  std::vector<float> centred(model.units(), 0);
  for (size_t j = 0; j < model.units(); ++j) {
    const int32_t p = model.parent[j];
    if (p < 0) continue;
    centred[j] =
        gradient.link[j] - centre_[p] * gradient.unitBias[j] - centre_[j] * gradient.unitBias[p];
  }
  eachRun(0, model.units(), [&](size_t at, size_t count) {
    const Lanes bias =
        units_.direction(at, count, loadSome(&gradient.unitBias[at], count), correction);
    const Lanes link = links_.direction(at, count, loadSome(&centred[at], count), correction);
    for (size_t j = at; j < at + count; ++j) {
      model.unitBias[j] += sizes.unitBias * bias[j - at];
      const int32_t p = model.parent[j];
      if (p < 0) continue;
      const float change = sizes.link * link[j - at];
      model.link[j] += change;
      model.unitBias[j] -= change * centre_[p];
      model.unitBias[p] -= change * centre_[j];
    }
  });

  pool.ranges(model.units(), 4, [&](size_t begin, size_t end, int) {
    for (size_t j = begin; j < end; ++j) {
      if (steps_ % 8 == 0) {
        centre_[j] += 0.16F * (std::clamp(gradient.mean[j], 0.01F, 0.99F) - centre_[j]);
        held_[j] = lift(model, j);
      }
      eachRun(model.offsets[j], model.offsets[j + 1], [&](size_t at, auto count) {
        const Lanes weight = loadSome(&model.weight[at], count);
        const Lanes slope =
            gather(gradient.taps, &slots_[at], count) -
            centre_[j] * gather(gradient.wordBias, &model.word[at], count) -
            gradient.unitBias[j] * loadSome(&pull_[at], count) -
            sizes.decay * (weight - loadSome(&anchors_[at], count)) -
            gather(pressure_, &model.word[at], count) * indicator(weight + model.unitBias[j] > 0);
        Lanes change = sizes.weight * weights_.direction(at, count, slope, correction);
        if (!mobility_.empty()) change *= loadSome(&mobility_[at], count);
        const Lanes moved = weight + change;
        storeSome(&model.weight[at], count,
                  simd::min(simd::max(moved, splat(loaded<-kLargestWeight>)),
                            splat(loaded<kLargestWeight>)));
      });
      for (const uint32_t at :
           std::ranges::subrange(std::ranges::lower_bound(byUser_, model.offsets[j]),
                                 std::ranges::lower_bound(byUser_, model.offsets[j + 1])))
        model.weight[at] = std::max(model.weight[at], kLeastByUser);
      const float before = std::exchange(held_[j], lift(model, j));
      model.unitBias[j] -= held_[j] - before;
      kernel.refreshUnit(j);
    }
  });

  Lanes mass{};
  Lanes entropy{};
  eachRun(0, model.words(), [&](size_t at, size_t count) {
    const Lanes rate = loadSome(&rates_[at], count);
    entropy -= rate * simd::log(rate + 1e-20F);
    mass += simd::exp(loadSome(&model.wordBias[at], count)) * indicator(maskOf((1U << count) - 1));
  });
  const float level = std::log(simd::sum(mass));
  const float margin = marginFor(simd::sum(entropy));
  const float force = sizes.barrier / std::sqrt(static_cast<float>(model.words()));
  pool.ranges(model.words(), size_t{8} * kLanes, [&](size_t begin, size_t end, int) {
    eachRun(begin, end, [&](size_t at, size_t count) {
      const Lanes bias =
          words_.direction(at, count, loadSome(&gradient.wordBias[at], count), correction);
      for (size_t k = at; k < at + count; ++k) {
        const auto [shift, gain] = follow(kernel, k, centre_);
        const float peak = model.wordBias[k] - level + gain;
        pressure_[k] = force * std::sqrt(rates_[k]) * std::max(0.F, peak + margin);
        model.wordBias[k] += sizes.wordBias * bias[k - at] - shift;
      }
    });
  });
}

}  // namespace espalier
