#include "cibp/chain.hpp"

#include "cibp/admission.hpp"
#include "cibp/columns.hpp"
#include "cibp/images.hpp"
#include "cibp/moves.hpp"
#include "core/streams.hpp"

namespace espalier::cibp {
namespace {

/// The tight prior on α charges each unit a fraction of a nat. That is nothing to one that the
/// images need, and without it those that do nothing would linger and pile up into layers.
constexpr Hyperprior kVisiblePrior{.alpha = {1, 5}, .noiseRate = {1, 1}};
/// Wide enough that a hidden unit may be a switch, with a z far beyond ±2. The rate of the
/// precisions is held firmly: with a looser one, units without noise copy their parents, and such
/// a layer never goes. A tighter α gives too few layers.
constexpr Hyperprior kHiddenPrior{
    .alpha = {1, 15}, .weightPrecision = {2, 8}, .biasPrecision = {2, 4}, .noiseRate = {400, 140}};
/// The blur, as a share of the pixels' deviation. More gives a narrower first layer, which mixes
/// sooner, and hides faint structure.
constexpr double kBlur = 0.3;
/// Above this many pixels the blur falls in proportion, down to kLeastBlur. Faint structure then
/// spans enough pixels to be real, and completion is worse without it.
constexpr double kPixelsAtFullBlur = 1024;
constexpr double kLeastBlur = 0.07;
/// Images that have no grey get this many times the blur, and are not clipped. Clipped, they would
/// set no scale: the weights grow without end, and hold the chain wherever it is. With less
/// blur each pixel gets a unit of its own, and with more a chain is slow to find any.
constexpr double kCoarseness = 2.35;
/// Their causes are on or off, and this rate lets a unit be so by its own noise. With the usual one
/// it takes a parent with a huge weight instead, which freezes its values, and the images in which
/// it is wrongly off then get a second unit for the same feature.
constexpr GammaPrior kSwitchNoiseRate{400, 2};

/// The warm-up starts on one block of images, and takes in the rest in this many steps over this
/// share of its sweeps.
constexpr double kAdmissions = 32;
constexpr double kGrowing = 0.7;
/// A sweep of few images is cheap, so it is repeated, up to this many times.
constexpr double kMostEffort = 6;
/// Larger images need more units, so each layer and sweep has one more proposal of a birth or death
/// for so many pixels, between limits.
constexpr size_t kPixelsPerBirth = 100;
constexpr size_t kFewestBirths = 3;
constexpr size_t kMostBirths = 11;
/// The wide start has twice as many units as pixels, up to this many, and half as many in each
/// layer above. A wider one takes longer to forget.
constexpr size_t kWidestStart = 160;
constexpr size_t kWideLayers = 5;
constexpr size_t kTracePoints = 300;

enum Use : uint8_t { kBegin, kOrder, kAdmit };

/// Tempering by the data: a few images hold a network only loosely, so that its structure changes
/// freely. Their number then grows by equal factors.
size_t imagesAt(const Plan& plan, size_t sweep) {
  const double share =
      static_cast<double>(sweep + 1) / (kGrowing * static_cast<double>(plan.warmUp()) + 1);
  const double step = std::floor(share * kAdmissions) / kAdmissions;
  if (step >= 1 || plan.count() <= kLanes) return plan.count();
  return kLanes * static_cast<size_t>(std::pow(static_cast<double>(plan.count()) / kLanes, step));
}

/// The root of the mean variance of the pixels' z, and at least that of a grey level.
double deviationOf(const Plan& plan) {
  double variance = 0;
  LaneArray z(blocksOf(plan.count()));
  for (size_t pixel = 0; pixel < plan.pixels; ++pixel) {
    std::ranges::fill(z, splat(0.5F));
    for (size_t image = 0; image < plan.count(); ++image)
      floatsOf(z)[image] = plan.images[image * plan.pixels + pixel];
    for (Lanes& values : z) values = fromPixel(values);
    centre(z, plan.count());
    variance += dot(z, z) / static_cast<double>(plan.images.size());
  }
  return std::max(std::sqrt(variance), 2.0 * kClip / 255);
}

/// Gives a layer `count` parents, each a noisy copy of one of its units.
void addCopies(Network& network, size_t layer, size_t count, Random& random) {
  LaneRandom lanes(Random(random.bits()));
  const std::vector<uint32_t> order = shuffled(network.layers[layer].width(), random);
  for (size_t unit = 0; unit < count; ++unit) {
    const size_t child = order[unit % order.size()];
    LaneArray z(network.z(layer, child).begin(), network.z(layer, child).end());
    centre(z, network.images);
    const float spread = std::sqrt(dot(z, z) / static_cast<float>(network.images) + 1e-3F);
    network.append(layer + 1, 0, 0.5F);
    network.layers[layer + 1].down[unit][child] = spread;
    for (size_t block = 0; block < z.size(); ++block)
      network.setValue(layer + 1, unit, block, z[block] / spread + lanes.normal());
  }
}

/// Whether sweep number `done` is one of `count` that are spread evenly up to `sweeps`.
bool due(uint64_t done, size_t sweeps, size_t count) {
  return done * count / sweeps > (done - 1) * count / sweeps;
}

}  // namespace

Task<> Chain::grow(const Plan& plan, size_t count, Work& work) {
  Random ordering(plan.seed, {kNetworkStart, kOrder, index_});
  const Queue queue{plan.images, plan.pixels, shuffled(plan.count(), ordering)};
  const Random random(plan.seed, {kNetworkStart, kAdmit, index_, count});
  co_return co_await admit(network_, queue, count, random, work);
}

Task<> Chain::begin(const Plan& plan, Work& work) {
  Random random(plan.seed, {kNetworkStart, kBegin, index_});
  const bool grey = !std::ranges::all_of(plan.images, [](float x) { return x == 0 || x == 1; });
  Hyperprior hidden = kHiddenPrior;
  if (!grey) hidden.noiseRate = kSwitchNoiseRate;
  network_ = Network(0, kVisiblePrior, hidden, random);
  network_.widest = plan.widest;
  const double blur = kBlur * kPixelsAtFullBlur / static_cast<double>(plan.pixels);
  network_.clips = grey;
  const double coarseness = grey ? 1 : kCoarseness;
  network_.blur =
      static_cast<float>(std::clamp(blur, kLeastBlur, kBlur) * coarseness * deviationOf(plan));
  for (size_t pixel = 0; pixel < plan.pixels; ++pixel) network_.append(0, 0, 1);
  co_await grow(plan, imagesAt(plan, 0), work);
  size_t width =
      start_ == Start::kWide ? std::min({2 * plan.pixels, plan.widest, kWidestStart}) : 0;
  for (size_t layer = 0; layer < kWideLayers && width > 0; ++layer, width /= 2)
    addCopies(network_, layer, width, random);
  co_return Done{};
}

void Chain::record(const Plan& plan, double likelihood) {
  Point point{done_,
              static_cast<float>(likelihood / static_cast<double>(network_.images * plan.pixels))};
  const Network active = network_.withoutIdleUnits();
  for (size_t l = 1; l < active.depth(); ++l) {
    point.widths.push_back(static_cast<uint32_t>(active.layers[l].width()));
    for (const std::vector<float>& weights : active.layers[l].down)
      point.edges += static_cast<uint32_t>(childCount(weights));
  }
  trace_.push_back(std::move(point));
}

Task<> Chain::advance(const Plan& plan, size_t until, Work& work) {
  if (done_ == 0) co_await begin(plan, work);
  while (done_ < until) {
    if (const size_t count = imagesAt(plan, done_); count > network_.images)
      co_await grow(plan, count, work);
    Random random(plan.seed, {kNetworkSweep, index_, done_});
    const double fewer = static_cast<double>(plan.count()) / static_cast<double>(network_.images);
    const auto effort = static_cast<size_t>(std::min(std::sqrt(fewer), kMostEffort));
    const size_t births =
        std::clamp(kFewestBirths + plan.pixels / kPixelsPerBirth, effort, kMostBirths);
    double likelihood = 0;
    for (size_t i = 0; i < effort; ++i) likelihood = co_await sweep(network_, births, random, work);
    ++done_;
    if (done_ == 1 || due(done_, plan.sweeps, kTracePoints)) record(plan, likelihood);
    if (done_ > plan.warmUp() && due(done_ - plan.warmUp(), plan.sweeps - plan.warmUp(), plan.kept))
      samples_.push_back(network_.withoutIdleUnits());
  }
  co_return Done{};
}

}  // namespace espalier::cibp
