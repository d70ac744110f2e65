#include <numeric>

#include "cibp/matrices.hpp"
#include "cibp/moves.hpp"

namespace espalier::cibp {
namespace {

/// Lets the children choose their edges independently, and so in parallel. Each dish's chance is
/// drawn given its customers; its first customer in a random order keeps it, and earlier ones stay
/// away, so that no dish is lost and the update is an exact Gibbs step.
struct Buffet {
  Buffet(const Layer& dishes, size_t customers, double beta, Random& random) : rank(customers) {
    std::iota(rank.begin(), rank.end(), 0);
    random.shuffle(std::span(rank));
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

/// One child's regression on its parents and a constant, from the Gram matrix and its cross
/// products.
double updateChild(Network& network, size_t layer, size_t child, const MatrixXf& gram,
                   const Eigen::VectorXf& cross, const Buffet& buffet, Random random) {
  Layer& own = network.layers[layer];
  Layer& above = network.layers[layer + 1];
  const auto parents = static_cast<Index>(above.width());
  Eigen::VectorXf weights(parents + 1);
  for (Index k = 0; k < parents; ++k) weights[k] = above.down[k][child];
  weights[parents] = own.bias[child];
  Eigen::VectorXf fit = cross - gram * weights;

  Draws draws(Random(random.bits()));
  for (Index k = 0; k <= parents; ++k) {
    const bool isBias = k == parents;
    if (!isBias && buffet.rank[child] < buffet.keeper[k]) continue;
    const WeightPosterior posterior(fit[k] + weights[k] * gram(k, k), gram(k, k),
                                    own.precision[child],
                                    isBias ? own.hyper.biasPrecision : own.hyper.weightPrecision);
    const auto [uniform, normal] = draws.next();
    const bool kept = isBias || buffet.rank[child] == buffet.keeper[k] ||
                      uniform < (1 - uniform) * buffet.odds[k] * posterior.odds;
    const float weight = kept ? posterior.draw(normal) : 0;
    if (weight != weights[k]) fit -= (weight - weights[k]) * gram.col(k);
    weights[k] = weight;
    (isBias ? own.bias[child] : above.down[k][child]) = weight;
  }

  const double square =
      asMatrix(own.z, network.blocks()).col(static_cast<Index>(child)).squaredNorm();
  const double residual = std::max(square - weights.dot(cross + fit), 1e-6 * square);
  const auto images = static_cast<double>(network.images);
  const GammaPrior prior{network.prior(layer).noiseShape, own.hyper.noiseRate};
  const double precision = prior.draw(random, images / 2, residual / 2);
  own.precision[child] = static_cast<float>(precision);
  return (images * std::log(precision / (2 * std::numbers::pi)) - precision * residual) / 2;
}

}  // namespace

Task<double> updateParameters(Network& network, size_t layer, Random& random, Work& work) {
  Layer& own = network.layers[layer];
  const size_t blocks = network.blocks();
  const Buffet buffet(network.layers[layer + 1], own.width(), own.hyper.beta, random);
  LaneArray columns = network.layers[layer + 1].u;
  for (size_t block = 0; block < blocks; ++block) columns.push_back(network.real(block));
  const auto design = asMatrix(columns, blocks);
  MatrixXf gram(design.cols(), design.cols());
  work.pool().ranges(design.cols(), 8, [&](size_t begin, size_t end, int) {
    const auto first = static_cast<Index>(begin);
    const auto count = static_cast<Index>(end - begin);
    gram.middleCols(first, count).noalias() = design.transpose() * design.middleCols(first, count);
  });

  const uint64_t seed = random.bits();
  const size_t grain = std::clamp<size_t>(own.width() / 32, 8, 64);
  std::vector<double> likelihoods(own.width());
  for (size_t first = 0; first < own.width(); first += 32 * grain) {
    work.pool().ranges(
        std::min(32 * grain, own.width() - first), grain, [&](size_t begin, size_t end, int) {
          const MatrixXf cross =
              design.transpose() *
              asMatrix(own.z, blocks)
                  .middleCols(static_cast<Index>(first + begin), static_cast<Index>(end - begin));
          for (size_t child = first + begin; child < first + end; ++child) {
            likelihoods[child] = updateChild(network, layer, child, gram,
                                             cross.col(static_cast<Index>(child - first - begin)),
                                             buffet, Random(seed, {child}));
          }
        });
    co_await work.pause();
  }
  co_return std::accumulate(likelihoods.begin(), likelihoods.end(), 0.0);
}

}  // namespace espalier::cibp
