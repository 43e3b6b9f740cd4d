// A match file is either refused, or can be listed, sought through, viewed and played on. The
// input's first byte chooses one layer of a real file, and the rest lists changes to that layer, so
// that no input pays for packing and reading the layers that it leaves alone.

#include "engine/save/snapshot.hpp"
#include "engine/serial/reader.hpp"
#include "engine/serial/table_delta.hpp"
#include "engine/serial/writer.hpp"
#include "game/match/replay/load_match.hpp"
#include "game/match/replay/playback.hpp"
#include "game/match/replay/recorded_status.hpp"
#include "game/match/replay/timeline_marks.hpp"
#include "game/records/annotations.hpp"
#include "game/records/match_file_writer.hpp"
#include "game/records/resume_point.hpp"
#include "tests/fuzz/busy_world.hpp"
#include "tests/game/support/recorded_match.hpp"

namespace cohort::game {
namespace {

namespace serial = engine::serial;
using format::ChunkKind;
using net::ByteView;
using serial::Table;

constexpr std::size_t kChangeBytes = 7;
constexpr engine::Tick kTicksInFile = 10;

std::size_t index_in(const auto& items, ByteView two_bytes) {
    return static_cast<std::size_t>(two_bytes[0] << 8 | two_bytes[1]) % items.size();
}

/// Two ticks, each with an order.
format::Turns play_turns(engine::World& world) {
    format::Turns turns{.from = world.tick, .to = world.tick + 2};
    for (engine::Events events; world.tick < turns.to;) {
        const engine::Unit& unit = *world.units.begin();
        const net::Bytes sent = engine::encode({.type = engine::CommandType::Move,
                                                .units = {unit.id},
                                                .point = world.players[unit.owner].home});
        turns.commands.push_back({world.tick, unit.owner.number, sent});
        engine::step(world, std::array{engine::decode(sent, unit.owner).value()}, events);
    }
    turns.checks.push_back({world.tick, engine::hash_world(world)});
    return turns;
}

/// A battle, and every other kind of news.
format::Turns with_annotations(format::Turns turns) {
    using enum format::Annotation::Kind;
    using News = net::TurnNote::Kind;
    for (const auto kind : {Loss, Loss, Loss, Loss, Age, Fall, Wonder, Ending, Stall}) {
        turns.annotations.push_back({.kind = kind, .seat = 1, .numbers = {2, 4, 90}});
    }
    for (const News kind : {News::Kicked, News::Joined, News::PaceChanged, News::Repaired}) {
        turns.annotations.push_back(
            annotation_for(7, {.kind = kind, .seat = net::seat_at(2)}).value());
    }
    for (format::Annotation& annotation : turns.annotations) {
        annotation.tick = turns.to;
    }
    return turns;
}

/// An order that waits, and the groups and a bookmark of whoever gave it.
void add_pause(MatchFileWriter& writer, const engine::World& world) {
    const engine::Building& building = *world.buildings.begin();
    const net::Bytes sent = engine::encode({.type = engine::CommandType::CancelJob,
                                            .buildings = {building.id},
                                            .unit_kind = engine::UnitKindId::at(0)});
    writer.add(format::Waiting{{{world.tick, building.owner.number, sent}}});
    format::Shortcuts shortcuts;
    shortcuts.groups.front().units = {(*world.units.begin()).id.bits()};
    shortcuts.groups.back().buildings = {building.id.bits()};
    shortcuts.bookmarks.front() = format::Bookmark{900, 900};
    writer.add(shortcuts);
}

/// Every kind of chunk and of snapshot, an absence and a second segment, all within a few ticks.
std::vector<LooseChunk> eventful_file(engine::World world) {
    using enum MatchFileWriter::Detail;
    MatchFileWriter writer{*world.rules, *world.setup, present_origin()};
    writer.add(segment_of(*world.setup));
    writer.add(world, Key, 0);
    for (const MatchFileWriter::Detail detail : {Usual, Whole}) {
        writer.add(with_annotations(play_turns(world)));
        writer.add(world, detail, 0);
    }
    writer.add(play_turns(world));
    add_pause(writer, world);
    std::ignore = play_turns(world);
    writer.add(format::Retraction{world.tick - 3, world.tick - 3});
    writer.add(segment_of(*world.setup));
    writer.add(world, Key, 0);
    writer.add(play_turns(world));
    add_pause(writer, world);
    std::vector<LooseChunk> chunks = take_apart(writer.take());
    chunks.push_back({ChunkKind::End, {}});
    COHORT_ASSERT(parse_match_file(put_together(chunks)).value()->end == world.tick);
    return chunks;
}

/// One match at each layer of its file.
struct SoundMatch {
    engine::World world = engine::busy_world();
    Table plan = engine::tabulate(*world.rules, *world.setup);
    engine::WorldTables tables = engine::tabulate(world);
    net::Bytes snapshot = engine::save_world(world);
    std::vector<LooseChunk> chunks = eventful_file(world);
};

void change_cell(Table& table, ByteView change) {
    const auto column =
        std::next(table.begin(), static_cast<std::ptrdiff_t>(index_in(table, change.subspan(1))));
    serial::Column& cells = column->second;
    if (change[5] == 255 || cells.empty()) {
        table.erase(column);
    } else {
        cells[index_in(cells, change.subspan(3))] = engine::telling_number(change[5], change[6]);
    }
}

void try_rules(const SoundMatch& sound, std::uint8_t choice, ByteView input) {
    Table plan = sound.plan;
    for (const ByteView change : engine::changes_in(input, kChangeBytes)) {
        change_cell(plan, change);
    }
    const auto rules = std::make_shared<engine::Rules>();
    const auto setup = std::make_shared<engine::MatchSetup>();
    engine::World world{.rules = rules, .setup = setup};
    if (!engine::restore(*rules, *setup, plan) && !engine::load_world(world, sound.snapshot)) {
        engine::play_on(world, choice);
    }
}

/// Without its transient part, as another simulation's is read, a world has that rebuilt.
void try_world(const SoundMatch& sound, bool whole, std::uint8_t choice, ByteView input) {
    engine::WorldTables tables{sound.tables.durable, whole ? sound.tables.transient : Table{}};
    for (const ByteView change : engine::changes_in(input, kChangeBytes)) {
        change_cell(whole && change[0] % 2 == 1 ? tables.transient : tables.durable, change);
    }
    engine::World world{.rules = sound.world.rules, .setup = sound.world.setup};
    if (!engine::restore(world, std::move(tables))) {
        engine::play_on(world, choice);
    }
}

/// Rewrites a chunk that is still one sound record of that kind.
template <class Record>
void edit_record(LooseChunk& chunk, ChunkKind kind, const auto& edit) {
    if (Record record; chunk.kind == kind && serial::from_bytes(chunk.payload, record)) {
        edit(record);
        chunk.payload = serial::to_bytes(record);
    }
}

void change_chunk(std::vector<LooseChunk>& chunks, engine::Tick start, ByteView change) {
    const auto chunk = chunks.begin() + change[1] % std::ssize(chunks);
    const auto tick = [&](std::uint8_t byte) { return start - 1 + byte % (kTicksInFile + 3); };
    net::Bytes& payload = chunk->payload;
    switch (change[0] % 8) {
    case 0:
        if (!payload.empty()) {
            payload[index_in(payload, change.subspan(2))] = change[4];
        }
        break;
    case 1:
        payload.resize(std::min<std::size_t>(payload.size(), change[2]));
        payload.insert(payload.end(), change.begin() + 3, change.end());
        break;
    case 2:
        std::swap(*chunk, chunks[change[2] % chunks.size()]);
        break;
    case 3:
        chunks.insert(chunk, LooseChunk{chunks[change[2] % chunks.size()]});
        break;
    case 4:
        chunks.erase(chunk);
        break;
    case 5:
        chunks.insert(chunk,
                      {ChunkKind::Retraction,
                       serial::to_bytes(format::Retraction{tick(change[2]), tick(change[3])})});
        break;
    case 6:
        edit_record<format::Segment>(*chunk, ChunkKind::Segment,
                                     [](format::Segment& segment) { ++segment.simulation; });
        break;
    default:
        edit_record<format::Turns>(*chunk, ChunkKind::Turns, [&](format::Turns& turns) {
            const std::int64_t number = engine::telling_number(change[3], change[4]);
            turns.annotations.push_back(
                {turns.to,
                 static_cast<format::Annotation::Kind>(change[2] % 16),
                 static_cast<std::uint8_t>(change[2] / 64),
                 {number, change[5] % 16, change[5] / 64, change[6] % 4, change[6], number}});
        });
    }
}

/// Does one of the things that the game does with a file, near its start: a changed one may claim
/// minutes of turns.
void use(net::Bytes bytes, std::uint8_t choice) {
    const auto opened = parse_match_file(std::move(bytes), {.salvage = true});
    if (!opened) {
        return;
    }
    const SharedMatchFile& file = *opened;
    for (const TimelineMark& mark : find_marks(*file)) {
        COHORT_ASSERT(mark.tick <= mark.until && mark.until <= file->end);
    }
    COHORT_ASSERT(recorded_status(*file, file->end).log.size() <= file->annotations.size());
    COHORT_ASSERT(!file->winners().value_or(engine::SeatSet{}).contains(engine::kNature));
    COHORT_ASSERT(graph_samples_in(file->annotations).size() <= file->annotations.size());
    for (const format::RecordedCommand& recorded : file->waiting) {
        COHORT_ASSERT(recorded.tick == file->end);
    }
    COHORT_ASSERT(file->shortcuts.empty() || file->shortcuts.back().tick <= file->end);

    const engine::Tick tick = std::min(file->start() + choice % 16, file->end);
    const int purpose = choice / 16;
    if (purpose == 13) {
        if (const auto plan = load_match(file, {.at = tick})) {
            COHORT_ASSERT(plan->resumed->past().size() <= file->bytes.size());
        }
    } else if (purpose > 13) {
        auto playback = Playback::open(file, tick);
        COHORT_ASSERT(!playback || playback->world().tick >= tick);
        if (engine::Events events; playback && purpose == 14 && !playback->at_end()) {
            playback->be_thorough();
            std::ignore = playback->step(events);
        } else if (playback && playback->seek(0)) {
            COHORT_ASSERT(playback->world().tick == file->start());
        }
    }
}

void try_chunks(const SoundMatch& sound, std::uint8_t choice, ByteView input) {
    std::vector<LooseChunk> chunks = sound.chunks;
    for (const ByteView change : engine::changes_in(input, kChangeBytes)) {
        change_chunk(chunks, sound.world.tick, change);
    }
    use(put_together(chunks), choice);
}

/// What no checksum or compression stands in front of.
void try_bytes(std::uint8_t choice, ByteView input) {
    use({input.begin(), input.end()}, choice);
    net::Bytes file = format::header();
    file.insert(file.end(), input.begin(), input.end());
    use(std::move(file), choice);
    Table table{{"a", {1, 2, 3}}, {"b[]", {4}}};
    std::ignore = serial::apply_delta(input, table);
}

} // namespace
} // namespace cohort::game

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace cohort::game;
    static const SoundMatch sound;

    if (size < 2 + kChangeBytes) {
        return 0;
    }
    const std::uint8_t choice = data[1];
    const ByteView input{data + 2, size - 2};
    const int layer = data[0] % 5;
    if (layer == 0) {
        try_bytes(choice, input);
    } else if (layer == 1) {
        try_chunks(sound, choice, input);
    } else if (layer == 2) {
        try_rules(sound, choice, input);
    } else {
        try_world(sound, layer == 3, choice, input);
    }
    return 0;
}
