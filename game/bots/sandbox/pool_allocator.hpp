#pragma once

#include <array>
#include <cstddef>

namespace cohort::game {

/// Memory for one interpreter. A script makes and drops hundreds of small tables in each call, and
/// `malloc` is slow to take back so many at once, so a limited store of them is kept for reuse.
class PoolAllocator {
public:
    PoolAllocator() = default;
    ~PoolAllocator();
    PoolAllocator(const PoolAllocator&) = delete;
    PoolAllocator& operator=(const PoolAllocator&) = delete;

    /// As `realloc`, for a block whose size the caller knows. A size of zero frees it.
    [[nodiscard]] void* resize(void* block, std::size_t old_bytes, std::size_t bytes);

private:
    static constexpr std::size_t kGrainBytes = 16;
    static constexpr std::size_t kLargestBytes = 1'024;
    static constexpr std::size_t kMostKeptBytes = std::size_t{1} << 20;

    struct Spare {
        Spare* next;
    };

    [[nodiscard]] void* take(std::size_t bytes);
    void give_back(void* block, std::size_t bytes);

    std::array<Spare*, kLargestBytes / kGrainBytes + 1> spares_{}; ///< By size in grains.
    std::size_t kept_bytes_ = 0;
};

} // namespace cohort::game
