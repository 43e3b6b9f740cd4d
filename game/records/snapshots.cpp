#include "game/records/snapshots.hpp"

#include "engine/save/version.hpp"
#include "engine/serial/table_delta.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

bool apply_part(net::ByteView packed, engine::serial::Table& table) {
    const std::optional<net::Bytes> plain = format::expand(packed);
    return plain && engine::serial::apply_delta(*plain, table);
}

} // namespace

bool SnapshotReader::is_foreign(std::size_t anchor) const {
    return file_->segments[file_->anchor(anchor).segment].simulation !=
           engine::simulation_version();
}

bool SnapshotReader::is_whole(std::size_t anchor) const {
    return !is_foreign(anchor) && !file_->anchor(anchor).transient.empty();
}

bool SnapshotReader::unpack(std::size_t index) {
    std::size_t first = index;
    while (first != unpacked_ && !file_->snapshots[first].key) {
        --first;
    }
    if (first == std::exchange(unpacked_, std::nullopt)) {
        ++first;
    } else {
        tables_ = {};
    }
    for (std::size_t next = first; next <= index; ++next) {
        const MatchFile::Snapshot& snapshot = file_->snapshots[next];
        const bool ours =
            file_->segments[snapshot.segment].simulation == engine::simulation_version();
        if (!apply_part(snapshot.durable, tables_.durable) ||
            (ours && !snapshot.transient.empty() &&
             !apply_part(snapshot.transient, tables_.transient))) {
            return false;
        }
    }
    unpacked_ = index;
    return true;
}

Result<> SnapshotReader::read(std::size_t anchor, engine::World& world) {
    const MatchFile::Snapshot& snapshot = file_->anchor(anchor);
    const std::string time = match_time(snapshot.check.tick);
    if (!unpack(file_->anchors[anchor])) {
        return fail(tr("the snapshot at {} is damaged", time));
    }
    engine::WorldTables tables{tables_.durable,
                               is_whole(anchor) ? tables_.transient : engine::serial::Table{}};
    migrate(file_->migrations, file_->segments[snapshot.segment].origin.schema,
            &format::Migration::world, tables.durable);
    const auto tick = tables.durable.find("tick");
    if (tick == tables.durable.end() ||
        tick->second != engine::serial::Column{snapshot.check.tick}) {
        return fail(tr("the snapshot at {} is damaged", time));
    }
    if (const auto fault = engine::restore(world, std::move(tables))) {
        return fail(tr("the snapshot at {} is damaged ({})", time, *fault));
    }
    return {};
}

} // namespace cohort::game
