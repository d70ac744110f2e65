#include "sbm/block.hpp"

namespace espalier {

void Block::load(const Counts& corpus, std::span<const uint32_t> documents) {
  counts.clear();
  length = Lanes{};
  for (size_t lane = 0; lane < documents.size(); ++lane) {
    for (const Entry entry : corpus[documents[lane]]) {
      counts.add(entry.word, lane, static_cast<float>(entry.count));
    }
    length[lane] = static_cast<float>(corpus.length(documents[lane]));
  }
}

void Block::infer(const Kernel& kernel) {
  kernel.fields(counts, length, posterior.field);
  posterior.upward(kernel.model.link, length);
}

}  // namespace espalier
