#pragma once

#include <cmath>
#include <numeric>
#include <vector>

#include "core/random.hpp"
#include "corpus/counts.hpp"
#include "sbm/model.hpp"

// Small models, and answers for them by brute force in double precision, straight from the energy.
namespace espalier::testing {

inline Model randomModel(size_t words, size_t units, uint64_t seed, double scale = 1) {
  Random random(seed);
  const auto draw = [&](double size) { return static_cast<float>(size * scale * random.normal()); };
  Model model;
  for (size_t k = 0; k < words; ++k) model.wordBias.push_back(draw(0.5));
  for (uint32_t j = 0; j < units; ++j) {
    model.unitBias.push_back(draw(0.1));
    model.parent.push_back(j == 0 ? -1 : static_cast<int32_t>(random.below(j)));
    model.link.push_back(j == 0 ? 0 : draw(0.1));
    for (uint32_t k = 0; k < words; ++k) {
      if (random.uniform() < 0.5) continue;
      model.word.push_back(k);
      model.weight.push_back(draw(0.6));
    }
    model.offsets.push_back(static_cast<uint32_t>(model.word.size()));
  }
  return model;
}

inline bool isOn(size_t state, size_t unit) {
  return ((state >> unit) & 1) != 0;
}

/// The part of -E / D that has no counts in it, and each word's logit.
inline std::pair<double, std::vector<double>> terms(const Model& model, size_t state) {
  double linear = 0;
  std::vector<double> logits(model.wordBias.begin(), model.wordBias.end());
  for (size_t j = 0; j < model.units(); ++j) {
    if (!isOn(state, j)) continue;
    linear += model.unitBias[j];
    if (model.parent[j] >= 0 && isOn(state, model.parent[j])) linear += model.link[j];
    for (uint32_t at = model.offsets[j]; at < model.offsets[j + 1]; ++at)
      logits[model.word[at]] += model.weight[at];
  }
  return {linear, logits};
}

inline double logTotal(const std::vector<double>& logs) {
  const double largest = *std::max_element(logs.begin(), logs.end());
  double total = 0;
  for (const double value : logs) total += std::exp(value - largest);
  return largest + std::log(total);
}

/// D f(h) for every state.
inline std::vector<double> priorLogs(const Model& model, double length) {
  std::vector<double> logs;
  for (size_t state = 0; state < size_t{1} << model.units(); ++state) {
    const auto [linear, logits] = terms(model, state);
    logs.push_back(length * (linear + logTotal(logits)));
  }
  return logs;
}

/// -E(u, h) for every state.
inline std::vector<double> jointLogs(const Model& model, const Counts& counts, size_t d) {
  std::vector<double> logs;
  for (size_t state = 0; state < size_t{1} << model.units(); ++state) {
    const auto [linear, logits] = terms(model, state);
    logs.push_back(counts.length(d) * linear);
    for (const Entry entry : counts[d]) logs.back() += entry.count * logits[entry.word];
  }
  return logs;
}

inline double logProbability(const Model& model, const Counts& counts, size_t d) {
  return logTotal(jointLogs(model, counts, d)) - logTotal(priorLogs(model, counts.length(d)));
}

inline double exactPerplexity(const Model& model, const Counts& counts) {
  double sum = 0;
  for (size_t d = 0; d < counts.documents(); ++d)
    sum += logProbability(model, counts, d) / counts.length(d);
  return std::exp(-sum / counts.documents());
}

/// The probability of the states that pass a test.
template <class Test>
double chanceOf(const std::vector<double>& logs, const Test& test) {
  const double total = logTotal(logs);
  double sum = 0;
  for (size_t state = 0; state < logs.size(); ++state)
    sum += test(state) ? std::exp(logs[state] - total) : 0;
  return sum;
}

inline void addDense(Counts& counts, const std::vector<uint32_t>& row) {
  std::vector<uint32_t> ids(row.size());
  std::iota(ids.begin(), ids.end(), 0);
  Pool pool(1);
  counts.append({std::vector{0U, static_cast<uint32_t>(row.size())}, ids, row},
                std::vector<int32_t>(ids.begin(), ids.end()), pool);
}

inline Counts randomDocuments(uint32_t words, const std::vector<uint32_t>& lengths, uint64_t seed) {
  Random random(seed);
  Counts counts(words);
  for (const uint32_t length : lengths) {
    std::vector<uint32_t> row(words, 0);
    for (uint32_t token = 0; token < length; ++token) ++row[random.below(words)];
    addDense(counts, row);
  }
  return counts;
}

/// Presence from a planted latent tree: a chain of topics, each with three islands of four words.
inline Counts plantedDocuments(uint32_t topics, size_t documents, uint64_t seed) {
  Random random(seed);
  const auto given = [&](bool parent, double off, double on) {
    return random.uniform() < (parent ? on : off);
  };
  Counts counts(12 * topics);
  while (counts.documents() < documents) {
    std::vector<uint32_t> row;
    bool topic = random.uniform() < 0.3;
    for (uint32_t t = 0; t < topics; ++t) {
      topic = given(topic, 0.2, 0.55);
      for (int i = 0; i < 3; ++i) {
        const bool island = given(topic, 0.06, 0.75);
        for (int w = 0; w < 4; ++w) row.push_back(given(island, 0.04, 0.75) ? 1 : 0);
      }
    }
    if (std::count(row.begin(), row.end(), 1) > 0) addDense(counts, row);
  }
  return counts;
}

}  // namespace espalier::testing
