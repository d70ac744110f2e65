#include <numeric>

#include "bindings/stepped.hpp"
#include "eval/coherence.hpp"
#include "eval/perplexity.hpp"
#include "meaning/survey.hpp"
#include "runs/fit.hpp"
#include "runs/infer.hpp"
#include "themes/themes.hpp"

// The other side of this file is web/engine/topics-module.ts.
namespace espalier::bindings {
namespace {

void append(Counts& counts, const val& offsets, const val& ids, const val& values,
            const val& matched) {
  counts.append({toVector<uint32_t>(offsets), toVector<uint32_t>(ids), toVector<uint32_t>(values)},
                toVector<int32_t>(matched), pool());
}

Model modelFrom(const val& from) {
  Model model{toVector<float>(from["wordBias"]),   toVector<float>(from["unitBias"]),
              toVector<int32_t>(from["parent"]),   toVector<float>(from["linkWeight"]),
              toVector<uint32_t>(from["offsets"]), toVector<uint32_t>(from["words"]),
              toVector<float>(from["weights"]),    toVector<uint8_t>(from["origin"]),
              toVector<float>(from["information"])};
  model.check();
  return model;
}

std::vector<Removed> removedFrom(const val& model) {
  std::vector<Removed> removed;
  if (model["removed"].isUndefined()) return removed;
  for (const val& one : emscripten::vecFromJSArray<val>(model["removed"]))
    removed.push_back({one["bias"].as<float>(), toVector<float>(one["weights"])});
  return removed;
}

val toVal(const Themes& themes) {
  if (themes.usual == 0) return val::null();
  return objectOf("merges", toArray(themes.merges), "usual", themes.usual);
}

val toVal(const Model& model) {
  return objectOf("wordBias", toArray(model.wordBias), "unitBias", toArray(model.unitBias),
                  "parent", toArray(model.parent), "linkWeight", toArray(model.link), "offsets",
                  toArray(model.offsets), "words", toArray(model.word), "weights",
                  toArray(model.weight), "origin", toArray(model.origin), "information",
                  toArray(model.information));
}

template <class T>
std::optional<T> maybe(const val& value) {
  return value.isNull() ? std::nullopt : std::optional(value.as<T>());
}

FitOptions fitOptionsFrom(const val& from) {
  return {.preset = enumOf<Preset>(from["preset"], {"fast", "best", "paper"}),
          .kind = enumOf<Kind>(from["model"], {"sbm", "rs", "rs-sfc", "rs-pruned"}),
          .units = maybe<size_t>(from["units"]),
          .levels = maybe<int>(from["levels"]),
          .islandSize = maybe<int>(from["islandSize"]),
          .share = maybe<double>(from["share"]),
          .epochs = maybe<double>(from["epochs"]),
          .seed = from["seed"].as<uint32_t>(),
          .learner = enumOf<Learner>(from["learner"], {"factors", "latent-tree"}),
          .topics = maybe<size_t>(from["topics"])};
}

std::vector<std::vector<uint32_t>> listsFrom(const val& from) {
  std::vector<std::vector<uint32_t>> lists;
  for (const val& list : emscripten::vecFromJSArray<val>(from))
    lists.push_back(toVector<uint32_t>(list));
  return lists;
}

std::vector<UnitWord> pairsFrom(const val& from) {
  std::vector<UnitWord> pairs;
  for (const std::vector<uint32_t>& pair : listsFrom(from))
    pairs.push_back({pair.at(0), pair.at(1)});
  return pairs;
}

/// From { size, values }, or null for no rows.
Dense denseFrom(const val& from) {
  if (from.isNull()) return {};
  const std::vector<float> values = toVector<float>(from["values"]);
  const auto size = from["size"].as<size_t>();
  Dense rows(values.size() / size, size);
  for (size_t row = 0; row < rows.rows(); ++row)
    std::copy_n(&values[row * size], size, rows[row].begin());
  return rows;
}

Guide guideFrom(const val& from, size_t words) {
  Guide guide{.seeds = {listsFrom(from["seeds"]), from["cover"].as<bool>()}};
  guide.vectors = {denseFrom(from["words"]), denseFrom(from["documents"])};
  const val given = from["start"];
  if (given.isNull()) return guide;
  const std::vector<Removed> removed = removedFrom(given["model"]);
  Start& start = guide.start.emplace(withRemoved(modelFrom(given["model"]), removed),
                                     toVector<int32_t>(given["matched"]), words);
  start.removed = removed.size();
  if (const val themes = given["themes"]; !themes.isNull())
    start.themes = {toVector<int32_t>(themes["merges"]), themes["usual"].as<size_t>()};
  start.change = {.remove = toVector<uint32_t>(given["remove"]),
                  .merge = listsFrom(given["merge"]),
                  .split = toVector<uint32_t>(given["split"]),
                  .add = pairsFrom(given["add"]),
                  .takeOut = pairsFrom(given["takeOut"]),
                  .renew = given["renew"].as<bool>()};
  guide.informed = given["informed"].as<bool>();
  start.held = given["held"].as<bool>();
  return guide;
}

struct Scorer {
  explicit Scorer(const val& from)
      : model(modelFrom(from)), kernel(model, pool()), removed(removedFrom(from)) {
    if (!removed.empty()) widerKernel.emplace(wider = withRemoved(model, removed), pool());
  }

  /// What documents are divided by.
  [[nodiscard]] const Kernel& claimants() const { return widerKernel ? *widerKernel : kernel; }

  void checkWords(const Counts& counts) const {
    if (counts.words() != model.words())
      throw std::invalid_argument("The counts do not have the model's words.");
  }

  [[nodiscard]] val infer(const Counts& counts, uint32_t first, uint32_t size) const {
    checkWords(counts);
    if (uint64_t{first} + size > counts.documents()) throw std::out_of_range("No such document.");
    std::vector<uint32_t> rows(size);
    std::iota(rows.begin(), rows.end(), first);
    return toArray(espalier::infer(kernel, counts, rows, pool()));
  }

  [[nodiscard]] val attribute(const Counts& counts, uint32_t document) const {
    checkWords(counts);
    if (document >= counts.documents()) throw std::out_of_range("No such document.");
    std::vector<uint32_t> words;
    std::vector<uint32_t> units;
    std::vector<float> parts;
    for (const Part part : espalier::attribute(claimants(), counts, document, removed.size())) {
      words.push_back(part.word);
      units.push_back(part.unit);
      parts.push_back(part.part);
    }
    return objectOf("words", toArray(words), "units", toArray(units), "parts", toArray(parts));
  }

  [[nodiscard]] val coherence(const Counts& counts) const {
    checkWords(counts);
    const Coherence found = measureCoherence(model, counts, pool());
    return objectOf("coherence", toArray(found.npmi), "diversity", found.diversity);
  }

  Model model;
  Kernel kernel;
  std::vector<Removed> removed;
  Model wider;
  std::optional<Kernel> widerKernel;
};

struct FitRun {
  FitRun(const Counts& documents, const Counts& validation, const val& options,
         const val& checkpoint, const val& guide)
      : fit(documents, validation, fitOptionsFrom(options), toVector<uint8_t>(checkpoint),
            guideFrom(guide, documents.words())) {
    stepped.start(fit.run(stepped.work()));
  }

  /// The model in training or the best so far, with its structure and curve; null before there is
  /// one.
  val snapshot(bool best) {
    if (fit.current() == nullptr) return val::null();
    if (best) fit.settle();
    const Training& training = *fit.current();
    val hierarchy = val::null();
    const Structure* structure = fit.currentStructure();
    if (structure != nullptr) {
      hierarchy = objectOf("levels", listOf(structure->levels, toArray<int32_t>), "unitLevel",
                           structure->levels.size(), "logLikelihood",
                           structure->logLikelihood ? val(*structure->logLikelihood) : val::null());
    }
    const auto point = [](CurvePoint p) {
      return objectOf("epoch", p.epoch, "perplexity", p.perplexity);
    };
    const auto descent = [](const steer::PlannedUnit& unit) {
      return objectOf("ancestors", toArray(unit.ancestors), "category", unit.category);
    };
    const auto gone = [](const Removed& unit) {
      return objectOf("bias", unit.bias, "weights", toArray(unit.weights));
    };
    return objectOf(
        "lineage", listOf(fit.planned(), descent), "removed", listOf(fit.removed(), gone), "themes",
        structure != nullptr ? toVal(structure->themes) : val::null(), "model",
        toVal(best ? training.best() : training.current()), "hierarchy", hierarchy, "prevalence",
        toArray(training.prevalence()), "curve", listOf(training.curve(), point), "recoveries",
        training.recoveries(), "featureless", structure != nullptr && structure->featureless,
        "informed", structure != nullptr && structure->informed, "clear",
        structure != nullptr && structure->clear);
  }

  Fit fit;
  Stepped<Done> stepped;
};

struct SurveyRun {
  /// Each finds those before it too.
  enum class Extent : uint8_t { kShares, kWords, kThemes };

  SurveyRun(const Scorer& scorer, const Counts& documents, const val& extent) : counts(documents) {
    scorer.checkWords(counts);
    stepped.start(run(scorer, enumOf<Extent>(extent, {"shares", "words", "themes"})));
  }

  Task<> run(const Scorer& scorer, Extent extent) {
    Work& work = stepped.work();
    divided = co_await divide(scorer.claimants(), counts, work, scorer.removed.size());
    if (extent >= Extent::kWords)
      found = co_await espalier::survey(scorer.model, counts, divided.shares, work);
    if (extent >= Extent::kThemes) {
      const Sparse holders = divided.shares.transposed();
      const Dense none;
      themes = learnThemes(co_await profilesOf(holders, counts, none, work), pool());
    }
    co_return Done{};
  }

  [[nodiscard]] val shares() const {
    constexpr float kWhole = 65'535;
    std::vector<uint32_t> offsets{0};
    std::vector<uint16_t> units;
    std::vector<uint16_t> values;
    for (size_t d = 0; d < divided.shares.rows(); ++d) {
      for (const auto [unit, share] : divided.shares[d]) {
        units.push_back(static_cast<uint16_t>(unit));
        values.push_back(static_cast<uint16_t>(share * kWhole));
      }
      offsets.push_back(static_cast<uint32_t>(units.size()));
    }
    return objectOf("offsets", toArray(offsets), "units", toArray(units), "values", toArray(values),
                    "lengths", toArray(counts.lengths()));
  }

  [[nodiscard]] val survey() const {
    return objectOf("accounts", toArray(found.accounts), "reach", toArray(found.reach));
  }

  const Counts& counts;
  Division divided;
  Survey found;
  Themes themes;
  Stepped<Done> stepped;
};

struct EvaluateRun {
  EvaluateRun(const Scorer& scorer, const val& wordTotals, const Counts& counts, const val& options)
      : unigram(logUnigram(toVector<double>(wordTotals))) {
    if (unigram.size() != scorer.model.words())
      throw std::invalid_argument("The word totals do not match the model.");
    scorer.checkWords(counts);
    const EvaluateOptions settings{
        .estimator =
            enumOf<Estimator>(options["estimator"], {"automatic", "exact", "length", "paper"}),
        .runs = options["runs"].as<size_t>(),
        .seed = options["seed"].as<uint32_t>()};
    stepped.start(evaluate(scorer.kernel, unigram, counts, settings, stepped.work()));
  }

  [[nodiscard]] val result() const {
    const Evaluation& e = stepped.result();
    return objectOf("perplexity", e.perplexity, "low", e.low, "high", e.high, "annealed",
                    e.annealed, "floor", e.floor, "unigramPerplexity", e.unigram, "doubt",
                    static_cast<int>(e.doubt), "estimator", static_cast<int>(e.estimator),
                    "documents", e.documents, "runs", e.runs);
  }

  std::vector<float> unigram;
  Stepped<Evaluation> stepped;
};

}  // namespace

EMSCRIPTEN_BINDINGS(topics) {
  emscripten::class_<Counts>("Counts")
      .constructor<uint32_t>()
      .function("append", &append)
      .function(
          "select", +[](const Counts& counts,
                        const val& rows) { return counts.select(toVector<uint32_t>(rows)); })
      .function(
          "lengths", +[](const Counts& counts) { return toArray(counts.lengths()); })
      .function("wordTotals", +[](const Counts& counts) { return toArray(counts.wordTotals()); });
  emscripten::class_<Scorer>("Scorer")
      .constructor<val>()
      .function("infer", &Scorer::infer)
      .function("attribute", &Scorer::attribute)
      .function("coherence", &Scorer::coherence);
  declareRun<FitRun>("FitRun")
      .constructor<const Counts&, const Counts&, val, val, val>()
      .function("snapshot", &FitRun::snapshot)
      .function(
          "trained",
          +[](FitRun& run) { return run.fit.current() != nullptr ? run.fit.progress() : -1; })
      .function(
          "structureSeconds", +[](FitRun& run) { return run.fit.structureSeconds(); })
      .function(
          "requestCheckpoint", +[](FitRun& run) { run.fit.requestCheckpoint(); })
      .function("takeCheckpoint", +[](FitRun& run) { return toArray(run.fit.takeCheckpoint()); });
  declareRun<SurveyRun>("SurveyRun")
      .constructor<const Scorer&, const Counts&, val>()
      .function("shares", &SurveyRun::shares)
      .function(
          "prevalence", +[](const SurveyRun& run) { return toArray(run.divided.prevalence); })
      .function(
          "themes", +[](const SurveyRun& run) { return toVal(run.themes); })
      .function("survey", &SurveyRun::survey);
  declareRun<EvaluateRun>("EvaluateRun")
      .constructor<const Scorer&, val, const Counts&, val>()
      .function("result", &EvaluateRun::result);
}

}  // namespace espalier::bindings
