#include "game/records/match_file_writer.hpp"

#include <algorithm>
#include <utility>

#include "engine/save/snapshot.hpp"
#include "engine/save/version.hpp"
#include "engine/serial/table_delta.hpp"
#include "engine/serial/writer.hpp"
#include "engine/state/world.hpp"
#include "game/base/version.hpp"
#include "game/records/annotations.hpp"
#include "game/records/format/migrations.hpp"
#include "game/records/graph_samples.hpp"

namespace cohort::game {
namespace {

using format::ChunkKind;

// Reading a snapshot means reading its chain, so these two bound the time that a seek takes.
constexpr std::size_t kUsualChain = 24;
constexpr std::size_t kMostChainCells = 6'000'000;
static_assert(kUsualChain <= format::kLongestChain);

/// The transient part is the larger, and a small world is quickly simulated on.
constexpr std::size_t kSnapshotsPerWhole = 3;
constexpr std::size_t kMostUnitsToSimulateOn = 600;

void append_table(net::Bytes& payload, const engine::serial::Table& table,
                  const engine::serial::Table& base) {
    const net::Bytes packed = format::compress(engine::serial::write_delta(table, base));
    payload.insert(payload.end(), packed.begin(), packed.end());
}

} // namespace

MatchFileWriter::MatchFileWriter(const engine::Rules& rules, const engine::MatchSetup& setup,
                                 const format::Origin& origin)
    : bytes_{format::header()} {
    net::Bytes payload = engine::serial::to_bytes(origin);
    append_table(payload, engine::tabulate(rules, setup), {});
    append_chunk(bytes_, ChunkKind::Plan, payload);
}

MatchFileWriter::MatchFileWriter(net::Bytes past) : bytes_{std::move(past)} {
    std::ranges::copy(format::header(), bytes_.begin());
}

void MatchFileWriter::add(const format::Segment& segment) {
    append_chunk(bytes_, ChunkKind::Segment, engine::serial::to_bytes(segment));
    chain_length_ = 0;
}

void MatchFileWriter::add(const format::Turns& turns) {
    append_chunk(bytes_, ChunkKind::Turns, engine::serial::to_bytes(turns));
}

void MatchFileWriter::add(const format::Retraction& retraction) {
    append_chunk(bytes_, ChunkKind::Retraction, engine::serial::to_bytes(retraction));
}

void MatchFileWriter::add(const format::Waiting& waiting) {
    append_chunk(bytes_, ChunkKind::Waiting, engine::serial::to_bytes(waiting));
}

void MatchFileWriter::add(const format::Shortcuts& shortcuts) {
    append_chunk(bytes_, ChunkKind::Shortcuts, engine::serial::to_bytes(shortcuts));
}

void MatchFileWriter::add(const engine::World& world, Detail detail, std::int64_t clock) {
    const bool key = detail == Detail::Key || chain_length_ == 0 || chain_length_ == kUsualChain ||
                     chain_cells_ > kMostChainCells;
    if (key) {
        base_ = {};
        chain_length_ = chain_cells_ = 0;
    }
    const bool whole = key || detail == Detail::Whole || ++since_whole_ == kSnapshotsPerWhole ||
                       world.units.size() > kMostUnitsToSimulateOn;
    engine::WorldTables tables = engine::tabulate(world);

    net::Bytes parts;
    append_table(parts, tables.durable, base_.durable);
    format::SnapshotHead head{.check = {world.tick, engine::hash_world(world)},
                              .key = key,
                              .annotations =
                                  annotations_for(sample_of(world), world.setup->seats.size()),
                              .durable_bytes = static_cast<std::uint32_t>(parts.size())};
    head.annotations.push_back({world.tick, format::Annotation::Kind::Clock, 0, {clock}});
    last_snapshot_ = world.tick;
    ++chain_length_;
    chain_cells_ += engine::serial::count_cells(tables.durable);
    base_.durable = std::move(tables.durable);
    if (whole) {
        append_table(parts, tables.transient, base_.transient);
        since_whole_ = 0;
        chain_cells_ += engine::serial::count_cells(tables.transient);
        base_.transient = std::move(tables.transient);
    }
    net::Bytes payload = engine::serial::to_bytes(head);
    payload.insert(payload.end(), parts.begin(), parts.end());
    append_chunk(bytes_, ChunkKind::Snapshot, payload);
}

net::Bytes MatchFileWriter::take() {
    taken_ += bytes_.size();
    return std::exchange(bytes_, {});
}

net::Bytes MatchFileWriter::ending() {
    net::Bytes bytes;
    append_chunk(bytes, ChunkKind::End, {});
    return bytes;
}

format::Origin present_origin() {
    return {format::schema_after(format::migrations()), std::string{version()}};
}

format::Segment segment_of(const engine::MatchSetup& setup) {
    using Kind = format::SeatHolder::Kind;
    format::Segment segment{.origin = present_origin(), .simulation = engine::simulation_version()};
    for (const engine::SeatSetup& seat : setup.seats) {
        const Kind kind = seat.controller == engine::Controller::Person ? Kind::Person
                          : seat.controller == engine::Controller::Bot  ? Kind::Bot
                                                                        : Kind::Nobody;
        segment.seats.push_back({kind, seat.name, seat.bot, seat.bot_script});
    }
    return segment;
}

} // namespace cohort::game
