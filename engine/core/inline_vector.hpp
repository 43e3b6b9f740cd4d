#pragma once

#include "engine/core/assert.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace cohort::engine {

/// A list of at most `Capacity` items held in place, so that its owner is copied without
/// allocating.
template <class T, std::size_t Capacity>
class InlineVector {
public:
    using value_type = T;

    [[nodiscard]] static constexpr std::size_t max_size() { return Capacity; }
    [[nodiscard]] constexpr std::size_t size() const { return size_; }
    [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
    [[nodiscard]] constexpr bool full() const { return size_ == Capacity; }

    constexpr T* data() { return items_.data(); }
    constexpr T* begin() { return data(); }
    constexpr T* end() { return data() + size_; }
    constexpr T& operator[](std::size_t index) { return items_[index]; }
    constexpr T& front() { return items_[0]; }
    constexpr T& back() { return items_[size_ - 1]; }
    [[nodiscard]] constexpr const T* data() const { return items_.data(); }
    [[nodiscard]] constexpr const T* begin() const { return data(); }
    [[nodiscard]] constexpr const T* end() const { return data() + size_; }
    constexpr const T& operator[](std::size_t index) const { return items_[index]; }
    [[nodiscard]] constexpr const T& front() const { return items_[0]; }
    [[nodiscard]] constexpr const T& back() const { return items_[size_ - 1]; }

    constexpr void clear() { size_ = 0; }
    constexpr void push_back(const T& item) {
        COHORT_ASSERT(!full());
        items_[size_++] = item;
    }

    friend constexpr bool operator==(const InlineVector& a, const InlineVector& b) {
        bool equal = a.size_ == b.size_;
        for (std::size_t index = 0; equal && index < a.size_; ++index) {
            equal = a[index] == b[index];
        }
        return equal;
    }

private:
    static_assert(Capacity <= UINT16_MAX);

    std::array<T, Capacity> items_{};
    std::uint16_t size_ = 0;
};

} // namespace cohort::engine
