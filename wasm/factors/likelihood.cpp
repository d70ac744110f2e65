#include "factors/likelihood.hpp"

#include <numeric>

#include "core/binary_tree.hpp"

namespace espalier::factors {
namespace {

/// ln P(child | parent) = constant + parent × onParent + child × (onChild + parent × onBoth).
struct Terms {
  Terms(double both, double child, double parent, double all) {
    const double ifOff = (child - both + 1) / (all - parent + 2);
    const double ifOn = (both + 1) / (parent + 2);
    constant = std::log(1 - ifOff);
    onParent = static_cast<float>(std::log(1 - ifOn) - constant);
    onChild = static_cast<float>(std::log(ifOff) - constant);
    onBoth = static_cast<float>(std::log(ifOn / (1 - ifOn))) - onChild;
  }

  double constant;
  float onParent;
  float onChild;
  float onBoth;
};

}  // namespace

void countTables(Structure& structure, const Sparse& holders, const Counts& documents, Pool& pool) {
  const size_t units = holders.rows();
  const std::vector<int32_t>& owner = structure.levels[0];
  const double all = documents.documents();
  const auto count = [&](int32_t j) { return j < 0 ? 0 : static_cast<double>(holders[j].size()); };
  std::vector<float> both(documents.words(), 0);
  pool.each(units, [&](size_t j, int) {
    for (const Cell holder : holders[j]) {
      for (const Entry entry : documents[holder.column]) {
        if (owner[entry.word] == j) ++both[entry.word];
      }
    }
  });

  double total = 0;
  std::vector<float> field(units, 0);
  std::vector<float> coupling(units);
  for (int32_t j = 0; j < units; ++j) {
    const int32_t parent = structure.parent[j];
    std::vector<Cell> shared;
    if (parent >= 0) {
      std::ranges::set_intersection(holders[j], holders[parent], std::back_inserter(shared), {},
                                    &Cell::column, &Cell::column);
    }
    const Terms terms(static_cast<double>(shared.size()), count(j), count(parent), all);
    total += terms.constant;
    field[j] += terms.onChild;
    coupling[j] = terms.onBoth;
    structure.prevalence.push_back(static_cast<float>(count(j) / all));
    if (parent >= 0) field[parent] += terms.onParent;
  }
  std::vector<float> evidence;
  for (const float present : documents.wordDocuments()) {
    const size_t word = evidence.size();
    const Terms terms(std::min(both[word], present), present, count(owner[word]), all);
    total += terms.constant + terms.onChild * present / all;
    if (owner[word] >= 0) field[owner[word]] += terms.onParent;
    evidence.push_back(terms.onBoth);
  }

  std::vector<double> sums(blocksOf(documents.documents()), 0);
  std::vector<BinaryTree> trees(pool.size(), BinaryTree(structure.parent));
  pool.each(sums.size(), [&](size_t b, int thread) {
    BinaryTree& tree = trees[thread];
    const size_t lanes = std::min<size_t>(kLanes, documents.documents() - b * kLanes);
    std::ranges::transform(field, tree.field.begin(), splat);
    for (size_t lane = 0; lane < lanes; ++lane) {
      for (const Entry entry : documents[b * kLanes + lane]) {
        if (owner[entry.word] >= 0)
          floatsOf(tree.field)[owner[entry.word] * size_t{kLanes} + lane] += evidence[entry.word];
      }
    }
    tree.upward(coupling, splat(1));
    const Lanes logTotal = tree.logTotal();
    for (size_t lane = 0; lane < lanes; ++lane) sums[b] += logTotal[lane];
  });
  structure.logLikelihood = total + std::accumulate(sums.begin(), sums.end(), 0.0) / all;
}

}  // namespace espalier::factors
