// A match file is either refused, or can be listed, sought through, viewed and played on. Bytes
// from nowhere would never pass a checksum, so the input is also read as a list of changes to a
// real file: to its chunks, their bytes, and the cells of its tables.

#include "engine/serial/table_delta.hpp"
#include "engine/view/view.hpp"
#include "engine/world/step.hpp"
#include "game/files/journal.hpp"
#include "game/replay/loading.hpp"
#include "game/replay/marks.hpp"
#include "game/replay/playback.hpp"
#include "game/replay/recorded_status.hpp"
#include "tests/engine/support/portable/random_player.hpp"
#include "tests/game/support/recorded_match.hpp"

namespace cohort::game {
namespace {

using engine::serial::Table;

constexpr std::size_t kChangeBytes = 7;
constexpr std::size_t kMostChanges = 8;
constexpr engine::Tick kTicksPlayed = 12;

/// A busy world's file that begins late, so that its first snapshot is worth changing.
std::vector<LooseChunk> sound_chunks() {
    const RecordedMatch match{{.seconds = 251}};
    std::vector<LooseChunk> chunks = take_apart(match.bytes);
    const SharedMatchFile file = match.open();
    const auto key = std::ranges::find(file->snapshots.begin() + 1, file->snapshots.end(), true,
                                       &MatchFile::Snapshot::key);
    auto kept = chunks.begin() + 2;
    for (auto skipped = key - file->snapshots.begin();
         kept->kind != format::ChunkKind::Snapshot || skipped-- > 0;) {
        ++kept;
    }
    chunks.erase(chunks.begin() + 2, kept);
    return chunks;
}

/// Large numbers lie close to a power of two, where arithmetic overflows.
void change_cell(Table& table, net::ByteView change) {
    if (table.empty()) {
        return;
    }
    const auto column = std::next(table.begin(), (change[1] << 8 | change[2]) % std::ssize(table));
    engine::serial::Column& cells = column->second;
    if (change[5] == 255 || cells.empty()) {
        table.erase(column);
        return;
    }
    const unsigned power = change[5] % 64;
    const std::int64_t number =
        power > 32 ? change[6] % 16 : (std::int64_t{1} << power) - change[6] % 4;
    cells[(change[3] << 8 | change[4]) % cells.size()] = change[5] >= 192 ? -number : number;
}

net::Bytes changed_file(std::vector<LooseChunk> chunks, net::ByteView input) {
    std::vector<net::ByteView> changes;
    for (; input.size() >= kChangeBytes && changes.size() < kMostChanges;
         input = input.subspan(kChangeBytes)) {
        changes.push_back(input.first(kChangeBytes));
    }
    // Tables first, while they can still be unpacked.
    for (const net::ByteView change : changes) {
        if (const int what = change[0] % 8; what < 4) {
            edit_tables(chunks[what == 0 ? 0 : 2], [&](Table& first, Table& second) {
                change_cell(what == 3 ? second : first, change);
            });
        }
    }
    for (const net::ByteView change : changes) {
        const int what = change[0] % 8;
        LooseChunk& chunk = chunks[change[1] % chunks.size()];
        if (what == 4 && !chunk.payload.empty()) {
            chunk.payload[(change[2] << 8 | change[3]) % chunk.payload.size()] = change[4];
        } else if (what == 5) {
            std::swap(chunk, chunks[change[2] % chunks.size()]);
        } else if (what == 6) {
            chunk = {format::ChunkKind::Retraction, {change[2], change[3], change[4], change[5]}};
        } else if (what == 7 && chunks[1].payload.size() > 10) {
            chunks[1].payload[10] ^= 1; // Another simulation's, so transient parts are rebuilt.
        }
    }
    return put_together(chunks);
}

void play_on(engine::World world) {
    engine::RandomPlayer player{1};
    engine::Events events;
    for (engine::Tick tick = 0; tick < kTicksPlayed; ++tick) {
        engine::step(world, player.commands(world), events);
    }
    COHORT_ASSERT(engine::make_view(world, engine::kPlayerSeats.front(), events).tick ==
                  world.tick);
}

void use(net::Bytes bytes) {
    const auto opened = parse_match_file(std::move(bytes), {.salvage = true});
    if (!opened) {
        return;
    }
    const SharedMatchFile& file = *opened;
    for (const Mark& mark : find_marks(*file)) {
        COHORT_ASSERT(mark.tick <= mark.until && mark.until <= file->end);
    }
    COHORT_ASSERT(recorded_status(*file, file->end).log.size() <= file->remarks.size());
    if (auto playback = Playback::open(file, 0)) {
        play_on(playback->world());
        if (playback->seek(file->end)) {
            COHORT_ASSERT(playback->world().tick == file->end);
        }
        std::ignore = load_match(file, {.at = file->start() + 1});
    }
}

} // namespace
} // namespace cohort::game

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace cohort::game;
    static const std::vector<LooseChunk> sound = sound_chunks();

    const cohort::net::ByteView input{data, size};
    use({input.begin(), input.end()});
    use(changed_file(sound, input));
    Table table{{"a", {1, 2, 3}}, {"b[]", {4}}};
    std::ignore = cohort::engine::serial::apply_delta(input, table);
    return 0;
}
