#include "steer/seeds.hpp"

#include <numeric>

#include "core/dense.hpp"

namespace espalier::steer {
namespace {

/// A topic plainly fits a category if the cosine between its documents and those with the seeds is
/// kAlike, and if of its documents that chance would leave without a seed, the part kSeeded has
/// one. The cosine alone gives "legroom" the topic of praise, since those who praise mention it.
constexpr float kAlike = 0.22F;
constexpr float kSeeded = 0.33F;
/// A few rare seeds cannot reach that, so at kFitting it is enough to hold them this much more
/// often.
constexpr float kDenser = 4;
/// Below any cosine, by far.
constexpr float kNever = -8;
/// Below this cosine with its plain topics together, a category gets a new one. A rare category,
/// whose seeds are in less than kRare of the documents, easily hides in a broad topic, so needs
/// more.
constexpr float kFitting = 0.5F;
constexpr float kFittingIfRare = 0.72F;
constexpr float kRare = 0.06F;
/// Rounds of naive Bayes over the documents. More let the categories drift from their seeds.
constexpr int kRounds = 15;
constexpr float kSharpness = 1.5F;
constexpr float kSmoothing = 0.02F;
/// A document's prior is its shares plus this, spread evenly. Less keeps it nearer its topics.
constexpr float kOpenMind = 3;
/// A new topic starts from the documents with two of its seeds, if there are this many.
constexpr size_t kFewestHolders = 5;

/// Documents by words, each of length 1.
Task<Sparse> tfIdfOf(const Counts& documents, Work& work) {
  const std::vector<float> idf = documents.idf();
  const auto fill = [&](size_t d, std::vector<Cell>& cells, int) {
    const size_t first = cells.size();
    float square = 0;
    for (const auto [word, count] : documents[d]) {
      cells.push_back({word, idf[word] * damped(count)});
      square += cells.back().value * cells.back().value;
    }
    for (Cell& cell : std::span(cells).subspan(first)) cell.value /= std::sqrt(square);
  };
  co_return co_await Sparse::build(documents.documents(), documents.words(), work, fill);
}

/// Categories by documents: the summed TF-IDF of their seeds.
Sparse evidenceFor(const Seeds& seeds, const Sparse& byWord) {
  Sparse evidence(byWord.columns());
  for (const std::vector<uint32_t>& words : seeds.lists) {
    std::vector<float> sums(byWord.columns(), 0);
    for (const uint32_t word : words) byWord.addRows({{Cell{word, 1}}}, sums);
    std::vector<Cell> row;
    for (uint32_t d = 0; d < sums.size(); ++d) {
      if (sums[d] > 0) row.push_back({d, sums[d]});
    }
    evidence.append(row);
  }
  return evidence;
}

/// For each row, its documents' summed vectors less as much of the corpus's mean.
Dense centred(const Sparse& holders, const Sparse& vectors, std::span<const float> mean,
              Pool& pool) {
  Dense sums(holders.rows(), vectors.columns());
  pool.each(holders.rows(), [&](size_t i, int) {
    vectors.addRows(holders[i], sums[i]);
    float size = 0;
    for (const Cell cell : holders[i]) size += cell.value;
    for (size_t k = 0; k < mean.size(); ++k) sums[i][k] -= size * mean[k];
  });
  return sums;
}

float cosine(std::span<const Lanes> a, std::span<const Lanes> b) {
  return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b) + 1e-20F);
}

PlannedUnit seededUnit(const std::vector<uint32_t>& words, int32_t category, const Sparse& byWord) {
  std::vector<uint32_t> held(byWord.columns(), 0);
  for (const uint32_t word : words) {
    for (const Cell cell : byWord[word]) ++held[cell.column];
  }
  const size_t twice = std::ranges::count_if(held, [](uint32_t count) { return count > 1; });
  PlannedUnit unit{.pinned = words, .category = category};
  for (uint32_t d = 0; d < held.size(); ++d) {
    if (held[d] > (twice >= kFewestHolders ? 1 : 0)) unit.shares.push_back({d, 1});
  }
  return unit;
}

/// Each document's class, by naive Bayes that starts from `shares`, documents by classes.
Task<std::vector<uint32_t>> classify(const Dense& shares, const Sparse& vectors, Work& work) {
  const size_t classes = shares.columns();
  Dense chances = shares;
  for (int round = 0; round < kRounds; ++round) {
    Dense logs(classes, vectors.columns());
    work.pool().each(classes, [&](size_t c, int) {
      for (uint32_t d = 0; d < vectors.rows(); ++d) {
        if (chances[d][c] > 0.01F) vectors.addRows({{Cell{d, chances[d][c]}}}, logs[c]);
      }
      const float total = std::accumulate(logs[c].begin(), logs[c].end(), 0.F) +
                          kSmoothing * static_cast<float>(logs.columns());
      for (float& value : logs[c]) value = kSharpness * std::log((value + kSmoothing) / total);
    });
    const Dense byWord = logs.transposed();
    work.pool().ranges(vectors.rows(), 64, [&](size_t begin, size_t end, int) {
      for (size_t d = begin; d < end; ++d) {
        const std::span<float> row = chances[d];
        std::ranges::fill(row, 0);
        for (const auto [k, value] : vectors[d])
          addScaled(chances.lanes(d), value, byWord.lanes(k));
        const float largest = std::ranges::max(row);
        for (size_t c = 0; c < classes; ++c)
          row[c] =
              std::exp(row[c] - largest) * (shares[d][c] + kOpenMind / static_cast<float>(classes));
        const float total = std::accumulate(row.begin(), row.end(), 0.F);
        for (float& value : row) value /= total;
      }
    });
    co_await work.pause();
  }
  std::vector<uint32_t> classOf;
  classOf.reserve(chances.rows());
  for (size_t d = 0; d < chances.rows(); ++d)
    classOf.push_back(std::ranges::max_element(chances[d]) - chances[d].begin());
  co_return classOf;
}

/// Moves each planned unit to the category of most of its documents, and takes the others from it.
/// A category's last planned unit stays.
Task<> redraw(std::vector<PlannedUnit>& planned, const Sparse& vectors, Work& work) {
  std::vector<int32_t> categories;
  categories.reserve(planned.size());
  for (const PlannedUnit& unit : planned) categories.push_back(unit.category);
  std::ranges::sort(categories);
  categories.erase(std::unique(categories.begin(), categories.end()), categories.end());
  const auto placeOf = [&](const PlannedUnit& unit) {
    return static_cast<size_t>(std::ranges::find(categories, unit.category) - categories.begin());
  };
  Dense shares(vectors.rows(), categories.size());
  for (const PlannedUnit& unit : planned) {
    for (const auto [d, share] : unit.shares) shares[d][placeOf(unit)] += share;
  }
  const std::vector<uint32_t> classOf = co_await classify(shares, vectors, work);
  for (PlannedUnit& unit : planned) {
    std::vector<float> votes(categories.size(), 0);
    for (const auto [d, share] : unit.shares) votes[classOf[d]] += share;
    if (std::ranges::count(planned, unit.category, &PlannedUnit::category) > 1)
      unit.category = categories[std::ranges::max_element(votes) - votes.begin()];
    const size_t place = placeOf(unit);
    if (votes[place] > 0)
      std::erase_if(unit.shares, [&](Cell cell) { return classOf[cell.column] != place; });
    unit.weights.clear();
  }
  co_return Done{};
}

/// The part of a planned unit that lies in some documents, which are rising.
float partIn(const PlannedUnit& unit, std::span<const Cell> documents) {
  float inside = 0;
  for (const auto [d, share] : unit.shares) {
    if (std::ranges::binary_search(documents, d, {}, &Cell::column)) inside += share;
  }
  return inside / (sizeOf(unit) + 1e-9F);
}

}  // namespace

Task<> gather(std::vector<PlannedUnit>& planned, const Seeds& seeds, const Counts& documents,
              Work& work) {
  const Sparse vectors = co_await tfIdfOf(documents, work);
  const Sparse byWord = vectors.transposed();
  std::vector<float> mean(documents.words(), 0);
  for (size_t k = 0; k < mean.size(); ++k) {
    for (const Cell cell : byWord[k]) mean[k] += cell.value / static_cast<float>(vectors.rows());
  }
  const Sparse evidence = evidenceFor(seeds, byWord);
  const Dense wanted = centred(evidence, vectors, mean, work.pool());
  const Dense topics = centred(sharesOf(planned, vectors.rows()), vectors, mean, work.pool());

  const size_t categories = seeds.lists.size();
  const auto seeded = [&](size_t c) {
    return static_cast<float>(evidence[c].size()) / static_cast<float>(vectors.rows());
  };
  Dense likeness(planned.size(), categories);
  for (size_t j = 0; j < planned.size(); ++j) {
    float best = kAlike;
    for (int32_t c = 0; c < categories; ++c) {
      likeness[j][c] = seeded(c) > 0 ? cosine(topics.lanes(j), wanted.lanes(c)) : kNever;
      if (likeness[j][c] < best) continue;
      const float part = partIn(planned[j], evidence[c]);
      if (seeds.cover || part >= std::lerp(seeded(c), 1.F, kSeeded) ||
          (likeness[j][c] >= kFitting && part >= kDenser * seeded(c)))
        std::tie(best, planned[j].category) = std::pair(likeness[j][c], c);
    }
  }

  std::vector<PlannedUnit> added;
  for (int32_t c = 0; c < categories; ++c) {
    Dense gathered(1, documents.words());
    for (size_t j = 0; j < planned.size(); ++j) {
      if (planned[j].category == c) addScaled(gathered.lanes(0), 1, topics.lanes(j));
    }
    const bool rare = seeded(c) < kRare;
    const float fit = cosine(gathered.lanes(0), wanted.lanes(c));
    if (seeded(c) == 0 || fit >= (rare ? kFittingIfRare : kFitting)) continue;
    added.push_back(seededUnit(seeds.lists[c], c, byWord));
    // It has its own topic, and takes others only if no common category can.
    for (size_t j = 0; rare && j < planned.size(); ++j) likeness[j][c] += kNever / 2;
  }
  for (PlannedUnit& unit : planned) {
    // A removed topic that the seeds ask for comes back, as a new one.
    if (unit.removed && unit.category >= 0)
      unit = {.shares = unit.shares, .category = unit.category};
  }

  if (seeds.cover) {
    std::vector<PlannedUnit> covered;
    for (size_t j = 0; j < planned.size(); ++j) {
      if (planned[j].removed) {
        added.push_back(std::move(planned[j]));
        continue;
      }
      planned[j].category =
          static_cast<int32_t>(std::ranges::max_element(likeness[j]) - likeness[j].begin());
      covered.push_back(std::move(planned[j]));
    }
    co_await redraw(covered, vectors, work);
    planned = std::move(covered);
  }
  std::ranges::move(added, std::back_inserter(planned));
  co_return Done{};
}

}  // namespace espalier::steer
