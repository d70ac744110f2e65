#include "factors/connect.hpp"

#include <cmath>
#include <numeric>

#include "core/lanes.hpp"

namespace espalier::factors {
namespace {

/// Lower turns more units on in a document, which predicts better and blurs topics.
constexpr float kOn = 0.2F;
/// A unit takes at most a quarter of the words, within these bounds. Training time follows them.
constexpr size_t kLeastRoom = 100;
constexpr size_t kMostRoom = 500;
/// Beyond its first words, it takes only those whose deviance from chance is this large.
constexpr float kLeastDeviance = 2.7F;
/// Its first words are this many, or this share of a mean document's distinct ones. A unit that is
/// on in few long documents shows little deviance, and still has much to predict in them.
constexpr size_t kFewestWords = 40;
constexpr double kOfDocument = 0.75;
/// What the evidence counts for where a unit would lower a word. Such weights predict little, since
/// raising its own words lowers all others.
constexpr float kLowering = 0.45F;

/// x ln(x / expected), which is 0 at 0.
Lanes surprise(Lanes x, Lanes expected) {
  return x * simd::log((x + 1e-6F) / (expected + 1e-6F));
}

float worthOf(const Connection& c) {
  return c.lift > 0 ? c.information : kLowering * c.information;
}

}  // namespace

Task<Sparse> sharpen(const Sparse& loads, Work& work) {
  const auto fill = [&](size_t d, std::vector<Cell>& cells, int) {
    float sum = 0;
    for (const Cell cell : loads[d]) sum += cell.value * cell.value;
    for (const Cell cell : loads[d]) cells.push_back({cell.column, cell.value * cell.value / sum});
  };
  co_return co_await Sparse::build(loads.rows(), loads.columns(), work, fill);
}

std::vector<float> prevalenceOf(const Sparse& holders) {
  std::vector<float> prevalence(holders.rows());
  for (size_t j = 0; j < holders.rows(); ++j)
    prevalence[j] = static_cast<float>(static_cast<double>(holders[j].size()) /
                                       static_cast<double>(holders.columns()));
  return prevalence;
}

Sparse holdersOf(const Sparse& loads) {
  Sparse on(loads.columns());
  std::vector<Cell> row;
  for (size_t d = 0; d < loads.rows(); ++d) {
    float largest = 0;
    for (const Cell cell : loads[d]) largest = std::max(largest, cell.value);
    row.clear();
    for (const Cell cell : loads[d]) {
      if (cell.value >= kOn * largest) row.push_back({cell.column, 1});
    }
    on.append(row);
  }
  return on.transposed();
}

Connector::Connector(const Counts& documents, std::optional<double> share, double detail)
    : documents_(documents),
      holders_(documents.wordDocuments()),
      entries_(std::accumulate(holders_.begin(), holders_.end(), 0.0)),
      leastDeviance_(kLeastDeviance / std::sqrt(detail)),
      most_(share ? std::lround(*share * documents.words())
                  : std::clamp<size_t>(documents.words() / 4, kLeastRoom, kMostRoom)),
      fewest_(share
                  ? most_
                  : std::clamp<size_t>(std::lround(kOfDocument * entries_ / documents.documents()),
                                       kFewestWords, most_)) {}

std::vector<Connection> Connector::connect(std::span<const Cell> holders,
                                           std::span<const uint8_t> own) const {
  const size_t words = documents_.words();
  std::vector<float> both(words, 0);
  for (const Cell holder : holders) {
    for (const Entry entry : documents_[holder.column]) ++both[entry.word];
  }
  // By entries and not documents, or a unit of long documents would claim every word.
  const auto inside = static_cast<float>(std::accumulate(both.begin(), both.end(), 0.0) / entries_);
  const auto all = static_cast<float>(documents_.documents());
  std::vector<Connection> found;
  for (size_t first = 0; first < words; first += kLanes) {
    const size_t count = std::min<size_t>(kLanes, words - first);
    const Lanes present = loadSome(&holders_[first], count);
    const Lanes with = simd::min(loadSome(&both[first], count), present);
    const Lanes nats =
        surprise(with, present * inside) + surprise(present - with, present * (1 - inside));
    // One pseudo-document that has the word, at the corpus's rate, tames rare words.
    const Lanes lift = simd::log((with + 1.F) / (present * inside + 1.F) *
                                 (present * (1 - inside) + 1.F) / (present - with + 1.F));
    for (uint32_t i = 0; i < count; ++i) {
      found.push_back({static_cast<uint32_t>(first + i), std::max(nats[i], 0.F) / all, lift[i],
                       own[first + i] != 0});
    }
  }
  const auto needed = static_cast<size_t>(std::ranges::count_if(
      found, [&](const Connection& c) { return 2 * all * worthOf(c) > leastDeviance_; }));
  const size_t size = std::clamp<size_t>(
      std::max<size_t>(std::clamp(needed, fewest_, most_), std::ranges::count(own, 1)), 1, words);
  // As whole numbers, which compare quickly. A float that is not negative rises with its bits.
  const auto rankOf = [&](const Connection& c) {
    return uint64_t{c.skeleton} << 49 | uint64_t{raising_ && c.lift > 0} << 48 |
           uint64_t{std::bit_cast<uint32_t>(std::abs(worthOf(c)))} << 16 | (0xffff - c.word);
  };
  std::vector<uint64_t> ranks(words);
  std::ranges::transform(found, ranks.begin(), rankOf);
  const auto last = ranks.end() - static_cast<std::ptrdiff_t>(size);
  std::ranges::nth_element(ranks, last);
  std::vector<Connection> taken;
  std::ranges::copy_if(found, std::back_inserter(taken),
                       [&](const Connection& c) { return rankOf(c) >= *last; });
  return taken;
}

}  // namespace espalier::factors
