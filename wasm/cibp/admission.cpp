#include "cibp/admission.hpp"

#include "cibp/columns.hpp"
#include "cibp/coupling.hpp"
#include "cibp/images.hpp"
#include "cibp/moves.hpp"

namespace espalier::cibp {
namespace {

/// A newcomer starts with the hidden values of the most alike of this many earlier images, and then
/// has so many rounds to settle. With less of either, its misfit shakes the weights.
constexpr size_t kMostCompared = 1024;
constexpr int kSettlingRounds = 6;
constexpr int kPasses = 3;

void copyHidden(const Network& from, size_t image, Network& to, size_t place) {
  for (size_t l = 1; l < to.depth(); ++l) {
    for (size_t unit = 0; unit < to.layers[l].width(); ++unit) {
      const size_t at = unit * to.blocks() * kLanes + place;
      floatsOf(to.layers[l].z)[at] = from.z(l, unit)[image / kLanes][image % kLanes];
      floatsOf(to.layers[l].u)[at] = from.u(l, unit)[image / kLanes][image % kLanes];
    }
  }
}

}  // namespace

Task<> admit(Network& network, const Queue& queue, size_t count, Random random, Work& work) {
  std::vector<float> images;
  for (size_t place = network.images; place < count; ++place)
    std::ranges::copy(queue[place], std::back_inserter(images));
  Network more = network.withoutImages();
  show(more, images);
  if (more.clips) markClipped(more);

  std::vector<float> squares(std::min(network.images, kMostCompared));
  for (size_t at = 0; at < squares.size(); ++at) squares[at] = dot(queue[at], queue[at]);
  for (size_t next = 0; next < more.images && !squares.empty(); ++next) {
    std::vector<float> distances = squares;
    for (size_t at = 0; at < distances.size(); ++at)
      distances[at] -= 2 * dot(queue[at], queue[network.images + next]);
    copyHidden(network, std::ranges::min_element(distances) - distances.begin(), more, next);
    co_await work.pause();
  }
  std::vector<Coupling> couplings;
  for (size_t layer = 0; layer + 1 < more.depth(); ++layer)
    couplings.emplace_back(more, layer, std::span<const uint8_t>(), work.pool());
  for (int round = 0; round < kSettlingRounds && !couplings.empty(); ++round) {
    drawClipped(more, random);
    for (Coupling& coupling : couplings) {
      coupling.listen(more, work.pool());
      co_await coupling.update(more, kPasses, random, work);
    }
  }
  network.appendImages(more);
  co_return Done{};
}

}  // namespace espalier::cibp
