#include "hlta/local_em.hpp"

namespace espalier::hlta {
namespace {

constexpr int kSteps = 50;
constexpr float kTolerance = 0.01F;

Lanes chance(Lanes on, unsigned state) {
  return (state & 1) != 0 ? on : 1.F - on;
}

/// A table under estimation, with its expected counts.
struct Free {
  explicit Free(Lanes off, Lanes on) : p{off, on} {}
  explicit Free(LaneRandom& random) : p{} {
    for (Lanes& value : p) value = 0.02F + 0.96F * random.uniform();
  }
  explicit Free(Table table)
      : Free(splat(static_cast<float>(table[0])), splat(static_cast<float>(table[1]))) {}

  void count(int parent, unsigned state, Lanes weight) {
    all[parent] += weight;
    if ((state & 1) != 0) ones[parent] += weight;
  }

  void update() {
    for (int s = 0; s < 2; ++s) {
      p[s] = smoothed(ones[s], all[s]);
      ones[s] = all[s] = Lanes{};
    }
  }

  [[nodiscard]] Table at(int lane) const { return {p[0][lane], p[1][lane]}; }

  Lanes p[2];
  Lanes ones[2] = {};
  Lanes all[2] = {};
};

/// Repeats a step that returns the log-likelihood until every start settles; gives the best lane.
template <class Step>
int converge(const Step& step) {
  Lanes likelihood = step();
  for (int i = 1; i < kSteps; ++i) {
    const Lanes before = std::exchange(likelihood, step());
    if (bitsOf(simd::abs(likelihood - before) > kTolerance) == 0) break;
  }
  int best = 0;
  for (int lane = 1; lane < kLanes; ++lane) {
    if (likelihood[lane] > likelihood[best]) best = lane;
  }
  return best;
}

/// P(Y = state, a, b) for each pattern of the anchors.
std::array<std::array<float, 2>, 4> joint(const Anchored& y) {
  std::array<std::array<float, 2>, 4> result{};
  for (unsigned ab = 0; ab < 4; ++ab) {
    for (int s = 0; s < 2; ++s) {
      result[ab][s] =
          static_cast<float>(hlta::chance(y.prior, s == 1) * hlta::chance(y.a[s], (ab & 1) != 0) *
                             hlta::chance(y.b[s], (ab & 2) != 0));
    }
  }
  return result;
}

/// One E step of Y -> Z -> (w, x), with Y's side frozen.
Lanes expectBranch(const std::array<std::array<float, 2>, 4>& top, std::span<const float> patterns,
                   Free& z, Free& w, Free& x) {
  Lanes likelihood{};
  for (unsigned wx = 0; wx < 4; ++wx) {
    Lanes below[2][2];
    for (int t = 0; t < 2; ++t) {
      const Lanes leaves = chance(w.p[t], wx) * chance(x.p[t], wx >> 1);
      for (int s = 0; s < 2; ++s) below[s][t] = chance(z.p[s], t) * leaves;
    }
    Lanes share[2] = {};
    for (unsigned ab = 0; ab < 4; ++ab) {
      const float n = patterns[wx * 4 + ab];
      if (n == 0) continue;
      const Lanes total =
          top[ab][0] * (below[0][0] + below[0][1]) + top[ab][1] * (below[1][0] + below[1][1]);
      likelihood += n * simd::log(total);
      const Lanes scale = n / total;
      for (int s = 0; s < 2; ++s) share[s] += top[ab][s] * scale;
    }
    for (int t = 0; t < 2; ++t) {
      for (int s = 0; s < 2; ++s) z.count(s, t, share[s] * below[s][t]);
      const Lanes weight = share[0] * below[0][t] + share[1] * below[1][t];
      w.count(t, wx, weight);
      x.count(t, wx >> 1, weight);
    }
  }
  return likelihood;
}

}  // namespace

Triple fitTriple(std::span<const float> patterns, LaneRandom& random) {
  Free prior(random);
  Free leaves[3] = {Free(random), Free(random), Free(random)};
  const int best = converge([&] {
    Lanes likelihood{};
    for (unsigned pattern = 0; pattern < 8; ++pattern) {
      Lanes p[2];
      for (int s = 0; s < 2; ++s) {
        p[s] = chance(prior.p[0], s);
        for (int v = 0; v < 3; ++v) p[s] *= chance(leaves[v].p[s], pattern >> v);
      }
      likelihood += patterns[pattern] * simd::log(p[0] + p[1]);
      const Lanes scale = patterns[pattern] / (p[0] + p[1]);
      for (int s = 0; s < 2; ++s) {
        prior.count(0, s, p[s] * scale);
        for (int v = 0; v < 3; ++v) leaves[v].count(s, pattern >> v, p[s] * scale);
      }
    }
    prior.update();
    for (Free& leaf : leaves) leaf.update();
    return likelihood;
  });
  return {{prior.p[0][best], leaves[0].at(best), leaves[1].at(best)}, leaves[2].at(best)};
}

Table fitChild(const Anchored& y, std::span<const float> patterns, LaneRandom& random) {
  const auto top = joint(y);
  Free x(random);
  return x.at(converge([&] {
    Lanes likelihood{};
    for (unsigned pattern = 0; pattern < 8; ++pattern) {
      Lanes p[2];
      for (int s = 0; s < 2; ++s) p[s] = top[pattern & 3][s] * chance(x.p[s], pattern >> 2);
      likelihood += patterns[pattern] * simd::log(p[0] + p[1]);
      const Lanes scale = patterns[pattern] / (p[0] + p[1]);
      for (int s = 0; s < 2; ++s) x.count(s, pattern >> 2, p[s] * scale);
    }
    x.update();
    return likelihood;
  }));
}

Branch fitBranch(const Anchored& y, std::span<const float> patterns, LaneRandom& random) {
  const auto top = joint(y);
  Free z(random);
  Free w(random);
  Free x(random);
  const int best = converge([&] {
    const Lanes likelihood = expectBranch(top, patterns, z, w, x);
    for (Free* table : {&z, &w, &x}) table->update();
    return likelihood;
  });
  return {z.at(best), w.at(best), x.at(best)};
}

Table fitBridge(const Anchored& y, const Anchored& z, std::span<const float> patterns) {
  const auto top = joint(y);
  // The likelihood is concave in this one table, so one start is enough.
  Free link(Table{z.prior, z.prior});
  Free a(z.a);
  Free b(z.b);
  return link.at(converge([&] {
    const Lanes likelihood = expectBranch(top, patterns, link, a, b);
    link.update();
    return likelihood;
  }));
}

}  // namespace espalier::hlta
