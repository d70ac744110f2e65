#include "cibp/columns.hpp"
#include "cibp/moves.hpp"

namespace espalier::cibp {
namespace {

/// A sweep offers each child a quarter of its possible edges to add or drop, or in a wide layer
/// about kMostOffered. With fewer, a sweep is cheaper and edges change more slowly.
constexpr size_t kFewestTurns = 4;
constexpr size_t kMostOffered = 12;

/// Lets the children choose their edges independently, and so in parallel. Each dish's chance is
/// drawn given its customers; its first customer in a random order keeps it, and earlier ones stay
/// away, so that no dish is lost and the update is an exact Gibbs step.
struct Buffet {
  Buffet(const Layer& dishes, size_t customers, double beta, Random& random)
      : rank(shuffled(customers, random)) {
    for (const std::vector<float>& weights : dishes.down) {
      uint32_t first = ~0U;
      double taken = 0;
      for (size_t i = 0; i < customers; ++i) {
        if (weights[i] == 0) continue;
        first = std::min(first, rank[i]);
        ++taken;
      }
      keeper.push_back(first);
      const double yes = random.gamma(taken);
      odds.push_back(yes / (random.gamma(beta + static_cast<double>(customers) - taken) + 1e-100));
    }
  }

  std::vector<uint32_t> rank;
  std::vector<uint32_t> keeper;
  std::vector<double> odds;
};

/// Uniform and normal numbers, made eight at a time.
class Draws {
 public:
  explicit Draws(Random source) : random_(source) {}

  std::pair<float, float> next() {
    if (used_ % kLanes == 0) {
      uniform_ = random_.uniform();
      normal_ = random_.normal();
    }
    const size_t lane = used_++ % kLanes;
    return {float{uniform_[lane]}, float{normal_[lane]}};
  }

 private:
  LaneRandom random_;
  Lanes uniform_{};
  Lanes normal_{};
  size_t used_ = 0;
};

/// The parents' values less their means, in a random order. A weight on a centred column moves the
/// bias with it, so that a parent that is nearly always on can still gain and lose edges.
struct Design {
  Design(const Network& network, size_t layer, Random& random)
      : order(shuffled(network.layers[layer].width(), random)) {
    for (const uint32_t unit : order) {
      const std::span<const Lanes> u = network.u(layer, unit);
      means.push_back(centre(columns.emplace_back(u.begin(), u.end()), network.images));
    }
    gram.resize(order.size() * order.size());
  }

  void fillGram(size_t k) {
    for (size_t j = 0; j <= k; ++j)
      gram[k * order.size() + j] = gram[j * order.size() + k] = dot(columns[k], columns[j]);
  }

  std::vector<uint32_t> order;
  std::vector<LaneArray> columns;
  std::vector<float> means;
  std::vector<float> gram;
};

/// A draw that keeps a Gaussian, and lands on the far side of its mean from `value`.
double relaxed(double value, double mean, double precision, double normal) {
  return mean - kOvershoot * (value - mean) + kJitter * normal / std::sqrt(precision);
}

/// An edge that exists or is on offer. Only a `free` one may be added or dropped.
struct Edge {
  size_t column;
  bool free;
  float cross;
};

/// What each child in turn uses, since threads that allocate wait for one another.
struct Scratch {
  Draws draws;
  /// By column.
  std::vector<float> weights;
  std::vector<Edge> edges;
  LaneArray z;
};

/// One child's regression on its parents and a constant. Returns its log-likelihood.
double updateChild(Network& network, size_t layer, size_t child, const Design& design,
                   const Buffet& buffet, Scratch& scratch, Random& random) {
  std::vector<float>& weights = scratch.weights;
  std::vector<Edge>& edges = scratch.edges;
  LaneArray& z = scratch.z;
  Layer& own = network.layers[layer];
  Layer& above = network.layers[layer + 1];
  const size_t parents = above.width();
  const auto images = static_cast<double>(network.images);
  z.assign(network.z(layer, child).begin(), network.z(layer, child).end());
  const double average = centre(z, network.images);

  edges.clear();
  const size_t turns = std::max(kFewestTurns, parents / kMostOffered);
  for (size_t k = 0, offered = random.below(static_cast<uint32_t>(turns)); k < parents; ++k) {
    const size_t parent = design.order[k];
    const bool free = k == offered && buffet.rank[child] > buffet.keeper[parent];
    if (k == offered) offered += turns;
    weights[k] = above.down[parent][child];
    if (free || weights[k] != 0) edges.push_back({k, free, dot(design.columns[k], z)});
  }
  const auto unexplained = [&](const Edge& edge) {
    return edge.cross -
           dot(std::span(design.gram).subspan(edge.column * parents, parents), weights);
  };

  const double noise = own.precision[child];
  const Hyper& hyper = own.hyper;
  double bias = own.bias[child];
  for (const Edge& edge : edges) {
    const size_t k = edge.column;
    const double offset = design.means[k];
    const double old = std::exchange(weights[k], 0);
    bias += old * offset;
    const double precision = hyper.weightPrecision + noise * design.gram[k * parents + k] +
                             hyper.biasPrecision * offset * offset;
    const double mean =
        (noise * unexplained(edge) + hyper.biasPrecision * bias * offset) / precision;
    const auto [uniform, normal] = scratch.draws.next();
    const auto odds = [&] {
      return buffet.odds[design.order[k]] * std::sqrt(hyper.weightPrecision / precision) *
             std::exp(std::min(precision * mean * mean / 2, 200.0));
    };
    if (!edge.free || uniform < (1 - uniform) * odds()) {
      weights[k] = asEdge(old == 0 ? mean + normal / std::sqrt(precision)
                                   : relaxed(old, mean, precision, normal));
    }
    bias -= weights[k] * offset;
    above.down[design.order[k]][child] = weights[k];
  }

  double rest = average;
  const double square = dot(z, z);
  double residual = square;
  for (const Edge& edge : edges) {
    const float weight = weights[edge.column];
    if (weight == 0) continue;
    rest -= weight * design.means[edge.column];
    residual -= weight * (edge.cross + unexplained(edge));
  }
  const double certainty = hyper.biasPrecision + noise * images;
  bias = relaxed(bias, noise * images * rest / certainty, certainty, scratch.draws.next().second);
  own.bias[child] = static_cast<float>(bias);
  residual = std::max(residual, 1e-6 * square) + images * (rest - bias) * (rest - bias);

  const GammaPrior prior{network.prior(layer).noiseShape, hyper.noiseRate};
  const double precision =
      prior.draw(random, images / 2, (residual + network.blurOf(layer, child)) / 2);
  own.precision[child] = static_cast<float>(precision);
  return (images * std::log(precision / (2 * std::numbers::pi)) - precision * residual) / 2;
}

}  // namespace

Task<double> updateParameters(Network& network, size_t layer, Random& random, Work& work) {
  const Layer& own = network.layers[layer];
  const Buffet buffet(network.layers[layer + 1], own.width(), own.hyper.beta, random);
  Design design(network, layer + 1, random);
  for (size_t k = 0; k < design.order.size(); ++k) {
    design.fillGram(k);
    if (k % 16 == 15) co_await work.pause();
  }
  Scratch scratch{Draws(Random(random.bits())), std::vector<float>(design.order.size())};
  double likelihood = 0;
  for (size_t child = 0; child < own.width(); ++child) {
    likelihood += updateChild(network, layer, child, design, buffet, scratch, random);
    if (child % 16 == 15) co_await work.pause();
  }
  co_return likelihood;
}

}  // namespace espalier::cibp
