#include "game/records/format/chunks.hpp"

#include <algorithm>
#include <array>
#include <new>

#define XXH_INLINE_ALL
#include <xxhash.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "engine/core/assert.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game::format {
namespace {

/// The first byte shows a transfer that drops the eighth bit, the last one that changes line ends.
constexpr std::array<std::uint8_t, 8> kMagic{0x89, 'C', 'O', 'H', 'O', 'R', 'T', '\n'};

constexpr std::size_t kSizeAt = 1;
constexpr std::size_t kPayloadSumAt = 5;
constexpr std::size_t kHeadSumAt = 9;

constexpr std::size_t kBigTableBytes = std::size_t{1} << 19;
constexpr int kThoroughLevel = 6;
constexpr int kQuickLevel = 1;

void append_word(Bytes& bytes, std::uint32_t word) {
    for (int shift = 0; shift < 32; shift += 8) {
        bytes.push_back(static_cast<std::uint8_t>(word >> shift));
    }
}

std::uint32_t word_at(ByteView bytes, std::size_t at) {
    std::uint32_t word = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        word |= std::uint32_t{bytes[at++]} << shift;
    }
    return word;
}

std::uint32_t checksum(ByteView bytes) {
    return XXH32(bytes.data(), bytes.size(), 0);
}

/// zstd takes its memory from `malloc`. A file is not damaged for the lack of it.
void throw_if_out_of_memory(std::size_t zstd_result) {
    if (ZSTD_getErrorCode(zstd_result) == ZSTD_error_memory_allocation) {
        throw std::bad_alloc{};
    }
}

} // namespace

Bytes header() {
    Bytes bytes{kMagic.begin(), kMagic.end()};
    append_word(bytes, kVersion);
    return bytes;
}

Result<> check_header(ByteView file) {
    const std::size_t known = std::min(file.size(), kMagic.size());
    if (!std::ranges::equal(file.first(known), std::span{kMagic}.first(known))) {
        return fail(tr("it is not a Cohort match file"));
    }
    if (file.size() < kHeaderBytes) {
        return fail(file.empty() ? tr("it is empty")
                                 : tr("it is cut short, and nothing whole is left"));
    }
    const std::uint32_t version = word_at(file, kMagic.size());
    if (version > kVersion) {
        return fail(tr("it is from a newer version of Cohort (format {}; this one reads up to {})",
                       version, kVersion));
    }
    return version == 0 ? fail(tr("its header is damaged")) : Result<>{};
}

void append_chunk(Bytes& file, ChunkKind kind, ByteView payload) {
    const std::size_t start = file.size();
    file.push_back(static_cast<std::uint8_t>(kind));
    append_word(file, static_cast<std::uint32_t>(payload.size()));
    append_word(file, checksum(payload));
    append_word(file, checksum(ByteView{file}.subspan(start)));
    file.insert(file.end(), payload.begin(), payload.end());
}

Chunk read_chunk(ByteView rest) {
    using enum Chunk::State;
    if (rest.size() < kChunkHeadBytes) {
        return {Cut};
    }
    if (word_at(rest, kHeadSumAt) != checksum(rest.first(kHeadSumAt))) {
        // After a power cut a file may have its new length, but not its new bytes.
        return {std::ranges::all_of(rest, [](std::uint8_t byte) { return byte == 0; }) ? Cut
                                                                                       : Damaged};
    }
    const std::size_t size = word_at(rest, kSizeAt);
    if (size > kMaxChunkBytes) {
        return {Huge};
    }
    if (size > rest.size() - kChunkHeadBytes) {
        return {Cut};
    }
    const ByteView payload = rest.subspan(kChunkHeadBytes, size);
    return {word_at(rest, kPayloadSumAt) == checksum(payload) ? Whole : Damaged,
            static_cast<ChunkKind>(rest.front()), payload};
}

Bytes compress(ByteView plain) {
    Bytes packed(ZSTD_compressBound(plain.size()));
    const std::size_t size =
        ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(),
                      plain.size() > kBigTableBytes ? kQuickLevel : kThoroughLevel);
    throw_if_out_of_memory(size);
    COHORT_ASSERT(ZSTD_isError(size) == 0);
    packed.resize(size);
    return packed;
}

std::optional<Bytes> expand(ByteView packed) {
    // zstd would also take a run of frames, and those of its early formats.
    if (packed.size() < sizeof(std::uint32_t) || word_at(packed, 0) != ZSTD_MAGICNUMBER ||
        ZSTD_findFrameCompressedSize(packed.data(), packed.size()) != packed.size()) {
        return std::nullopt;
    }
    // The values that stand for "unknown" and "not a frame" are beyond the limit too.
    const auto claimed = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (claimed > kMaxChunkBytes) {
        return std::nullopt;
    }
    Bytes plain(static_cast<std::size_t>(claimed));
    const std::size_t size =
        ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size());
    throw_if_out_of_memory(size);
    return size == plain.size() ? std::optional{std::move(plain)} : std::nullopt;
}

} // namespace cohort::game::format
