#include "game/records/match_file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "engine/rules/rules.hpp"
#include "engine/rules/validate.hpp"
#include "engine/save/world_tables.hpp"
#include "engine/serial/reader.hpp"
#include "engine/serial/table_delta.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"
#include "game/records/annotations.hpp"

namespace cohort::game {
namespace {

using engine::Tick;
using engine::serial::from_bytes;
using format::Chunk;

constexpr std::size_t kLongestRelease = 40;

/// Whether the items' ticks run in order from `first` to `last`.
bool in_order(const auto& items, Tick first, Tick last) {
    for (const auto& item : items) {
        if (item.tick < std::exchange(first, item.tick) || item.tick > last) {
            return false;
        }
    }
    return true;
}

void drop_after(auto& items, Tick tick) {
    while (!items.empty() && items.back().tick > tick) {
        items.pop_back();
    }
}

template <class Item>
void move_to_end(std::vector<Item>& from, std::vector<Item>& to) {
    to.insert(to.end(), std::move_iterator{from.begin()}, std::move_iterator{from.end()});
}

/// Takes a file's chunks in order. Each `take` is false, and changes nothing, if the chunk makes no
/// sense where it stands.
class ChunkParser {
public:
    explicit ChunkParser(MatchFile& file) : file_{file} {}

    /// Why the whole file is to be refused, if the last chunk showed that.
    std::string refusal;

    bool take(const Chunk& chunk) {
        const Tick end_before = file_.end;
        const bool taken = take_by_kind(chunk);
        if (taken && (file_.end != end_before || chunk.kind == format::ChunkKind::Segment)) {
            file_.waiting.clear();
        }
        return taken;
    }

private:
    bool take_by_kind(const Chunk& chunk) {
        using enum format::ChunkKind;
        if ((chunk.kind == Plan) == (file_.plan.rules != nullptr)) {
            return false;
        }
        switch (chunk.kind) {
        case Plan:
            return take_plan(chunk.payload);
        case Segment:
            return take_segment(chunk.payload);
        case Snapshot:
            return take_snapshot(chunk.payload);
        case Turns:
            return take_turns(chunk.payload);
        case Retraction:
            return take_retraction(chunk.payload);
        case Waiting:
            return take_waiting(chunk.payload);
        case Shortcuts:
            return take_shortcuts(chunk.payload);
        case End:
            return chunk.payload.empty();
        }
        return false;
    }

    bool take_origin(engine::serial::Reader& reader, format::Origin& origin) {
        reader("", origin);
        if (!reader.ok() || origin.schema == 0 || origin.release.size() > kLongestRelease) {
            return false;
        }
        if (origin.schema > format::schema_after(file_.migrations)) {
            refusal = tr("it is from a newer version of Cohort ({})", origin.release);
        }
        return refusal.empty();
    }

    bool take_plan(net::ByteView payload) {
        engine::serial::Reader reader{payload};
        format::Origin origin;
        if (!take_origin(reader, origin)) {
            return false;
        }
        engine::serial::Table table;
        const auto plain = format::expand(reader.rest());
        if (!plain || !engine::serial::apply_delta(*plain, table)) {
            return false;
        }
        migrate(file_.migrations, origin.schema, &format::Migration::plan, table);
        const auto rules = std::make_shared<engine::Rules>();
        if (const auto fault = engine::restore(*rules, file_.plan.setup, table)) {
            refusal = tr("its rules or set-up are damaged ({})", *fault);
            return false;
        }
        file_.plan.rules = rules;
        return true;
    }

    bool take_segment(net::ByteView payload) {
        engine::serial::Reader reader{payload};
        format::Segment segment;
        std::vector<engine::SeatSetup>& seats = file_.plan.setup.seats;
        if (!take_origin(reader, segment.origin) || !from_bytes(payload, segment) ||
            segment.seats.size() != seats.size() || segment.seat > seats.size()) {
            return false;
        }
        const std::vector<engine::SeatSetup> before = seats;
        for (std::size_t index = 0; index < seats.size(); ++index) {
            constexpr std::array kControllers{engine::Controller::Person, engine::Controller::Bot,
                                              engine::Controller::Nobody};
            const format::SeatHolder& seat_holder = segment.seats[index];
            seats[index].controller = kControllers.at(static_cast<std::size_t>(seat_holder.kind));
            seats[index].name = seat_holder.name;
            seats[index].bot = seat_holder.bot;
            seats[index].bot_script = seat_holder.script;
        }
        if (engine::find_fault(file_.plan.setup, *file_.plan.rules)) {
            seats = before;
            return false;
        }
        file_.segments.push_back(std::move(segment));
        chain_length_ = 0;
        return true;
    }

    bool take_snapshot(net::ByteView payload) {
        engine::serial::Reader reader{payload};
        format::SnapshotHead head;
        reader("", head);
        const net::ByteView parts = reader.rest();
        const Tick tick = head.check.tick;
        const bool leap = file_.anchors.empty() || tick > file_.end;
        const bool chained = head.key
                                 ? head.durable_bytes < parts.size()
                                 : head.durable_bytes <= parts.size() && !leap &&
                                       chain_length_ > 0 && chain_length_ < format::kLongestChain;
        if (!reader.ok() || file_.segments.empty() || !chained || tick < file_.end ||
            tick > format::kLastTick || !sound(head.annotations, tick, tick)) {
            return false;
        }
        chain_length_ = head.key ? 1 : chain_length_ + 1;
        file_.anchors.push_back(file_.snapshots.size());
        file_.snapshots.push_back({head.check, head.key, leap, file_.end, file_.segments.size() - 1,
                                   parts.first(head.durable_bytes),
                                   parts.subspan(head.durable_bytes)});
        move_to_end(head.annotations, file_.annotations);
        file_.end = tick;
        return true;
    }

    bool take_turns(net::ByteView payload) {
        format::Turns turns;
        if (!from_bytes(payload, turns) || file_.anchors.empty() || turns.from != file_.end ||
            turns.to < turns.from ||
            turns.to - last_anchor().check.tick > format::kLongestWithoutSnapshot ||
            !in_order(turns.commands, turns.from, turns.to - 1) ||
            !in_order(turns.checks, turns.from + 1, turns.to) ||
            !sound(turns.annotations, turns.from, turns.to)) {
            return false;
        }
        migrate_commands(turns.commands);
        move_to_end(turns.commands, file_.commands);
        move_to_end(turns.checks, file_.checks);
        move_to_end(turns.annotations, file_.annotations);
        file_.end = turns.to;
        return true;
    }

    bool take_waiting(net::ByteView payload) {
        format::Waiting waiting;
        if (!from_bytes(payload, waiting) || file_.anchors.empty() ||
            !in_order(waiting.commands, file_.end, file_.end)) {
            return false;
        }
        migrate_commands(waiting.commands);
        file_.waiting = std::move(waiting.commands);
        return true;
    }

    bool take_shortcuts(net::ByteView payload) {
        format::Shortcuts shortcuts;
        if (!from_bytes(payload, shortcuts) || file_.anchors.empty()) {
            return false;
        }
        file_.shortcuts.push_back(
            {file_.end, engine::Seat{file_.segments.back().seat}, std::move(shortcuts)});
        return true;
    }

    void migrate_commands(std::vector<format::RecordedCommand>& commands) const {
        for (format::RecordedCommand& recorded : commands) {
            migrate(file_.migrations, file_.segments.back().origin.schema,
                    &format::Migration::command, recorded.command);
        }
    }

    bool take_retraction(net::ByteView payload) {
        format::Retraction taken;
        if (!from_bytes(payload, taken) || taken.trust_until < 0 ||
            taken.trust_until > taken.keep_until || taken.keep_until > file_.end) {
            return false;
        }
        file_.end = taken.keep_until;
        // A snapshot that was leapt to came from another peer, and is trusted.
        while (!file_.anchors.empty() &&
               last_anchor().check.tick >
                   (last_anchor().leap ? taken.keep_until : taken.trust_until)) {
            if (last_anchor().leap) {
                file_.end = std::min(file_.end, last_anchor().turns_end);
            }
            file_.anchors.pop_back();
        }
        if (!file_.anchors.empty()) {
            file_.end =
                std::min(file_.end, last_anchor().check.tick + format::kLongestWithoutSnapshot);
        }
        drop_after(file_.commands, file_.end - 1);
        drop_after(file_.checks, std::min(taken.trust_until, file_.end));
        drop_after(file_.annotations, file_.end);
        drop_after(file_.reaches, file_.end);
        // What the player had set up outlasts the ticks that are taken back.
        for (auto kept = file_.shortcuts.rbegin();
             kept != file_.shortcuts.rend() && kept->tick > file_.end; ++kept) {
            kept->tick = file_.end;
        }
        return true;
    }

    [[nodiscard]] bool sound(const std::vector<format::Annotation>& annotations, Tick first,
                             Tick last) const {
        return in_order(annotations, first, last) &&
               std::ranges::all_of(annotations, [&](const format::Annotation& annotation) {
                   return annotation.seat <= file_.plan.setup.seats.size();
               });
    }

    [[nodiscard]] const MatchFile::Snapshot& last_anchor() const {
        return file_.snapshots[file_.anchors.back()];
    }

    MatchFile& file_;
    std::size_t chain_length_ = 0;
};

/// Why a chunk that is not cut could not be taken.
std::string fault_of(const Chunk& chunk, std::size_t number, std::size_t at) {
    return chunk.state == Chunk::State::Huge
               ? tr("chunk {}, at byte {}, claims a size that is too large", number, at)
               : tr("chunk {}, at byte {}, is damaged", number, at);
}

Result<net::Bytes> read_match_bytes(const std::filesystem::path& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) {
        return fail(error == std::errc::not_supported ? tr("it is not a Cohort match file")
                                                      : error.message());
    }
    std::ifstream stream{path, std::ios::binary};
    if (!stream) {
        return fail(std::generic_category().message(errno));
    }
    net::Bytes bytes;
    const auto read_up_to = [&](std::size_t end) {
        const std::size_t had = bytes.size();
        bytes.resize(end);
        stream.read(reinterpret_cast<char*>(bytes.data()) + had,
                    static_cast<std::streamsize>(end - had));
        bytes.resize(had + static_cast<std::size_t>(stream.gcount()));
    };
    read_up_to(format::kHeaderBytes);
    if (const Result<> ours = format::check_header(bytes); !ours) {
        return tl::unexpected{ours.error()};
    }
    if (size > format::kMaxFileBytes) {
        return fail(
            tr("it is too large: a match file has at most {} MiB", format::kMaxFileBytes >> 20));
    }
    read_up_to(std::max(static_cast<std::size_t>(size), bytes.size()));
    return stream.bad() ? fail(tr("it could not be read to its end"))
                        : Result<net::Bytes>{std::move(bytes)};
}

} // namespace

std::span<const format::Annotation> MatchFile::annotations_until(Tick tick) const {
    return {annotations.begin(),
            std::ranges::upper_bound(annotations, tick, {}, &format::Annotation::tick)};
}

format::Shortcuts MatchFile::shortcuts_at(Tick tick, engine::Seat seat) const {
    const auto last = std::find_if(shortcuts.rbegin(), shortcuts.rend(), [&](const auto& kept) {
        return kept.tick <= tick && kept.seat == seat;
    });
    return last != shortcuts.rend() ? last->shortcuts : format::Shortcuts{};
}

std::optional<engine::SeatSet> MatchFile::winners() const {
    const auto ending =
        std::ranges::find(annotations, format::Annotation::Kind::Ending, &format::Annotation::kind);
    return ending != annotations.end() ? winners_in(*ending) : std::nullopt;
}

Tick MatchFile::length() const {
    const auto ending =
        std::ranges::find(annotations, format::Annotation::Kind::Ending, &format::Annotation::kind);
    return ending != annotations.end() ? std::max(ending->tick, start()) : end;
}

Result<SharedMatchFile> parse_match_file(net::Bytes bytes, const OpenOptions& options,
                                         std::filesystem::path path) {
    if (const Result<> ours = format::check_header(bytes); !ours) {
        return tl::unexpected{ours.error()};
    }
    auto file = std::make_shared<MatchFile>();
    file->path = std::move(path);
    file->bytes = std::move(bytes);
    file->migrations = options.migrations;
    ChunkParser parser{*file};
    std::string fault;
    bool closed = false;
    std::size_t at = format::kHeaderBytes;
    for (std::size_t number = 1; at < file->bytes.size(); ++number) {
        const Chunk chunk = format::read_chunk(net::ByteView{file->bytes}.subspan(at));
        if (chunk.state != Chunk::State::Whole || !parser.take(chunk)) {
            file->damaged = chunk.state != Chunk::State::Cut;
            fault = file->damaged ? fault_of(chunk, number, at) : "";
            break;
        }
        at += format::kChunkHeadBytes + chunk.payload.size();
        closed = chunk.kind == format::ChunkKind::End;
        if (!closed && !file->anchors.empty()) {
            file->reaches.push_back({file->end, at});
        }
    }
    if (!parser.refusal.empty()) {
        return fail(parser.refusal);
    }
    if (file->anchors.empty()) {
        return fail(file->damaged ? fault : tr("it is cut short, and nothing whole is left"));
    }
    if (file->damaged && !options.salvage) {
        return fail(tr("{}; --salvage opens the match up to {}", fault, match_time(file->end)));
    }
    if (file->damaged) {
        file->warning = tr("The file opens only up to {}: {}.", match_time(file->end), fault);
    } else if (!closed || at < file->bytes.size()) {
        file->warning = tr("The file is cut short. It opens up to its last whole chunk, at {}.",
                           match_time(file->end));
    }
    return file;
}

Result<SharedMatchFile> open_match_file(const std::filesystem::path& path,
                                        const OpenOptions& options) {
    return read_match_bytes(path)
        .and_then(
            [&](net::Bytes bytes) { return parse_match_file(std::move(bytes), options, path); })
        .map_error([&](const Error& error) {
            return Error{tr("cannot open {}: {}", to_utf8(path), error.message)};
        });
}

std::string match_time(Tick tick) {
    const int seconds = tick / engine::kTicksPerSecond;
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

} // namespace cohort::game
