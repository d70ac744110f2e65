#include <numeric>

#include "cibp/columns.hpp"
#include "cibp/completion.hpp"
#include "cibp/images.hpp"
#include "core/streams.hpp"

namespace espalier::cibp {
namespace {

/// Fantasies are drawn in batches up to these limits, which bound the time and the memory.
constexpr size_t kBatch = 256;
constexpr size_t kMostFantasies = 128'000;
constexpr size_t kMostPixels = 25'000'000;
/// The plane is fitted to this many. Fewer follow the networks' bends more closely, and more
/// noisily.
constexpr size_t kNeighbours = 2000;
/// The shown pixels are reduced to at most this many principal directions.
constexpr size_t kMostDirections = 48;
/// The plane's ridge, as a share of the shown pixels' total variance. More flattens the plane.
constexpr float kRidge = 0.0005F;

using Vector = std::vector<float>;

void addScaled(std::span<float> sum, float scale, std::span<const float> more) {
  for (size_t i = 0; i < sum.size(); ++i) sum[i] += scale * more[i];
}

Vector gather(std::span<const float> image, std::span<const uint32_t> wanted) {
  Vector values(wanted.size());
  for (size_t k = 0; k < wanted.size(); ++k) values[k] = image[wanted[k]];
  return values;
}

/// Orthonormal vectors that span the directions in which centred images vary most.
std::vector<Vector> principalDirections(std::span<const Vector> images, float ridge) {
  constexpr int kPowerSteps = 4;
  const size_t size = images[0].size();
  std::vector<Vector> basis(std::min(size, kMostDirections), Vector(size, 0));
  for (size_t k = 0; k < basis.size(); ++k) basis[k][k * size / basis.size()] = 1;
  for (int step = 0; step < kPowerSteps && basis.size() < size; ++step) {
    for (size_t k = 0; k < basis.size(); ++k) {
      // The ridge keeps a direction in which nothing varies from vanishing.
      Vector next(size, 0);
      addScaled(next, ridge * static_cast<float>(images.size()), basis[k]);
      for (const Vector& image : images) addScaled(next, dot(image, basis[k]), image);
      for (size_t j = 0; j < k; ++j) addScaled(next, -dot(next, basis[j]), basis[j]);
      const float length = std::sqrt(dot(next, next));
      for (float& value : next) value /= length;
      basis[k] = std::move(next);
    }
  }
  return basis;
}

/// By Gauss-Jordan elimination, which needs no pivoting for a positive definite matrix.
Vector solve(std::vector<Vector> matrix, Vector right) {
  for (size_t k = 0; k < right.size(); ++k) {
    for (size_t row = 0; row < right.size(); ++row) {
      if (row == k) continue;
      const float factor = -matrix[row][k] / matrix[k][k];
      addScaled(matrix[row], factor, matrix[k]);
      right[row] += factor * right[k];
    }
  }
  for (size_t k = 0; k < right.size(); ++k) right[k] /= matrix[k][k];
  return right;
}

class Fantasies {
 public:
  /// Makes room for `count`, and takes its directions from a few.
  Fantasies(const Completion& task, size_t count, std::span<const Vector> batches)
      : shown_(task.pixels(false)), hidden_(task.pixels(true)), count_(count) {
    std::vector<Vector> images;
    for (const std::span<const float> batch : batches) {
      for (size_t at = 0; at < batch.size(); at += task.hidden.size())
        images.push_back(gather(batch.subspan(at), shown_));
    }
    const float share = 1 / static_cast<float>(images.size());
    Vector mean(shown_.size(), 0);
    for (const Vector& image : images) addScaled(mean, share, image);
    for (Vector& image : images) {
      addScaled(image, -1, mean);
      ridge_ += kRidge * share * dot(image, image);
    }
    basis_ = principalDirections(images, ridge_);
    scores_.resize(count * basis_.size());
    answers_.resize(count * hidden_.size());
  }

  void set(size_t index, std::span<const float> image) {
    std::ranges::copy(score(image), scores_.data() + index * basis_.size());
    for (size_t k = 0; k < hidden_.size(); ++k)
      answers_[index * hidden_.size() + k] =
          static_cast<uint8_t>(std::lrint(255 * image[hidden_[k]]));
  }

  /// With the height of the plane through the nearest fantasies, which count less with distance.
  void fillIn(std::span<float> image) const {
    const Vector query = score(image);
    const size_t size = query.size();
    std::vector<std::pair<float, uint32_t>> nearest(count_);
    for (uint32_t i = 0; i < count_; ++i)
      nearest[i] = {dot(scores(i), scores(i)) - 2 * dot(scores(i), query), i};
    const size_t count = std::min(kNeighbours, count_ - 1);
    std::partial_sort(nearest.data(), nearest.data() + count + 1, nearest.data() + count_);

    Vector weights(count);
    for (size_t i = 0; i < count; ++i) weights[i] = nearest[count].first - nearest[i].first + 1e-6F;
    const float total = std::accumulate(weights.begin(), weights.end(), 0.F);
    Vector middle(size, 0);
    for (size_t i = 0; i < count; ++i)
      addScaled(middle, weights[i] /= total, scores(nearest[i].second));
    Vector apart(size);
    const auto fromMiddle = [&](std::span<const float> point) -> const Vector& {
      std::ranges::transform(point, middle, apart.begin(), std::minus{});
      return apart;
    };
    std::vector<Vector> spread(size, Vector(size, 0));
    for (size_t i = 0; i < count; ++i) {
      const Vector& offset = fromMiddle(scores(nearest[i].second));
      for (size_t k = 0; k < size; ++k) addScaled(spread[k], weights[i] * offset[k], offset);
    }
    for (size_t k = 0; k < size; ++k) spread[k][k] += ridge_;
    const Vector lean = solve(std::move(spread), fromMiddle(query));

    Vector sum(hidden_.size(), 0);
    for (size_t i = 0; i < count; ++i) {
      const float weight = weights[i] * (1 + dot(fromMiddle(scores(nearest[i].second)), lean));
      const uint8_t* answer = &answers_[nearest[i].second * sum.size()];
      for (size_t k = 0; k < sum.size(); ++k) sum[k] += weight * static_cast<float>(answer[k]);
    }
    for (size_t k = 0; k < sum.size(); ++k) image[hidden_[k]] = std::clamp(sum[k] / 255, 0.F, 1.F);
  }

 private:
  [[nodiscard]] Vector score(std::span<const float> image) const {
    const Vector shown = gather(image, shown_);
    Vector along(basis_.size());
    for (size_t k = 0; k < along.size(); ++k) along[k] = dot(basis_[k], shown);
    return along;
  }

  [[nodiscard]] std::span<const float> scores(size_t index) const {
    return std::span(scores_).subspan(index * basis_.size(), basis_.size());
  }

  std::vector<uint32_t> shown_;
  std::vector<uint32_t> hidden_;
  size_t count_;
  float ridge_ = 1e-6F;
  std::vector<Vector> basis_;
  /// By fantasy: its shown pixels along the basis, and its hidden ones from 0 to 255.
  Vector scores_;
  std::vector<uint8_t> answers_;
};

}  // namespace

Task<std::vector<float>> completeByFantasies(Completion task, Work& work) {
  const size_t pixels = task.hidden.size();
  Vector out(task.images.begin(), task.images.end());
  if (task.pixels(true).empty()) co_return out;
  const size_t networks = task.networks.size();
  const size_t rounds = std::min(kMostFantasies, kMostPixels / pixels) / kBatch / networks + 1;
  const auto draw = [&](size_t round, size_t n, size_t count) {
    return observe(task.networks[n], count, Random(task.seed, {kNetworkCompletion, round, n}));
  };
  std::vector<Vector> few(networks);
  work.pool().each(networks,
                   [&](size_t n, int) { few[n] = draw(rounds, n, 4 * kBatch / networks + 1); });
  Fantasies fantasies(task, rounds * networks * kBatch, few);
  few.clear();
  for (size_t round = 0; round < rounds; ++round) {
    work.pool().each(networks, [&](size_t n, int) {
      const Vector images = draw(round, n, kBatch);
      for (size_t i = 0; i < kBatch; ++i)
        fantasies.set((round * networks + n) * kBatch + i, std::span(images).subspan(i * pixels));
    });
    work.report(0.5 * static_cast<double>(round + 1) / static_cast<double>(rounds));
    co_await work.pause();
  }

  constexpr size_t kAtOnce = 8;
  const size_t images = out.size() / pixels;
  for (size_t first = 0; first < images; first += kAtOnce) {
    work.pool().each(std::min(kAtOnce, images - first), [&](size_t next, int) {
      fantasies.fillIn(std::span(out).subspan((first + next) * pixels, pixels));
    });
    work.report(0.5 + 0.5 * static_cast<double>(first) / static_cast<double>(images));
    co_await work.pause();
  }
  co_return out;
}

}  // namespace espalier::cibp
