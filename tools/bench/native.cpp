// The engine built for this processor, as a yardstick for the WebAssembly build. Its stages do what
// those of web/engine/fit.ts do.
// Usage: native_bench THREADS TRAIN VALIDATION TEST, with files as tools/bench/references.mjs
// writes them.
#include <fstream>
#include <iostream>
#include <numeric>
#include <string>

#include "eval/coherence.hpp"
#include "eval/perplexity.hpp"
#include "meaning/shares.hpp"
#include "meaning/survey.hpp"
#include "runs/fit.hpp"

namespace espalier {
namespace {

Counts readCounts(const char* path) {
  std::ifstream file(path, std::ios::binary);
  const auto read = [&](size_t count) {
    std::vector<uint32_t> values(count);
    file.read(reinterpret_cast<char*>(values.data()), static_cast<std::streamsize>(4 * count));
    return values;
  };
  const std::vector<uint32_t> sizes = read(2);
  const std::vector<uint32_t> offsets = read(sizes[0] + 1);
  const std::vector<uint32_t> ids = read(offsets.back());
  const std::vector<uint32_t> values = read(offsets.back());
  Counts counts(sizes[1]);
  std::vector<int32_t> same(sizes[1]);
  std::iota(same.begin(), same.end(), 0);
  Pool pool(1);
  counts.append({offsets, ids, values}, same, pool);
  return counts;
}

void measure(std::span<char*> arguments) {
  Pool pool(std::stoi(arguments[1]));
  Work work(pool);
  const Counts training = readCounts(arguments[2]);
  const Counts validation = readCounts(arguments[3]);
  const std::vector<float> unigram = logUnigram(training.wordTotals());
  const double start = now();
  Fit fit(training, validation, {});
  fit.run(work).take();
  const Kernel kernel(fit.current()->best(), pool);
  measureCoherence(kernel.model, training, pool);
  const double trained = now();
  evaluate(kernel, unigram, validation, {}, work).take();
  survey(kernel.model, training, divide(kernel, training, work).take().shares, work).take();
  const double evaluated = now();
  const Evaluation test = evaluate(kernel, unigram, readCounts(arguments[4]), {}, work).take();
  std::cout << R"({"structure":)" << fit.structureSeconds() << R"(,"train":)"
            << trained - start - fit.structureSeconds() << R"(,"evaluate":)" << evaluated - trained
            << R"(,"perplexity":)" << test.perplexity << "}\n";
}

}  // namespace
}  // namespace espalier

int main(int count, char** arguments) try {
  if (count != 5) return 2;
  espalier::measure({arguments, 5});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
