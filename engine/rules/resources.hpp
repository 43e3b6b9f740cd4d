#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace cohort::engine {

enum class Resource : std::uint8_t { Food, Wood, Gold, Stone };

inline constexpr std::array kResources{Resource::Food, Resource::Wood, Resource::Gold,
                                       Resource::Stone};
inline constexpr std::array<std::string_view, kResources.size()> kResourceIds{"food", "wood",
                                                                              "gold", "stone"};

/// An amount of each resource: a price or a stockpile.
struct Resources {
    std::array<std::int32_t, kResources.size()> amounts{};

    constexpr std::int32_t& operator[](Resource resource) {
        return amounts[static_cast<std::size_t>(resource)];
    }
    constexpr std::int32_t operator[](Resource resource) const {
        return amounts[static_cast<std::size_t>(resource)];
    }
    constexpr Resources& operator+=(const Resources& other) {
        for (const Resource resource : kResources) {
            (*this)[resource] += other[resource];
        }
        return *this;
    }
    constexpr Resources& operator-=(const Resources& other) {
        for (const Resource resource : kResources) {
            (*this)[resource] -= other[resource];
        }
        return *this;
    }
    [[nodiscard]] constexpr bool covers(const Resources& price) const {
        for (const Resource resource : kResources) {
            if ((*this)[resource] < price[resource]) {
                return false;
            }
        }
        return true;
    }
    [[nodiscard]] constexpr std::int64_t total() const {
        return std::int64_t{amounts[0]} + amounts[1] + amounts[2] + amounts[3];
    }
    constexpr bool operator==(const Resources&) const = default;

    static void fields(auto& self, auto& field) { field("amounts", self.amounts); }
};

/// Some of the resources, such as those that a camp takes in.
struct ResourceSet {
    std::uint8_t bits = 0;

    [[nodiscard]] constexpr bool contains(Resource resource) const {
        return (bits >> static_cast<unsigned>(resource) & 1U) != 0;
    }
    constexpr void insert(Resource resource) {
        bits = static_cast<std::uint8_t>(bits | 1U << static_cast<unsigned>(resource));
    }
    [[nodiscard]] constexpr bool empty() const { return bits == 0; }

    static void fields(auto& self, auto& field) { field("bits", self.bits); }
};

} // namespace cohort::engine
