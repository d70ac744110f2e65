#include "factors/units.hpp"

#include "factors/associate.hpp"
#include "factors/connect.hpp"
#include "factors/factorise.hpp"
#include "factors/groups.hpp"
#include "factors/places.hpp"
#include "factors/rare.hpp"

namespace espalier::factors {
namespace {

/// A factor owns the words that it loads most, down to this share of its first word's load.
constexpr float kLeastOwned = 0.1F;
/// Documents of more tokens than this, on average, mix their subjects.
constexpr double kLongestGrouped = 300;
/// Long texts hold more topics than their neighbourhoods show: at least one for so many tokens.
constexpr double kTokensToTopic = 8000;
/// A word in fewer documents is modelled for its vector, and would only add noise to the counts.
constexpr float kFewestToCount = 3;
/// In standard errors, how far the words of a document must agree for that to be no chance.
constexpr double kSure = 4;
/// Clear subjects must explain this much of that agreement, unless the rest may be chance.
constexpr double kExplained = 0.8;
/// The counts have told all if they show at most kFewSubjects, though words in under kWellSeen
/// documents are less than kMostRare of their entries. Groups would then be subjects' combinations.
constexpr size_t kFewSubjects = 24;
constexpr float kWellSeen = 10;
constexpr float kMostRare = 0.01F;

bool wellSeen(const Counts& documents) {
  float rare = 0;
  float all = 0;
  for (const float holders : documents.wordDocuments()) {
    rare += holders < kWellSeen ? holders : 0;
    all += holders;
  }
  return rare < kMostRare * all;
}

std::vector<int32_t> ownersOf(const Dense& words) {
  std::vector<int32_t> owner(words.columns(), -1);
  std::vector<float> best(words.columns(), 0);
  for (int32_t j = 0; j < words.rows(); ++j) {
    const float least = kLeastOwned * std::ranges::max(words[j]);
    for (size_t k = 0; k < owner.size(); ++k) {
      if (words[j][k] <= best[k]) continue;
      best[k] = words[j][k];
      owner[k] = best[k] > least ? j : -1;
    }
  }
  return owner;
}

Task<Units> factorUnits(const Counts& documents, CountOptions options, Work& work) {
  const Weighted weighted = co_await weigh(documents, work);
  work.report(0.05);
  Counted counted = co_await countTopics(documents, weighted, options, work);
  const bool featureless = !options.topics && counted.spectrum.values.size() == 1;
  work.report(0.35);
  Dense start = co_await startFrom(std::move(counted.spectrum), work);
  Factors found = co_await factorise(weighted, std::move(start), work);
  if (counted.clear && addRareSubjects(documents, found))
    found = co_await factorise(weighted, std::move(found.words), work);
  // GCC 12 frees twice what is awaited within braces.
  Sparse shares = co_await sharpen(found.loads, work);
  Units units{std::move(shares), holdersOf(found.loads), ownersOf(found.words)};
  units.featureless = featureless;
  units.clear = counted.clear;
  if (counted.clear) disownCommon(documents, units.holders, units.owners);
  co_return units;
}

Units groupUnits(const Counts& documents, Sparse parts, const Dense& words, Pool& pool) {
  Units units{.holders = holdersOf(parts),
              .owners = std::vector<int32_t>(documents.words(), -1),
              .mask = associate(documents, parts, words, pool)};
  for (int32_t j = 0; j < units.mask.size(); ++j) {
    for (const Connection& c : units.mask[j]) {
      if (c.skeleton) units.owners[c.word] = j;
    }
  }
  units.shares = std::move(parts);
  return units;
}

/// Whether the words of a document agree in meaning beyond what these units explain.
bool agreeBeyond(const Units& units, const Counts& documents, const Dense& words, Pool& pool) {
  const Dense centres =
      units.featureless ? Dense() : centresOf(sumWords(documents, words, pool), units.shares);
  const Agreement whole = agreementOf(documents, words, {}, pool);
  const Agreement rest = agreementOf(documents, words, centres, pool);
  return rest.mean > std::max(kSure * rest.error, (1 - kExplained) * whole.mean);
}

}  // namespace

Task<Units> findUnits(const Counts& documents, Vectors vectors, CountOptions options, Work& work) {
  Pool& pool = work.pool();
  const bool embedded = vectors.documents.rows() > 0;
  const double tokens = documents.tokens();
  const bool brief = tokens <= kLongestGrouped * documents.documents();
  // Finer units are wanted for prediction, at which factors beat groups.
  if (options.detail != 1 || documents.documents() < kFewestToGroup ||
      !(embedded || (vectors.words.rows() > 0 && brief)))
    co_return co_await factorUnits(documents, options, work);

  const Weighted weighted = co_await weigh(documents, work, kFewestToCount);
  work.report(0.05);
  const CountOptions usual;
  const Counted counted = co_await countTopics(documents, weighted, usual, work);
  work.report(0.35);
  const size_t borne = counted.spectrum.values.size();
  if (!embedded && borne <= kFewSubjects && wellSeen(documents))
    co_return co_await factorUnits(documents, options, work);
  if (!embedded && (counted.clear || borne == 1)) {
    Units plain{.featureless = true};
    if (counted.clear) plain = co_await factorUnits(documents, usual, work);
    if (!agreeBeyond(plain, documents, vectors.words, pool)) {
      if (!plain.clear || options.topics) plain = co_await factorUnits(documents, options, work);
      co_return plain;
    }
  }
  Dense meanings = meaningsOf(documents, vectors, pool);
  Dense places = placeDocuments(meanings, weighted, counted, pool);
  const size_t fewest = std::min(static_cast<size_t>(tokens / kTokensToTopic), borne);
  Sparse parts = co_await groupDocuments(std::move(places), fewest, options, work);
  if (parts.columns() < 2) co_return co_await factorUnits(documents, options, work);
  Units units = groupUnits(documents, std::move(parts), vectors.words, pool);
  units.meanings = std::move(meanings);
  co_return units;
}

}  // namespace espalier::factors
