#pragma once

#include "sbm/gradient.hpp"

namespace espalier {

struct StepSizes {
  void scale(float factor) {
    for (float* size : {&weight, &wordBias, &unitBias, &link}) *size *= factor;
  }

  float weight = 0;
  float wordBias = 0;
  float unitBias = 0;
  float link = 0;
  /// Taken off each weight's gradient, times the weight.
  float decay = 0;
  /// The stiffness of the barrier against one-word modes.
  float barrier = 0;
};

/// Adam in centred coordinates, applied to the plain parameters.
///
/// A weight's step comes with the changes to its word's and its unit's bias that keep the word's
/// mean rate and the unit's prior as they were; a link's step likewise. Without that, each step
/// would mostly shift the biases, and long documents magnify any such shift.
///
/// The barrier: turning on every unit with a_j + W_jk > 0 gives a state that emits little but word
/// k, with f of about b_k + Σ_j max(0, a_j + W_jk). No chain that starts at a document finds it,
/// yet once its f passes that of ordinary states it takes all of Z. There are only K such states,
/// so every step presses down on those that come near.
class Optimizer {
 public:
  Optimizer() = default;
  /// `rates` is the unigram, and `centre` each unit's mean.
  Optimizer(const Model& model, std::vector<float> rates, std::vector<float> centre);

  /// Sets the biases of a new model to suit its weights.
  void balance(Model& model);

  /// Makes the weights decay towards what they are now, and not towards zero.
  void anchor(const Model& model) { anchors_ = model.weight; }

  /// Halves the weights of a model that `balance` has just set up.
  void shrink(Model& model);

  void step(Model& model, Kernel& kernel, const Gradient& gradient, StepSizes sizes, Pool& pool);

  /// Keeps only each unit's `kept` connections of largest |W|, and mends the biases to suit.
  void prune(Model& model, size_t kept);

  /// From now on a weight's steps are multiplied by its `mobility`: 0 holds it as it is.
  void restrain(std::vector<float> mobility) { mobility_ = std::move(mobility); }

  [[nodiscard]] const std::vector<float>& centre() const { return centre_; }

  void archive(Archive& bytes) {
    bytes(steps_, rates_, centre_, weights_, words_, units_, links_, pressure_, held_, pull_,
          mobility_, anchors_);
  }

 private:
  struct Moments {
    explicit Moments(size_t size = 0) : first(size, 0), second(size, 0) {}
    /// Adam's direction for `count` parameters from position `at`.
    Lanes direction(size_t at, size_t count, Lanes gradient, float correction);
    void archive(Archive& bytes) { bytes(first, second); }

    std::vector<float> first;
    std::vector<float> second;
  };

  /// How much a unit's weights raise its prior log-odds per token; also sets `pull_`.
  float lift(const Model& model, size_t unit);

  uint32_t steps_ = 0;
  std::vector<float> rates_;
  std::vector<float> centre_;
  Moments weights_;
  Moments words_;
  Moments units_;
  Moments links_;
  /// The barrier's force on each word.
  std::vector<float> pressure_;
  /// The lift that each unit's bias now offsets.
  std::vector<float> held_;
  /// The derivative of the lift by each weight.
  std::vector<float> pull_;
  /// Empty if every weight is free.
  std::vector<float> mobility_;
  std::vector<float> anchors_;
  std::vector<uint32_t> slots_;
  /// The positions of the connections that the user made.
  std::vector<uint32_t> byUser_;
};

}  // namespace espalier
