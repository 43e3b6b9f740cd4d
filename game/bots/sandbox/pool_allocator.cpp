#include "game/bots/sandbox/pool_allocator.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace cohort::game {

PoolAllocator::~PoolAllocator() {
    for (Spare* spare : spares_) {
        while (spare != nullptr) {
            std::free(std::exchange(spare, spare->next));
        }
    }
}

void* PoolAllocator::resize(void* block, std::size_t old_bytes, std::size_t bytes) {
    if (std::min(old_bytes, bytes) > kLargestBytes) {
        return std::realloc(block, bytes);
    }
    void* moved = bytes > 0 ? take(bytes) : nullptr;
    if (block != nullptr && moved != nullptr) {
        std::memcpy(moved, block, std::min(old_bytes, bytes));
    }
    if (block != nullptr && (moved != nullptr || bytes == 0)) {
        give_back(block, old_bytes);
    }
    return moved;
}

void* PoolAllocator::take(std::size_t bytes) {
    const std::size_t grains = (bytes + kGrainBytes - 1) / kGrainBytes;
    if (bytes > kLargestBytes || spares_[grains] == nullptr) {
        return std::malloc(grains * kGrainBytes);
    }
    kept_bytes_ -= grains * kGrainBytes;
    return std::exchange(spares_[grains], spares_[grains]->next);
}

void PoolAllocator::give_back(void* block, std::size_t bytes) {
    if (bytes > kLargestBytes || kept_bytes_ > kMostKeptBytes) {
        return std::free(block);
    }
    const std::size_t grains = (bytes + kGrainBytes - 1) / kGrainBytes;
    kept_bytes_ += grains * kGrainBytes;
    spares_[grains] = new (block) Spare{spares_[grains]};
}

} // namespace cohort::game
