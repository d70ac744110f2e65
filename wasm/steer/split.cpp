#include "steer/split.hpp"

#include <numeric>
#include <stdexcept>

#include "core/random.hpp"

namespace espalier::steer {
namespace {

constexpr size_t kFewestToSplit = 4;
/// More documents than this are thinned, evenly.
constexpr size_t kMostToSplit = 4000;
/// Neither half gets less of the documents than this.
constexpr double kSmallerHalf = 0.3;
/// What a word of another topic counts for. More parts the documents by their second subjects.
constexpr float kForeign = 0.25F;
constexpr int kPowerRounds = 40;
constexpr int kMeansRounds = 6;
/// A half raises a word by this many times the log of how much more it uses it than the whole.
constexpr float kEmphasis = 1.5F;
/// Imagined uses of each word, shared evenly, which tame the rare ones.
constexpr float kImagined = 2;
/// The halves share words until each leads this part of as many documents as it was meant to.
constexpr float kLeastLed = 0.8F;

/// The unit's documents as vectors of length 1, in which its own words count most.
Sparse vectorsOf(const PlannedUnit& whole, const Model& model, std::span<const uint32_t> rows,
                 const Counts& documents) {
  std::vector<float> highest(documents.words(), 1e-9F);
  for (size_t at = 0; at < model.connections(); ++at)
    highest[model.word[at]] = std::max(highest[model.word[at]], model.weight[at]);
  std::vector<float> worth(documents.words(), kForeign);
  for (const auto& [word, weight] : whole.weights)
    worth[word] = std::max(kForeign, weight / highest[word]);
  const std::vector<float> idf = documents.idf();
  Sparse vectors(documents.words());
  for (const uint32_t d : rows) {
    std::vector<Cell> row;
    float square = 0;
    for (const auto [word, count] : documents[d]) {
      row.push_back({word, worth[word] * idf[word] * damped(count)});
      square += row.back().value * row.back().value;
    }
    for (Cell& cell : row) cell.value /= std::sqrt(square);
    vectors.append(row);
  }
  return vectors;
}

/// How far each row leans towards the others, each taken by its `pull`. The rows' mean is left out,
/// and `self` says how far a row counts for itself.
std::vector<float> leansOf(const Sparse& vectors, std::vector<float> pulls, float self) {
  const auto centre = [](std::vector<float>& values) {
    const float mean =
        std::accumulate(values.begin(), values.end(), 0.F) / static_cast<float>(values.size());
    for (float& value : values) value -= mean;
  };
  centre(pulls);
  std::vector<float> direction(vectors.columns(), 0);
  for (uint32_t i = 0; i < pulls.size(); ++i) vectors.addRows({{Cell{i, pulls[i]}}}, direction);
  std::vector<float> leans(pulls.size());
  for (size_t i = 0; i < leans.size(); ++i) {
    leans[i] = (self - 1) * pulls[i];
    for (const auto [word, value] : vectors[i]) leans[i] += value * direction[word];
  }
  centre(leans);
  float largest = 1e-20F;
  for (const float lean : leans) largest = std::max(largest, std::abs(lean));
  for (float& lean : leans) lean /= largest;
  return leans;
}

/// 0 or 1 for each row: two means, from the first principal component.
std::vector<float> sidesOf(const Sparse& vectors) {
  const auto count = static_cast<std::ptrdiff_t>(vectors.rows());
  const auto fewest =
      static_cast<std::ptrdiff_t>(std::ceil(kSmallerHalf * static_cast<double>(count)));
  std::vector<float> leans(count);
  Random random(1);
  for (float& lean : leans) lean = static_cast<float>(random.normal());
  for (int round = 0; round < kPowerRounds; ++round) leans = leansOf(vectors, leans, 1);
  std::vector<float> sides(count);
  for (int round = 0; round < kMeansRounds; ++round) {
    std::vector<uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](uint32_t i) { return leans[i]; });
    const std::ptrdiff_t border = std::clamp(
        std::ranges::count_if(leans, [](float lean) { return lean < 0; }), fewest, count - fewest);
    for (std::ptrdiff_t i = 0; i < count; ++i) sides[order[i]] = i < border ? 0 : 1;
    leans = leansOf(vectors, sides, 0);
  }
  return sides;
}

/// Σ u W⁺, by which a unit claims a document.
float claimOn(const PlannedUnit& unit, std::span<const Entry> document) {
  float claim = 0;
  for (const auto [word, count] : document) {
    const auto found = unit.weights.find(word);
    if (found != unit.weights.end())
      claim += static_cast<float>(count) * std::max(0.F, found->second);
  }
  return claim;
}

/// The half that has the words of all the documents ("internal", "revenue") would lead them all. So
/// the other gets the `offered` words too, from the first, until it leads its part.
void evenOut(std::span<PlannedUnit, 2> halves, std::span<const std::vector<Cell>, 2> offered,
             std::span<const uint32_t> rows, std::span<const float> sides,
             const Counts& documents) {
  for (size_t side = 0; side < 2; ++side) {
    const auto meant = static_cast<float>(std::ranges::count(sides, static_cast<float>(side)));
    std::vector<float> leads;
    leads.reserve(rows.size());
    for (const uint32_t d : rows)
      leads.push_back(claimOn(halves[side], documents[d]) -
                      claimOn(halves[1 - side], documents[d]));
    for (const auto [word, weight] : offered[side]) {
      const auto led = std::ranges::count_if(leads, [](float lead) { return lead > 0; });
      if (static_cast<float>(led) >= kLeastLed * meant) break;
      halves[side].weights[word] = weight;
      for (size_t i = 0; i < rows.size(); ++i) {
        for (const Entry entry : documents[rows[i]])
          leads[i] += entry.word == word ? weight * static_cast<float>(entry.count) : 0;
      }
    }
  }
}

}  // namespace

PlannedUnit halve(PlannedUnit& whole, const Model& model, const Sparse& shares,
                  const Counts& documents) {
  const auto led = [&](Cell cell) { return shares[cell.column][0].column == whole.ancestors[0]; };
  const auto leading = static_cast<size_t>(std::ranges::count_if(whole.shares, led));
  if (leading < kFewestToSplit)
    throw std::invalid_argument("This topic is the main one of too few documents to be split.");
  std::vector<uint32_t> rows;
  size_t seen = 0;
  for (const Cell cell : whole.shares) {
    if (led(cell) && seen++ % (leading / kMostToSplit + 1) == 0) rows.push_back(cell.column);
  }
  const std::vector<float> sides = sidesOf(vectorsOf(whole, model, rows, documents));

  Dense uses(2, documents.words());
  float totals[2] = {0, 0};
  for (size_t i = 0; i < rows.size(); ++i) {
    const auto side = static_cast<size_t>(sides[i]);
    for (const Entry entry : documents[rows[i]]) ++uses[side][entry.word];
    totals[side] += static_cast<float>(documents[rows[i]].size());
  }
  const auto surplus = [&](size_t side, uint32_t word) {
    const float part = totals[side] / (totals[0] + totals[1]);
    return std::log((uses[side][word] + kImagined * part) /
                    ((uses[0][word] + uses[1][word] + kImagined) * part));
  };
  whole.reshaped = true;
  PlannedUnit halves[2] = {whole, whole};
  std::vector<Cell> offered[2];
  for (const auto& [word, weight] : whole.weights) {
    if (weight <= 0) continue;
    const size_t side = surplus(1, word) > surplus(0, word) ? 1 : 0;
    halves[side].weights[word] += kEmphasis * surplus(side, word);
    halves[1 - side].weights.erase(word);
    std::erase(halves[1 - side].pinned, word);
    const float lesser = weight + kEmphasis * surplus(1 - side, word);
    if (lesser > 0) offered[1 - side].push_back({word, lesser});
  }
  for (size_t side = 0; side < 2; ++side) {
    std::ranges::stable_sort(offered[side], std::greater{},
                             [&](Cell cell) { return cell.value * uses[side][cell.column]; });
  }
  evenOut(halves, offered, rows, sides, documents);
  // A share is divided as the halves' claims will divide it.
  for (size_t i = 0; i < whole.shares.size(); ++i) {
    float claims[2];
    for (size_t side = 0; side < 2; ++side)
      claims[side] =
          std::pow(1e-6F + claimOn(halves[side], documents[whole.shares[i].column]), 3.F);
    for (size_t side = 0; side < 2; ++side)
      halves[side].shares[i].value *= claims[side] / (claims[0] + claims[1]);
  }
  if (sizeOf(halves[1]) > sizeOf(halves[0])) std::swap(halves[0], halves[1]);
  if (std::ranges::none_of(halves[1].weights, [](const auto& one) { return one.second > 0; }))
    throw std::invalid_argument("This topic's documents are too alike for it to be split.");
  whole = std::move(halves[0]);
  return std::move(halves[1]);
}

}  // namespace espalier::steer
