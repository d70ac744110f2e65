#include "sbm/token_chains.hpp"

#include <utility>

namespace espalier {

TokenChains::TokenChains(const Model& model)
    : model_(model),
      sampler_(model.words()),
      posterior_(model.parent),
      marginals_(model.units()),
      uniforms_(blocksOf(model.units()) * kLanes) {}

/// Samples the units, and moves the logits by those that changed, which are few.
void TokenChains::resample(int lane, LaneRandom& random) {
  for (size_t at = 0; at < uniforms_.size(); at += kLanes)
    simd::store(&uniforms_[at], random.uniform());
  uint8_t* hidden = lanes_[lane].hidden.data();
  float* logits = lanes_[lane].logits.data();
  const float* chances[2] = {floatsOf(posterior_.givenOff) + lane,
                             floatsOf(posterior_.givenOn) + lane};
  const uint32_t* word = model_.word.data();
  const float* weight = model_.weight.data();
  for (size_t j = 0; j < model_.units(); ++j) {
    const uint8_t above = hidden[std::max(model_.parent[j], 0)];
    const uint8_t on = uniforms_[j] < chances[above][j * kLanes] ? 1 : 0;
    if (std::exchange(hidden[j], on) == on) continue;
    const float sign = on != 0 ? 1 : -1;
    const uint32_t end = model_.offsets[j + 1];
#pragma GCC unroll 4
    for (uint32_t at = model_.offsets[j]; at < end; ++at) logits[word[at]] += sign * weight[at];
  }
}

void TokenChains::observe(std::span<TokenChain* const> chains, Observed TokenChain::* side) {
  posterior_.marginals(marginals_);
  for (size_t lane = 0; lane < chains.size(); ++lane) {
    auto& [tokens, on, pair] = chains[lane]->*side;
    const float* marginals = floatsOf(marginals_) + lane;
    const float* given = floatsOf(posterior_.givenOn) + lane;
    on.resize(model_.units());
    pair.resize(on.size());
    for (size_t j = 0; j < on.size(); ++j) {
      on[j] = marginals[j * kLanes];
      pair[j] = model_.parent[j] < 0 ? 0 : given[j * kLanes] * on[model_.parent[j]];
    }
  }
}

void TokenChains::run(const WordRows& rows, const Counts& documents,
                      std::span<TokenChain* const> chains, int rounds) {
  Lanes length{};
  std::fill(posterior_.field.begin(), posterior_.field.end(), Lanes{});
  for (int lane = 0; lane < chains.size(); ++lane) {
    std::vector<Token>& tokens = chains[lane]->start.tokens;
    tokens.clear();
    for (const Entry entry : documents[chains[lane]->document]) {
      tokens.push_back({entry.word, static_cast<float>(entry.count)});
    }
    length[lane] = static_cast<float>(documents.length(chains[lane]->document));
    rows.fields(tokens, length[lane], posterior_.field, lane);
    lanes_[lane].hidden.assign(model_.units(), 0);
    sampler_.pad(model_.wordBias, lanes_[lane].logits);
  }
  posterior_.upward(model_.link, length);
  observe(chains, &TokenChain::start);
  for (int round = 0; round < rounds; ++round) {
    for (int lane = 0; lane < chains.size(); ++lane) {
      TokenChain& chain = *chains[lane];
      resample(lane, chain.random);
      sampler_.draw(lanes_[lane].logits, documents.length(chain.document), chain.random,
                    chain.end.tokens);
      rows.fields(chain.end.tokens, length[lane], posterior_.field, lane);
    }
    posterior_.upward(model_.link, length);
  }
  observe(chains, &TokenChain::end);
}

}  // namespace espalier
