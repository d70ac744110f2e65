#include <emscripten/bind.h>

#include "bindings/convert.hpp"
#include "codes/learner.hpp"

// The other side of this file is web/engine/codes.ts.
namespace espalier::bindings {
namespace {

Sparse sparseFrom(const val& from) {
  const auto offsets = toVector<uint32_t>(from["offsets"]);
  const auto ids = toVector<uint32_t>(from["ids"]);
  const auto values = toVector<float>(from["values"]);
  Sparse result(from["columns"].as<size_t>());
  std::vector<Cell> cells;
  for (size_t row = 0; row + 1 < offsets.size(); ++row) {
    cells.resize(offsets[row + 1] - offsets[row]);
    for (size_t i = 0; i < cells.size(); ++i)
      cells[i] = {ids[offsets[row] + i], values[offsets[row] + i]};
    result.append(cells);
  }
  return result;
}

Dense denseFrom(const val& from, size_t rows) {
  const auto values = toVector<float>(from);
  Dense result(rows, rows > 0 ? values.size() / rows : 0);
  for (size_t row = 0; row < rows; ++row)
    std::copy_n(values.data() + row * result.columns(), result.columns(), result[row].begin());
  return result;
}

struct Coder {
  explicit Coder(const val& from)
      : texts(codes::describe(sparseFrom(from["counts"]), sparseFrom(from["shares"]),
                              denseFrom(from["vectors"], from["counts"]["columns"].as<size_t>()),
                              from["own"].as<size_t>(), pool())) {}

  val setTerms(const val& from) {
    const auto count = from["codes"].as<size_t>();
    const auto owners = toVector<uint32_t>(from["owners"]);
    terms = {count,
             owners,
             sparseFrom(from["uses"]),
             sparseFrom(from["forms"]),
             denseFrom(from["vectors"], owners.size()),
             denseFrom(from["centres"], count)};
    signs = {};
    signs = codes::signsOf(texts, terms, pool());
    return toArray(signs.separation);
  }

  [[nodiscard]] val chances(const val& documents, const val& values) const {
    Dense odds = codes::logOdds(texts, terms, signs,
                                {toVector<uint32_t>(documents), toVector<int8_t>(values)}, pool());
    std::vector<float> byCode(texts.size() * terms.codes);
    for (size_t d = 0; d < texts.size(); ++d) {
      for (Lanes& lanes : odds.lanes(d)) lanes = simd::sigmoid(lanes);
      for (size_t code = 0; code < terms.codes; ++code)
        byCode[code * texts.size() + d] = odds[d][code];
    }
    return toArray(byCode);
  }

  codes::Texts texts;
  codes::Terms terms;
  codes::Signs signs;
};

}  // namespace

EMSCRIPTEN_BINDINGS(codes) {
  emscripten::class_<Coder>("Coder")
      .constructor<val>()
      .function("setTerms", &Coder::setTerms)
      .function("chances", &Coder::chances);
}

}  // namespace espalier::bindings
