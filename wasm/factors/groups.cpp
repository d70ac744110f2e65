#include "factors/groups.hpp"

#include "core/numbers.hpp"
#include "core/streams.hpp"
#include "factors/factorise.hpp"
#include "factors/neighbours.hpp"
#include "factors/places.hpp"

namespace espalier::factors {
namespace {

/// Of more documents, so many are grouped, and each then goes to the nearest group.
constexpr size_t kMostGrouped = 20'000;
constexpr size_t kNeighbours = 20;
/// What a document keeps of itself in a step over the graph, beside its neighbours' 1.
constexpr float kOwn = 0.3F;
/// The steps that smooth the places, and the further ones that lead to the graph's eigenvectors.
constexpr int kSmoothing = 3;
constexpr int kDiffusion = 6;
/// An eigenvector makes a group if it outlasts √documents / kBriefest steps.
constexpr float kBriefest = 18;
/// No more groups are made than one for so many documents.
constexpr size_t kDocumentsToGroup = kFewestToGroup / 2;
/// Eigenvectors sought, unless more groups are asked for.
constexpr size_t kUsualSpace = 96;
/// Wider places are folded to this, since their principal components cost the width cubed.
constexpr size_t kWidest = 512;
constexpr size_t kRowsToAxes = 2000;
/// Of spherical k-means. Twins are joined in the last round but one.
constexpr int kRounds = 3;
/// Groups whose centres have a larger cosine are one subject.
constexpr float kTwins = 0.78F;
/// A document's group is blended with its neighbours' in so many steps, and smaller parts left out.
constexpr int kBlending = 2;
constexpr float kLeastPart = 0.05F;

/// Joins each document to its neighbours, the r-th by 1 / r and both ways, and divides each weight
/// by the root of its ends' totals. No eigenvalue is then above 1.
Task<Sparse> graphOf(const Dense& places, Work& work) {
  const Sparse nearest = co_await findNeighbours(places, kNeighbours, work);
  Sparse ranked(places.rows());
  std::vector<float> totals(places.rows(), 0);
  std::vector<Cell> row;
  for (size_t d = 0; d < places.rows(); ++d, row.clear()) {
    for (const Cell cell : nearest[d]) {
      row.push_back({cell.column, 1 / static_cast<float>(row.size() + 1)});
      for (const size_t end : {d, size_t{cell.column}}) totals[end] += row.back().value;
    }
    ranked.append(row);
  }
  const Sparse back = ranked.transposed();
  const auto fill = [&](size_t d, std::vector<Cell>& cells, int) {
    const auto first = std::ssize(cells);
    for (const std::span<const Cell> way : {std::as_const(ranked)[d], back[d]}) {
      for (const auto [other, weight] : way) {
        auto cell = std::ranges::find(cells.begin() + first, cells.end(), other, &Cell::column);
        if (cell == cells.end()) cell = cells.insert(cell, {other, 0});
        cell->value += weight / std::sqrt(totals[d] * totals[other]);
      }
    }
  };
  co_return co_await Sparse::build(places.rows(), places.rows(), work, fill);
}

/// Replaces each row by its neighbours' sum and `own` of itself, so many times.
Task<> diffuse(const Sparse& graph, Dense& rows, int steps, float own, Work& work) {
  Dense next(rows.rows(), rows.columns());
  for (int step = 0; step < steps; ++step) {
    work.pool().ranges(rows.rows(), 64, [&](size_t begin, size_t end, int) {
      for (size_t d = begin; d < end; ++d) {
        combine(graph[d], rows, next.lanes(d));
        addScaled(next.lanes(d), own, rows.lanes(d));
      }
    });
    std::swap(rows, next);
    co_await work.pause();
  }
  co_return Done{};
}

Dense folded(Dense rows) {
  if (rows.columns() <= kWidest) return rows;
  Dense result(rows.rows(), kWidest);
  for (size_t d = 0; d < rows.rows(); ++d) {
    for (size_t k = 0; k < rows.columns(); ++k) result[d][k % kWidest] += rows[d][k];
  }
  return result;
}

/// At most so many of the rows, evenly spread.
Dense someOf(const Dense& rows, size_t most) {
  std::vector<uint32_t> some = firstNumbers(std::min(rows.rows(), most));
  for (uint32_t& row : some) row = static_cast<uint32_t>(uint64_t{row} * rows.rows() / some.size());
  return rows.select(some);
}

/// The rows along their first `count` principal axes, which some of them suffice to find.
Dense leadingParts(const Dense& rows, size_t count, Pool& pool) {
  const Spectrum axes = eigenOf(gramOf(someOf(rows, kRowsToAxes).transposed(), pool));
  return productsOf(rows, axes.vectors.select(firstNumbers(std::min(count, rows.columns()))), pool);
}

struct Modes {
  /// With vectors in terms of the columns of `basis`, which has a row for each document.
  Spectrum spectrum;
  Dense basis;
};

/// The graph's leading eigenvalues and vectors, as nearly as they lie in the span of the smoothed
/// places. Random vectors would take hundreds of steps to come as near.
Task<Modes> modesOf(const Sparse& graph, const Dense& smoothed, size_t count, Work& work) {
  Pool& pool = work.pool();
  Dense start(smoothed.rows(), count);
  Random random(0, {kSpectrumStart});
  for (size_t d = 0; d < start.rows(); ++d) {
    start[d][0] = 1;
    for (size_t j = 1; j < count; ++j)
      start[d][j] =
          j <= smoothed.columns() ? smoothed[d][j - 1] : static_cast<float>(random.normal());
  }
  co_await diffuse(graph, start, kDiffusion, kOwn, work);
  Dense basis = start.transposed();
  co_await orthonormalise(basis, 0, work);
  Dense byDocument = basis.transposed();
  Dense images = byDocument;
  co_await diffuse(graph, images, 1, 0, work);
  co_return Modes{eigenOf(productsOf(basis, images.transposed(), pool)), std::move(byDocument)};
}

/// The column of each row's largest value.
std::vector<uint32_t> largestOf(const Dense& rows) {
  std::vector<uint32_t> columns(rows.rows());
  for (size_t d = 0; d < rows.rows(); ++d)
    columns[d] = std::ranges::max_element(rows[d]) - rows[d].begin();
  return columns;
}

/// The direction of each group that has a document. Twins become one, the most
/// alike first, until there are only `fewest`.
Dense meansOf(const Dense& places, std::span<const uint32_t> groups, size_t fewest, Pool& pool) {
  Dense sums(std::ranges::max(groups) + 1, places.columns());
  for (size_t d = 0; d < places.rows(); ++d) addScaled(sums.lanes(groups[d]), 1, places.lanes(d));
  for (;;) {
    Dense centres = sums;
    std::vector<uint32_t> kept;
    for (uint32_t j = 0; j < centres.rows(); ++j) {
      if (normalise(centres.lanes(j)) > 0) kept.push_back(j);
    }
    if (kept.empty()) return centres;
    centres = centres.select(kept);
    if (kept.size() <= fewest) return centres;
    const Dense cosines = productsOf(centres, centres, pool);
    std::tuple<float, uint32_t, uint32_t> closest{kTwins, 0, 0};
    for (size_t a = 0; a < kept.size(); ++a) {
      for (size_t b = 0; b < a; ++b) closest = std::max(closest, {cosines[a][b], kept[a], kept[b]});
    }
    const auto [cosine, from, into] = closest;
    if (from == into) return centres;
    addScaled(sums.lanes(into), 1, sums.lanes(from));
    std::ranges::fill(sums[from], 0);
  }
}

Task<Sparse> groupAll(Dense places, size_t fewest, CountOptions options, Work& work) {
  Pool& pool = work.pool();
  const size_t documents = places.rows();
  const Sparse graph = co_await graphOf(places, work);
  work.report(0.6);

  const size_t least = options.topics.value_or(fewest);
  const size_t space =
      std::min(documents, std::max(least + least / 4 + 1, std::min(kUsualSpace, documents / 4)));
  Dense smoothed = folded(std::move(places));
  co_await diffuse(graph, smoothed, kSmoothing, kOwn, work);
  for (size_t d = 0; d < documents; ++d) normalise(smoothed.lanes(d));
  smoothed = leadingParts(smoothed, std::max<size_t>(space, kLanes), pool);
  Modes found = co_await modesOf(graph, smoothed, space, work);
  Spectrum modes = std::move(found.spectrum);
  work.report(0.75);

  const float steps = std::sqrt(static_cast<float>(documents)) / kBriefest;
  const auto lasting = static_cast<size_t>(std::ranges::count_if(
      modes.values, [&](float value) { return value > steps / (1 + steps); }));
  const size_t borne = std::min<size_t>(lasting, documents / kDocumentsToGroup);
  const size_t count =
      std::clamp<size_t>(options.topics.value_or(std::max(least, borne)), 1, space);
  modes.vectors.resize(count);
  modes.vectors = productsOf(modes.vectors, found.basis, pool);
  modes.values.assign(count, 1);
  std::vector<uint32_t> groups =
      largestOf((co_await startFrom(std::move(modes), work)).transposed());
  const bool merging = !options.topics;
  for (int round = 0; round < kRounds; ++round) {
    const size_t kept = merging && round == kRounds - 2 ? std::max<size_t>(least, 2) : count;
    groups = largestOf(productsOf(smoothed, meansOf(smoothed, groups, kept, pool), pool));
    co_await work.pause();
  }

  Dense parts(documents, std::ranges::max(groups) + 1);
  for (size_t d = 0; d < documents; ++d) parts[d][groups[d]] = graph[d].empty() ? 0 : 1;
  co_await diffuse(graph, parts, kBlending, 1, work);
  const auto fill = [&](size_t d, std::vector<Cell>& cells, int) {
    float sum = 0;
    for (const float part : parts[d]) sum += part;
    for (uint32_t j = 0; j < parts.columns(); ++j) {
      if (parts[d][j] > kLeastPart * sum) cells.push_back({j, parts[d][j] / sum});
    }
  };
  co_return co_await Sparse::build(documents, parts.columns(), work, fill);
}

}  // namespace

Task<Sparse> groupDocuments(Dense places, size_t fewest, CountOptions options, Work& work) {
  if (places.rows() <= kMostGrouped)
    co_return co_await groupAll(std::move(places), fewest, options, work);
  const Dense some = someOf(places, kMostGrouped);
  const Sparse parts = co_await groupAll(some, fewest, options, work);
  const Dense cosines = productsOf(places, centresOf(some, parts), work.pool());
  const std::vector<uint32_t> groups = largestOf(cosines);
  const auto fill = [&](size_t d, std::vector<Cell>& cells, int) {
    if (cosines[d][groups[d]] > 0) cells.push_back({groups[d], 1});
  };
  co_return co_await Sparse::build(places.rows(), parts.columns(), work, fill);
}

}  // namespace espalier::factors
