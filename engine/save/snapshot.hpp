#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cohort::engine {

struct World;

inline constexpr std::size_t kMaxSnapshotBytes = std::size_t{64} << 20;

/// All of a world but its rules and set-up. Equal worlds give equal bytes.
[[nodiscard]] std::vector<std::uint8_t> save_world(const World& world);

/// Replaces `world` by a snapshot of the same match, keeping its rules and set-up, which are all
/// that it needs to have. The bytes may be hostile: if they are refused, the world is untouched
/// and the result says why.
[[nodiscard]] std::optional<std::string> load_world(World& world,
                                                    std::span<const std::uint8_t> bytes);

/// The hash of one of the parts that `World::fields` lists.
struct SubsystemHash {
    std::string_view name;
    std::uint64_t hash = 0;

    bool operator==(const SubsystemHash&) const = default;
};

[[nodiscard]] std::uint64_t hash_world(const World& world);
[[nodiscard]] std::vector<SubsystemHash> hash_subsystems(const World& world);

/// Every field, a line each. `serial::first_difference` compares two dumps.
[[nodiscard]] std::string dump_world(const World& world);

/// Makes a small change that lasts, as a desync would: for trying out the repair.
void corrupt_world(World& world);

} // namespace cohort::engine
