#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/save/snapshot.hpp"
#include "engine/serial/reader.hpp"
#include "engine/serial/table_delta.hpp"
#include "engine/serial/writer.hpp"
#include "game/match/replay/load_match.hpp"
#include "game/match/replay/playback.hpp"
#include "tests/game/support/recorded_match.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

using engine::serial::Table;
using testing::HasSubstr;

const RecordedMatch& short_match() {
    static const RecordedMatch match{{.seconds = 12}};
    return match;
}

std::string refusal_of(net::Bytes bytes) {
    const auto file = parse_match_file(std::move(bytes));
    if (!file) {
        return file.error().message;
    }
    const auto playback = Playback::open(*file, 0);
    return playback ? "opened" : playback.error().message;
}

std::string refusal_after(std::size_t chunk, const std::function<void(Table&, Table&)>& edit) {
    std::vector<LooseChunk> chunks = take_apart(short_match().bytes);
    edit_tables(chunks.at(chunk), edit);
    return refusal_of(put_together(chunks));
}

TEST(Format, TheFrameAndTheTablesHaveTheseBytesOnEveryPlatform) {
    net::Bytes file = format::header();
    format::append_chunk(file, format::ChunkKind::Retraction,
                         engine::serial::to_bytes(format::Retraction{200, 3}));
    EXPECT_EQ(file, (net::Bytes{0x89, 'C',  'O',  'H',  'O',  'R',  'T',  '\n', 2,    0,
                                0,    0,    'R',  0x03, 0x00, 0x00, 0x00, 0xEA, 0x31, 0x92,
                                0xF5, 0x56, 0x0A, 0x72, 0xF5, 0x90, 0x03, 0x06}));
    const Table base{{"a", {1000, 5000}}, {"gone", {1}}, {"same", {7}}};
    const Table table{{"a", {1000, 4999}}, {"b", {-1}}, {"same", {7}}};
    EXPECT_EQ(engine::serial::write_delta(table, base),
              (net::Bytes{3, 1, 2, 2, 0, 1, 0, 1, 'b', 1, 1, 1, 2, 0}));
}

TEST(Format, ADeltaLeadsFromAnyTableToAnyOther) {
    engine::Random random{5};
    Table before;
    for (int round = 0; round < 200; ++round) {
        Table after = before;
        for (const char* name : {"a", "a#", "a[]", "b", "c"}) {
            if (random.chance(20)) {
                after.erase(name);
            } else if (random.chance(60)) {
                engine::serial::Column& cells = after[name];
                cells.resize(random.below(12));
                for (std::int64_t& cell : cells) {
                    cell = random.chance(10)   ? static_cast<std::int64_t>(random.next())
                           : random.chance(50) ? random.below(4)
                                               : cell;
                }
            }
        }
        ASSERT_TRUE(
            engine::serial::apply_delta(engine::serial::write_delta(after, before), before));
        ASSERT_EQ(before, after);
    }
}

TEST(BadFile, CutAtAnyByteItOpensToItsLastWholeChunkOrIsRefused) {
    const net::Bytes& whole = short_match().bytes;
    const SharedMatchFile uncut = short_match().open();
    EXPECT_EQ(uncut->warning, "");
    // Every byte around each chunk's head, and some of those between.
    std::vector<std::size_t> cuts;
    for (std::size_t size = 1; size < whole.size(); ++size) {
        const bool near_head = std::ranges::any_of(uncut->reaches, [&](const auto& reach) {
            return size + 1 >= reach.bytes && size <= reach.bytes + format::kChunkHeadBytes + 1;
        });
        if (size < 30 || size % 97 == 0 || near_head) {
            cuts.push_back(size);
        }
    }
    for (const std::size_t size : cuts) {
        const auto file = parse_match_file({whole.data(), whole.data() + size});
        const auto after =
            std::ranges::upper_bound(uncut->reaches, size, {}, &MatchFile::Reach::bytes);
        if (after == uncut->reaches.begin()) {
            ASSERT_FALSE(file) << size;
            EXPECT_THAT(file.error().message, HasSubstr("nothing whole is left"));
            continue;
        }
        ASSERT_TRUE(file) << size;
        EXPECT_THAT((*file)->warning, HasSubstr("cut short"));
        EXPECT_EQ((*file)->end, std::prev(after)->tick);
        if (size == std::prev(after)->bytes + 1) {
            EXPECT_EQ(engine::hash_world(Playback::open(*file, (*file)->end)->world()),
                      short_match().hashes.at((*file)->end));
        }
    }
}

TEST(BadFile, ZerosLeftByAPowerCutCountAsACut) {
    net::Bytes bytes = short_match().bytes;
    bytes.resize(bytes.size() - format::kChunkHeadBytes);
    bytes.resize(bytes.size() + 4096);
    const auto file = parse_match_file(bytes);
    ASSERT_TRUE(file);
    EXPECT_THAT((*file)->warning, HasSubstr("cut short"));
}

TEST(BadFile, AnyChangedByteIsDamageAndWhatCameBeforeCanBeSalvaged) {
    const net::Bytes& whole = short_match().bytes;
    for (std::size_t at = format::kHeaderBytes; at < whole.size(); at += at < 40 ? 1 : 131) {
        net::Bytes bytes = whole;
        bytes[at] ^= 0x10;
        EXPECT_THAT(refusal_of(bytes), HasSubstr("is damaged")) << at;
    }
    net::Bytes bytes = whole;
    const MatchFile::Reach fifth = short_match().open()->reaches.at(5);
    bytes[fifth.bytes + format::kChunkHeadBytes] ^= 1;
    const auto salvaged = parse_match_file(bytes, {.salvage = true});
    ASSERT_TRUE(salvaged);
    EXPECT_EQ((*salvaged)->end, 5 * engine::kTicksPerSecond);
    EXPECT_THAT((*salvaged)->warning, HasSubstr(fmt::format("byte {}, is damaged", fifth.bytes)));
}

TEST(BadFile, AForeignOrEmptyOrNewerOneIsCalledThat) {
    EXPECT_THAT(refusal_of({'P', 'K', 3, 4}), HasSubstr("not a Cohort match file"));
    EXPECT_THAT(refusal_of({}), HasSubstr("empty"));
    net::Bytes bytes = short_match().bytes;
    ++bytes[8];
    EXPECT_THAT(refusal_of(bytes), HasSubstr("newer version"));

    std::vector<LooseChunk> chunks = take_apart(short_match().bytes);
    chunks.front().payload = engine::serial::to_bytes(format::Origin{99, "7.0.1"});
    EXPECT_THAT(refusal_of(put_together(chunks)), HasSubstr("newer version of Cohort (7.0.1)"));
}

TEST(BadFile, HugeClaimsAreRefused) {
    net::Bytes bytes = format::header();
    format::append_chunk(bytes, format::ChunkKind::Plan, net::Bytes(format::kMaxChunkBytes + 1));
    bytes.resize(100);
    EXPECT_THAT(refusal_of(bytes), HasSubstr("too large"));

    // A zstd frame whose header promises a terabyte.
    EXPECT_FALSE(format::expand(net::Bytes{0x28, 0xB5, 0x2F, 0xFD, 0xE0, 0, 0, 0, 0, 0, 1, 0, 0}));
    Table table;
    EXPECT_FALSE(
        engine::serial::apply_delta(net::Bytes{1, 0, 1, 'a', 1, 0xFF, 0xFF, 0xFF, 7, 0}, table));
    EXPECT_THAT(refusal_after(2, [](Table& world, Table&) { world["units#"] = {INT32_MAX}; }),
                HasSubstr("damaged (units)"));

    const test::ScratchFolder folder;
    const net::Bytes header = format::header();
    const auto path = folder.write("huge", std::string{header.begin(), header.end()});
    std::filesystem::resize_file(path, format::kMaxFileBytes + 1);
    EXPECT_THAT(open_match_file(path).error().message, HasSubstr("too large"));

    std::vector<LooseChunk> chunks = take_apart(short_match().bytes);
    chunks.at(3).payload = engine::serial::to_bytes(format::Turns{.to = format::kLastTick});
    EXPECT_THAT(refusal_of(put_together(chunks)), HasSubstr("chunk 4"));
}

TEST(BadFile, ATableIsExactlyOneFrame) {
    const net::Bytes plain{1, 2, 3};
    net::Bytes packed = format::compress(plain);
    EXPECT_EQ(format::expand(packed), plain);
    const net::Bytes empty_frame = format::compress({});
    packed.insert(packed.end(), empty_frame.begin(), empty_frame.end());
    EXPECT_FALSE(format::expand(packed));
    EXPECT_FALSE(format::expand({}));
}

TEST(BadFile, TakingBackItsSnapshotsLeavesNoLongerAStretchToSimulate) {
    std::vector<LooseChunk> chunks = take_apart(short_match().bytes);
    chunks.resize(3);
    const auto add = [&](format::ChunkKind kind, const auto& record) {
        chunks.push_back({kind, engine::serial::to_bytes(record)});
    };
    engine::Tick end = 0;
    for (; end < 3 * format::kLongestWithoutSnapshot; end += format::kLongestWithoutSnapshot) {
        const format::Turns turns{.from = end, .to = end + format::kLongestWithoutSnapshot};
        add(format::ChunkKind::Turns, turns);
        add(format::ChunkKind::Snapshot, format::SnapshotHead{.check = {turns.to}});
    }
    ASSERT_EQ(parse_match_file(put_together(chunks)).value()->end, end);

    add(format::ChunkKind::Retraction, format::Retraction{.keep_until = end, .trust_until = 0});
    EXPECT_EQ(parse_match_file(put_together(chunks)).value()->end, format::kLongestWithoutSnapshot);
}

TEST(BadFile, RulesAndSnapshotsAreValidatedThoughTheirChecksumsHold) {
    EXPECT_EQ(refusal_after(2, [](Table&, Table&) {}), "opened");
    EXPECT_THAT(
        refusal_after(2, [](Table& world, Table&) { world.at("units[].kind.index")[0] = 200; }),
        HasSubstr("snapshot at 0:00 is damaged (units)"));
    EXPECT_THAT(
        refusal_after(2, [](Table&, Table& rest) { rest.at("motion.walks[].route")[0] = 9; }),
        HasSubstr("damaged (field)"));
    EXPECT_THAT(refusal_after(0, [](Table& plan, Table&) { plan.erase("rules.ages#"); }),
                HasSubstr("rules or set-up are damaged"));
}

TEST(Migration, AFileOfAnOlderSchemaIsBroughtUpStepByStep) {
    // As if the file's schema had named and counted things otherwise than today's.
    std::vector<LooseChunk> chunks = take_apart(RecordedMatch{{.seconds = 5}}.bytes);
    chunks.resize(chunks.size() - 2);
    edit_tables(chunks[0], [](Table& plan, Table&) {
        format::rename_field(plan, "rules.units", "rules.troops");
    });
    edit_tables(chunks[2], [](Table& world, Table&) {
        format::rename_field(world, "units[].hp", "units[].life");
        std::ranges::for_each(world.at("units[].life"), [](std::int64_t& life) { life *= 10; });
    });
    for (LooseChunk& chunk : chunks) {
        if (format::Turns turns; chunk.kind == format::ChunkKind::Turns &&
                                 engine::serial::from_bytes(chunk.payload, turns)) {
            std::ranges::for_each(turns.commands,
                                  [](auto& recorded) { recorded.command.push_back(0); });
            chunk.payload = engine::serial::to_bytes(turns);
        }
    }
    EXPECT_NE(refusal_of(put_together(chunks)), "opened");

    const std::array<format::Migration, 2> later{{
        {.plan = [](Table& plan) { format::rename_field(plan, "rules.troops", "rules.units"); },
         .world = [](Table& world) { format::rename_field(world, "units[].life", "units[].hp"); }},
        {.world =
             [](Table& world) {
                 std::ranges::for_each(world["units[].hp"], [](std::int64_t& hp) { hp /= 10; });
             },
         .command = [](net::Bytes& command) { command.pop_back(); }},
    }};
    std::vector<format::Migration> steps{format::migrations().begin(), format::migrations().end()};
    steps.insert(steps.end(), later.begin(), later.end());
    const auto file = parse_match_file(put_together(chunks), {.migrations = steps});
    ASSERT_TRUE(file) << file.error().message;
    const auto playback = Playback::open(*file, 100);
    ASSERT_TRUE(playback) << playback.error().message;
    EXPECT_EQ(engine::hash_world(playback->world()), short_match().hashes.at(100));
}

TEST(Migration, AnUnknownColumnIsIgnoredAndAMissingOneGivesTheDefault) {
    std::vector<LooseChunk> chunks = take_apart(short_match().bytes);
    edit_tables(chunks[0], [](Table& plan, Table&) {
        plan["setup.weather"] = {3};
        plan.erase("setup.seats[].handicap_percent");
    });
    EXPECT_EQ(short_match().open()->plan.setup.seats[1].handicap_percent, 130);
    EXPECT_EQ(parse_match_file(put_together(chunks)).value()->plan.setup.seats[1].handicap_percent,
              100);
}

} // namespace
} // namespace cohort::game
