#pragma once

#include <cstdint>
#include <optional>

#include "game/base/errors/result.hpp"
#include "net/wire/bytes.hpp"

// The frame of a match file: a header, then checksummed chunks. docs/internals/match-files.md has
// the layout.

namespace cohort::game::format {

using net::Bytes;
using net::ByteView;

inline constexpr std::uint32_t kVersion = 2;
inline constexpr std::size_t kHeaderBytes = 12;
inline constexpr std::size_t kChunkHeadBytes = 13;
inline constexpr std::size_t kMaxFileBytes = std::size_t{1} << 30;
/// Also for a table, before it is compressed.
inline constexpr std::size_t kMaxChunkBytes = std::size_t{1} << 26;

enum class ChunkKind : std::uint8_t {
    Plan = 'P',
    Segment = 'S',
    Snapshot = 'W',
    Turns = 'T',
    Retraction = 'R',
    Waiting = 'O',   ///< Since format 2.
    Shortcuts = 'K', ///< Since format 2.
    End = 'E',       ///< Empty. It tells a whole file from one that was cut between two chunks.
};

[[nodiscard]] Bytes header();
/// Says whether the bytes are too few, foreign, or of a newer format.
[[nodiscard]] Result<> check_header(ByteView file);

void append_chunk(Bytes& file, ChunkKind kind, ByteView payload);

/// What stands at some place in a file.
struct Chunk {
    enum class State : std::uint8_t {
        Whole,
        Cut,     ///< The file ends inside it, or has only zeros from here on.
        Damaged, ///< It fails a checksum.
        Huge,    ///< It claims more than `kMaxChunkBytes`.
    };

    State state = State::Cut;
    ChunkKind kind{};
    ByteView payload;
};

[[nodiscard]] Chunk read_chunk(ByteView rest);

[[nodiscard]] Bytes compress(ByteView plain);
/// Nothing unless the bytes are one frame that states its size, and that is within the limit.
[[nodiscard]] std::optional<Bytes> expand(ByteView packed);

} // namespace cohort::game::format
