#include "steer/seeds.hpp"

#include <numeric>

#include "core/dense.hpp"

namespace espalier::steer {
namespace {

/// Cosines between a topic's documents and those with a category's seeds. At kPlain the topic
/// plainly belongs to it, and a covering codebook takes topics down to kDoubtful.
constexpr float kPlain = 0.22F;
constexpr float kDoubtful = -0.05F;
/// Below this cosine with its plain topics together, a category gets a new one. A rare category,
/// whose seeds are in less than kRare of the documents, easily hides in a broad topic, so needs
/// more.
constexpr float kFitting = 0.5F;
constexpr float kFittingIfRare = 0.72F;
constexpr float kRare = 0.06F;
/// The share of the corpus in plain topics that makes a codebook a covering one.
constexpr float kCovering = 0.55F;
/// Doubtful topics may not take a category past this many times the documents with its seeds.
constexpr float kMostReach = 4;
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
  for (const std::vector<uint32_t>& words : seeds) {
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
  PlannedUnit plannedUnit{.pinned = words, .category = category};
  for (uint32_t d = 0; d < held.size(); ++d) {
    if (held[d] > (twice >= kFewestHolders ? 1 : 0)) plannedUnit.shares.push_back({d, 1});
  }
  return plannedUnit;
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
  for (const PlannedUnit& plannedUnit : planned) categories.push_back(plannedUnit.category);
  std::ranges::sort(categories);
  categories.erase(std::unique(categories.begin(), categories.end()), categories.end());
  const auto placeOf = [&](const PlannedUnit& plannedUnit) {
    return static_cast<size_t>(std::ranges::find(categories, plannedUnit.category) -
                               categories.begin());
  };
  Dense shares(vectors.rows(), categories.size());
  for (const PlannedUnit& plannedUnit : planned) {
    for (const auto [d, share] : plannedUnit.shares) shares[d][placeOf(plannedUnit)] += share;
  }
  const std::vector<uint32_t> classOf = co_await classify(shares, vectors, work);
  for (PlannedUnit& plannedUnit : planned) {
    std::vector<float> votes(categories.size(), 0);
    for (const auto [d, share] : plannedUnit.shares) votes[classOf[d]] += share;
    if (plannedUnit.category < 0 ||
        std::ranges::count(planned, plannedUnit.category, &PlannedUnit::category) > 1)
      plannedUnit.category = categories[std::ranges::max_element(votes) - votes.begin()];
    const size_t place = placeOf(plannedUnit);
    if (votes[place] > 0)
      std::erase_if(plannedUnit.shares, [&](Cell cell) { return classOf[cell.column] != place; });
    plannedUnit.kept = false;
  }
  co_return Done{};
}

/// Gives each planned unit the category that it is most like, if that is at least `least`.
void assign(std::vector<PlannedUnit>& planned, const Dense& likeness, float least) {
  for (size_t j = 0; j < planned.size(); ++j) {
    const auto best = std::ranges::max_element(likeness[j]);
    planned[j].category = *best >= least ? static_cast<int32_t>(best - likeness[j].begin()) : -1;
  }
}

float shareOf(std::span<const PlannedUnit> planned, int32_t category) {
  float own = 0;
  float all = 1e-9F;
  for (const PlannedUnit& plannedUnit : planned) {
    all += sizeOf(plannedUnit);
    own += plannedUnit.category == category ? sizeOf(plannedUnit) : 0;
  }
  return own / all;
}

/// Takes doubtful planned units, the least alike first, from a category that its seeds cannot vouch
/// for.
void releaseExcess(std::vector<PlannedUnit>& planned, const Dense& likeness,
                   std::span<const float> seeded) {
  std::vector<std::pair<float, size_t>> doubtful;
  for (size_t j = 0; j < planned.size(); ++j) {
    if (planned[j].category >= 0 && likeness[j][planned[j].category] < kPlain)
      doubtful.emplace_back(likeness[j][planned[j].category], j);
  }
  std::ranges::sort(doubtful);
  for (const auto& [alike, j] : doubtful) {
    if (shareOf(planned, planned[j].category) > kMostReach * seeded[planned[j].category])
      planned[j].category = -1;
  }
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

  std::vector<float> seeded;
  seeded.reserve(seeds.size());
  for (size_t c = 0; c < seeds.size(); ++c)
    seeded.push_back(static_cast<float>(evidence[c].size()) / static_cast<float>(vectors.rows()));
  Dense likeness(planned.size(), seeds.size());
  for (size_t j = 0; j < planned.size(); ++j) {
    for (size_t c = 0; c < seeds.size(); ++c)
      likeness[j][c] = seeded[c] > 0 ? cosine(topics.lanes(j), wanted.lanes(c)) : -1;
  }

  assign(planned, likeness, kPlain);
  std::vector<PlannedUnit> added;
  for (int32_t c = 0; c < seeds.size(); ++c) {
    Dense gathered(1, documents.words());
    for (size_t j = 0; j < planned.size(); ++j) {
      if (planned[j].category == c) addScaled(gathered.lanes(0), 1, topics.lanes(j));
    }
    const bool rare = seeded[c] < kRare;
    const float fit = cosine(gathered.lanes(0), wanted.lanes(c));
    if (seeded[c] == 0 || fit >= (rare ? kFittingIfRare : kFitting)) continue;
    added.push_back(seededUnit(seeds[c], c, byWord));
    for (size_t j = 0; rare && j < planned.size(); ++j) likeness[j][c] = -1;
  }
  assign(planned, likeness, kPlain);

  if (seeds.size() > 1 && 1 - shareOf(planned, -1) >= kCovering) {
    assign(planned, likeness, kDoubtful);
    releaseExcess(planned, likeness, seeded);
    co_await redraw(planned, vectors, work);
    releaseExcess(planned, likeness, seeded);
  }
  std::ranges::move(added, std::back_inserter(planned));
  co_return Done{};
}

}  // namespace espalier::steer
