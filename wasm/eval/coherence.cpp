#include "eval/coherence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "corpus/columns.hpp"

namespace espalier {
namespace {

std::vector<uint32_t> topWords(const Model& model, size_t unit) {
  std::vector<uint32_t> top =
      strongest(model.weight, model.offsets[unit], model.offsets[unit + 1], 10);
  for (uint32_t& at : top) at = model.word[at];
  return top;
}

double npmi(double both, double first, double second, double all) {
  if (both == 0) return -1;
  return both == all ? 0 : std::log(both * all / (first * second)) / std::log(all / both);
}

}  // namespace

Coherence measureCoherence(const Model& model, const Counts& documents, Pool& pool) {
  std::vector<std::vector<uint32_t>> tops(model.units());
  pool.each(tops.size(), [&](size_t unit, int) { tops[unit] = topWords(model, unit); });
  std::vector<int32_t> column(model.words(), -1);
  int32_t distinct = 0;
  size_t listed = 0;
  for (const std::vector<uint32_t>& top : tops) {
    listed += top.size();
    for (const uint32_t word : top) {
      if (column[word] < 0) column[word] = distinct++;
    }
  }
  Columns present(distinct, documents.documents());
  pool.ranges(documents.documents(), 64, [&](size_t begin, size_t end, int) {
    for (size_t d = begin; d < end; ++d) {
      for (const Entry entry : documents[d]) {
        if (column[entry.word] >= 0) present.set(column[entry.word], d);
      }
    }
  });
  Coherence result{std::vector<float>(model.units(), 0),
                   distinct / static_cast<double>(std::max<size_t>(listed, 1))};
  pool.each(tops.size(), [&](size_t unit, int) {
    const std::vector<uint32_t>& top = tops[unit];
    std::vector<double> alone;
    double total = 0;
    for (size_t a = 0; a < top.size(); ++a) {
      alone.push_back(present.both(column[top[a]], column[top[a]]));
      for (size_t b = 0; b < a; ++b) {
        total += npmi(present.both(column[top[a]], column[top[b]]), alone[a], alone[b],
                      documents.documents());
      }
    }
    const size_t pairs = top.size() * (top.size() - 1) / 2;
    if (top.size() > 1) result.npmi[unit] = static_cast<float>(total / static_cast<double>(pairs));
  });
  return result;
}

}  // namespace espalier
