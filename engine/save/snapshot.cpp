#include "engine/save/snapshot.hpp"

#include "engine/save/loading.hpp"
#include "engine/save/soundness.hpp"
#include "engine/serial/dump.hpp"
#include "engine/serial/hasher.hpp"
#include "engine/serial/reader.hpp"
#include "engine/serial/writer.hpp"
#include "engine/state/world.hpp"

namespace cohort::engine {
namespace {

/// Raise it whenever a field list of the world changes.
constexpr std::uint16_t kSnapshotSchema = 1;

} // namespace

std::vector<std::uint8_t> save_world(const World& world) {
    std::vector<std::uint8_t> bytes;
    serial::Writer writer{bytes};
    writer("schema", kSnapshotSchema);
    writer("world", world);
    return bytes;
}

std::optional<std::string> load_world(World& world, std::span<const std::uint8_t> bytes) {
    if (bytes.size() > kMaxSnapshotBytes) {
        return "the snapshot is too large";
    }
    serial::Reader reader{bytes};
    std::uint16_t schema = 0;
    reader("schema", schema);
    if (reader.ok() && schema != kSnapshotSchema) {
        return "the snapshot is from another version";
    }
    World loaded{.rules = world.rules, .setup = world.setup};
    reader("world", loaded);
    const char* damaged = !reader.ok()             ? reader.failed_field()
                          : !reader.rest().empty() ? "end"
                                                   : find_unsound_part(loaded);
    damaged = damaged != nullptr ? damaged : derive_all(loaded);
    if (damaged != nullptr) {
        return std::string{"the snapshot is damaged ("} + damaged + ")";
    }
    world = std::move(loaded);
    return std::nullopt;
}

std::uint64_t hash_world(const World& world) {
    serial::Hasher whole;
    auto add_subsystem = [&](const char* /*name*/, const auto& part) {
        whole.integer(serial::hash_of(part));
    };
    World::fields(world, add_subsystem);
    return whole.finish();
}

std::vector<SubsystemHash> hash_subsystems(const World& world) {
    std::vector<SubsystemHash> hashes;
    auto add_subsystem = [&](const char* name, const auto& part) {
        hashes.push_back({name, serial::hash_of(part)});
    };
    World::fields(world, add_subsystem);
    return hashes;
}

std::string dump_world(const World& world) {
    return serial::dump(world);
}

void corrupt_world(World& world) {
    ++world.players[kPlayerSeats.front()].stock[Resource::Stone];
}

} // namespace cohort::engine
