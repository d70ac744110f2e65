#include "codes/signs.hpp"

#include <cmath>
#include <numeric>

namespace espalier::codes {
namespace {

/// About the mean of kRate over codes, which is taken off it.
constexpr float kUsualRate = -2.5F;
/// A topic's rate of hits is drawn to the corpus's by so many imagined documents.
constexpr float kImagined = 5;
/// The separation of a code with no hit.
constexpr float kUsualSeparation = 0.7F;
/// Words with a smaller cosine are no neighbours, and so much more counts as 1.
constexpr float kFarCosine = 0.4F;
constexpr float kCosineStep = 0.2F;

template <class Body>
void eachRow(size_t rows, Pool& pool, const Body& body) {
  pool.ranges(rows, 256, [&](size_t begin, size_t end, int) {
    for (size_t row = begin; row < end; ++row) body(row);
  });
}

/// Of the first rows.
Dense columnSums(const Dense& matrix, size_t rows) {
  Dense sums(1, matrix.columns());
  for (size_t row = 0; row < rows; ++row) addScaled(sums.lanes(0), 1, matrix.lanes(row));
  return sums;
}

/// Gives each column mean 0 and variance 1 over the first rows.
void standardise(Dense& matrix, size_t own) {
  const Dense sums = columnSums(matrix, own);
  const auto count = static_cast<float>(own);
  for (size_t block = 0; block < sums.lanes(0).size(); ++block) {
    const Lanes mean = sums.lanes(0)[block] / count;
    Lanes squares{};
    for (size_t row = 0; row < own; ++row) {
      const Lanes off = matrix.lanes(row)[block] - mean;
      squares += off * off;
    }
    const Lanes scale = 1.F / simd::sqrt(squares / count + 1e-8F);
    for (size_t row = 0; row < matrix.rows(); ++row)
      matrix.lanes(row)[block] = (matrix.lanes(row)[block] - mean) * scale;
  }
}

/// The inverse hyperbolic sine, which keeps a rare code's large scores in bounds.
void soften(Dense& matrix) {
  for (size_t row = 0; row < matrix.rows(); ++row) {
    for (Lanes& x : matrix.lanes(row)) {
      const Lanes size = simd::log(simd::abs(x) + simd::sqrt(x * x + 1.F));
      x = simd::select<Lanes>(x < 0.F, -size, size);
    }
  }
}

/// Fills the signs that count hits. Gives each own hit's weight as an example of its code, which
/// has mean 1 and is greater where the terms are more of the document.
Dense countHits(const Texts& texts, const Terms& terms, Signs& signs) {
  Dense weights(texts.size(), terms.codes);
  for (size_t d = 0; d < texts.size(); ++d) {
    const auto distinct = signs.of[kTerms][d];
    const auto uses = signs.of[kUses][d];
    float all = 0;
    for (const auto& [term, count] : terms.uses[d]) {
      const uint32_t code = terms.owners[term];
      if (distinct[code]++ == 0) ++all;
      uses[code] += count;
    }
    const auto length = static_cast<float>(texts.words[d].size() + 1);
    std::ranges::fill(signs.of[kOthers][d], std::log1p(all));
    std::ranges::fill(signs.of[kOne][d], 1.F);
    for (size_t code = 0; code < terms.codes; ++code) {
      if (distinct[code] == 0) continue;
      signs.hits[d][code] = 1;
      signs.of[kOthers][d][code] = std::log(all);
      if (d < texts.own) weights[d][code] = std::sqrt(uses[code] / length);
      distinct[code] = std::log(distinct[code]);
      uses[code] = std::log(uses[code]);
    }
  }
  const Dense hits = columnSums(signs.hits, texts.own);
  const Dense totals = columnSums(weights, texts.own);
  for (size_t code = 0; code < terms.codes; ++code) {
    const float found = hits[0][code];
    const float rate = std::log((found + 1) / (static_cast<float>(texts.own) - found + 1));
    for (size_t d = 0; d < texts.size(); ++d) {
      weights[d][code] *= found / std::max(totals[0][code], 1e-9F);
      signs.of[kRate][d][code] = rate - kUsualRate;
    }
  }
  return weights;
}

/// Each document's product with the mean of a code's other hits, less that with the mean of all.
/// `cellsOf(d, visit)` visits a document's columns and values.
template <class Cells>
Dense likenessToHits(const Texts& texts, const Dense& weights, size_t width, Pool& pool,
                     const Cells& cellsOf) {
  Dense centres(width, weights.columns());
  std::vector<float> mean(width);
  for (size_t d = 0; d < texts.own; ++d) {
    const bool hit = dot(weights.lanes(d), weights.lanes(d)) > 0;
    cellsOf(d, [&](size_t column, float value) {
      mean[column] += value / static_cast<float>(texts.own);
      if (hit) addScaled(centres.lanes(column), value, weights.lanes(d));
    });
  }
  const Dense totals = columnSums(weights, texts.own);
  Dense result(texts.size(), weights.columns());
  eachRow(texts.size(), pool, [&](size_t d) {
    const auto row = result.lanes(d);
    float itself = 0;
    float usual = 0;
    cellsOf(d, [&](size_t column, float value) {
      addScaled(row, value, centres.lanes(column));
      itself += value * value;
      usual += value * mean[column];
    });
    for (size_t block = 0; block < row.size(); ++block) {
      const Lanes weight = weights.lanes(d)[block];
      const Lanes others = totals.lanes(0)[block] - weight;
      row[block] = indicator(others > 0.01F) *
                   ((row[block] - itself * weight) / simd::max(others, splat(0.01F)) - usual);
    }
  });
  standardise(result, texts.own);
  return result;
}

Dense topicSign(const Texts& texts, const Dense& weights) {
  Dense hits(texts.shares.columns(), weights.columns());
  std::vector<float> sizes(texts.shares.columns());
  for (size_t d = 0; d < texts.own; ++d) {
    for (const auto& [topic, share] : texts.shares[d]) {
      addScaled(hits.lanes(topic), share, weights.lanes(d));
      sizes[topic] += share;
    }
  }
  const Dense totals = columnSums(weights, texts.own);
  Dense result(texts.size(), weights.columns());
  for (size_t d = 0; d < texts.size(); ++d) {
    for (size_t block = 0; block < totals.lanes(0).size(); ++block) {
      const Lanes usual = (totals.lanes(0)[block] + 0.5F) / static_cast<float>(texts.own + 1);
      Lanes rate = usual;
      for (const auto& [topic, share] : texts.shares[d]) {
        const Lanes others = hits.lanes(topic)[block] - share * weights.lanes(d)[block];
        const float size = sizes[topic] - (d < texts.own ? share : 0);
        rate += share * ((others + kImagined * usual) / (size + kImagined) - usual);
      }
      result.lanes(d)[block] = simd::log(simd::max(rate / usual, splat(1e-3F)));
    }
  }
  return result;
}

Dense neighbourSign(const Texts& texts, const Terms& terms, Pool& pool) {
  Dense nearness(texts.wordVectors.rows(), terms.codes);
  eachRow(nearness.rows(), pool, [&](size_t word) {
    for (size_t term = 0; term < terms.owners.size(); ++term) {
      float& best = nearness[word][terms.owners[term]];
      const float cosine = dot(texts.wordVectors.lanes(word), terms.vectors.lanes(term));
      best = std::max(best, (cosine - kFarCosine) / kCosineStep);
    }
  });
  for (size_t code = 0; code < terms.codes; ++code) {
    for (const Cell& form : terms.forms[code]) nearness[form.column][code] = 0;
  }
  Dense result(texts.size(), terms.codes);
  eachRow(texts.size(), pool, [&](size_t d) {
    const auto row = result.lanes(d);
    for (const Cell& cell : texts.words[d]) {
      for (size_t block = 0; block < row.size(); ++block)
        row[block] = simd::max(row[block], nearness.lanes(cell.column)[block]);
    }
  });
  return result;
}

Dense meaningSign(const Texts& texts, const Terms& terms, Pool& pool) {
  Dense result(texts.size(), terms.codes);
  eachRow(texts.size(), pool, [&](size_t d) {
    for (size_t code = 0; code < terms.codes; ++code)
      result[d][code] = dot(texts.meanings.lanes(d), terms.centres.lanes(code));
  });
  standardise(result, texts.own);
  return result;
}

Dense rivalSign(const Dense& likeness) {
  Dense result(likeness.rows(), likeness.columns());
  for (size_t d = 0; d < likeness.rows(); ++d) {
    const float best = std::ranges::max(likeness[d]);
    for (size_t code = 0; code < likeness.columns(); ++code)
      result[d][code] = std::max(0.F, best - std::max(0.F, likeness[d][code]));
  }
  return result;
}

std::vector<float> separationOf(const Dense& likeness, const Dense& hits, size_t own) {
  const Dense totals = columnSums(hits, own);
  std::vector<float> separation;
  std::vector<std::pair<float, float>> ranked(own);
  for (size_t code = 0; code < hits.columns(); ++code) {
    for (size_t d = 0; d < own; ++d) ranked[d] = {-likeness[d][code], hits[d][code]};
    const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(totals[0][code]);
    std::nth_element(ranked.begin(), end, ranked.end());
    float found = 0;
    for (auto at = ranked.begin(); at != end; ++at) found += at->second;
    separation.push_back((found + kImagined * kUsualSeparation) / (totals[0][code] + kImagined));
  }
  return separation;
}

}  // namespace

Signs signsOf(const Texts& texts, const Terms& terms, Pool& pool) {
  Signs signs;
  signs.hits = Dense(texts.size(), terms.codes);
  signs.of.fill(signs.hits);
  const Dense weights = countHits(texts, terms, signs);
  signs.of[kTopics] = topicSign(texts, weights);

  Dense likeness =
      likenessToHits(texts, weights, texts.words.columns(), pool, [&](size_t d, auto visit) {
        for (const auto& [word, value] : texts.words[d]) visit(word, value);
      });
  if (const size_t width = texts.meanings.columns(); width > 0) {
    const Dense alike = likenessToHits(texts, weights, width, pool, [&](size_t d, auto visit) {
      for (size_t column = 0; column < width; ++column) visit(column, texts.meanings[d][column]);
    });
    signs.of[kMeaning] = meaningSign(texts, terms, pool);
    for (size_t d = 0; d < texts.size(); ++d) {
      addScaled(likeness.lanes(d), 1, alike.lanes(d));
      addScaled(likeness.lanes(d), 1, signs.of[kMeaning].lanes(d));
    }
    standardise(likeness, texts.own);
    soften(signs.of[kMeaning]);
    signs.of[kNeighbour] = neighbourSign(texts, terms, pool);
  }
  soften(likeness);
  signs.of[kRival] = rivalSign(likeness);
  signs.separation = separationOf(likeness, signs.hits, texts.own);
  signs.of[kLikeness] = std::move(likeness);
  return signs;
}

}  // namespace espalier::codes
