#include "tests/game/support/recorded_match.hpp"

#include <stdexcept>

#include "engine/save/snapshot.hpp"
#include "engine/serial/reader.hpp"
#include "engine/serial/table_delta.hpp"
#include "engine/serial/writer.hpp"
#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "game/records/recorder.hpp"
#include "tests/engine/support/portable/pocket_rules.hpp"
#include "tests/engine/support/portable/random_player.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {

RecordedMatch::RecordedMatch(const Options& options) {
    engine::MatchSetup setup = engine::pocket_setup(options.seed);
    setup.time_limit_ticks = options.time_limit_ticks;
    last = engine::start_world(engine::pocket_rules(), setup);
    hashes[0] = engine::hash_world(last);
    const test::ScratchFolder folder;
    {
        format::Segment segment = segment_of(setup);
        segment.seat = 1;
        segment.simulation = options.simulation.value_or(segment.simulation);
        Recorder recorder{last,
                          {.to = {.file = folder / "match"}, .segment = segment, .patient = true}};
        engine::RandomPlayer player{options.seed};
        while (last.tick < options.seconds * engine::kTicksPerSecond) {
            std::vector<engine::Command> commands;
            for (const engine::Command& given : player.commands(last)) {
                const net::Bytes sent = engine::encode(given);
                const auto command = engine::decode(sent, given.seat);
                if (command && given.seat != engine::kNature && given.seat.well_formed()) {
                    recorder.add(given.seat, sent);
                    commands.push_back(*command);
                }
            }
            engine::Events events;
            engine::step(last, commands, events);
            if (options.quirk) {
                options.quirk(last);
            }
            const std::uint64_t hash = hashes[last.tick] = engine::hash_world(last);
            recorder.stepped(last, events,
                             last.tick % engine::kTicksPerSecond == 0 ? std::optional{hash}
                                                                      : std::nullopt);
        }
        recorder.close(last);
    }
    const std::string text = folder.read("match");
    bytes.assign(text.begin(), text.end());
}

SharedMatchFile RecordedMatch::open() const {
    const auto file = parse_match_file(bytes);
    if (!file) {
        throw std::runtime_error{file.error().message};
    }
    return *file;
}

std::vector<LooseChunk> take_apart(net::ByteView file) {
    std::vector<LooseChunk> chunks;
    for (file = file.subspan(format::kHeaderBytes); !file.empty();) {
        const format::Chunk chunk = format::read_chunk(file);
        COHORT_ASSERT(chunk.state == format::Chunk::State::Whole);
        chunks.push_back({chunk.kind, {chunk.payload.begin(), chunk.payload.end()}});
        file = file.subspan(format::kChunkHeadBytes + chunk.payload.size());
    }
    return chunks;
}

net::Bytes put_together(const std::vector<LooseChunk>& chunks) {
    net::Bytes file = format::header();
    for (const LooseChunk& chunk : chunks) {
        format::append_chunk(file, chunk.kind, chunk.payload);
    }
    return file;
}

void edit_tables(LooseChunk& chunk,
                 const std::function<void(engine::serial::Table&, engine::serial::Table&)>& edit) {
    namespace serial = engine::serial;
    const auto unpack = [](net::ByteView packed) {
        serial::Table table;
        const bool whole = serial::apply_delta(format::expand(packed).value(), table);
        COHORT_ASSERT(whole);
        return table;
    };
    const auto append = [](net::Bytes& to, const net::Bytes& more) {
        to.insert(to.end(), more.begin(), more.end());
    };
    const auto pack = [](const serial::Table& table) {
        return format::compress(serial::write_delta(table, {}));
    };
    serial::Reader reader{chunk.payload};
    if (chunk.kind == format::ChunkKind::Plan) {
        format::Origin origin;
        reader("", origin);
        serial::Table plan = unpack(reader.rest());
        serial::Table none;
        edit(plan, none);
        chunk.payload = serial::to_bytes(origin);
        append(chunk.payload, pack(plan));
        return;
    }
    format::SnapshotHead head;
    reader("", head);
    serial::Table durable = unpack(reader.rest().first(head.durable_bytes));
    serial::Table transient = unpack(reader.rest().subspan(head.durable_bytes));
    edit(durable, transient);
    const net::Bytes first = pack(durable);
    head.durable_bytes = static_cast<std::uint32_t>(first.size());
    chunk.payload = serial::to_bytes(head);
    append(chunk.payload, first);
    append(chunk.payload, pack(transient));
}

} // namespace cohort::game
