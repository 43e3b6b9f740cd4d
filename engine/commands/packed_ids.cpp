#include "engine/commands/packed_ids.hpp"

#include "engine/commands/command.hpp"
#include "engine/serial/reader.hpp"
#include "engine/serial/writer.hpp"

#include <algorithm>
#include <functional>

namespace cohort::engine {
namespace {

constexpr unsigned kWidthBits = 4;

/// Appends bits to a buffer, low bits first.
class BitWriter {
public:
    explicit BitWriter(std::vector<std::uint8_t>& bytes) : bytes_{bytes} {}

    void bits(std::uint32_t value, unsigned count) {
        for (unsigned bit = 0; bit < count; ++bit, ++written_) {
            if (written_ % 8 == 0) {
                bytes_.push_back(0);
            }
            bytes_.back() |= (value >> bit & 1U) << written_ % 8;
        }
    }

    /// Each number as its low bits, after the rest in unary; the split is the one that is shortest.
    void rice(const std::vector<std::uint32_t>& numbers) {
        const auto size_with = [&](unsigned width) {
            std::uint64_t size = 0;
            for (const std::uint32_t number : numbers) {
                size += width + (number >> width);
            }
            return size;
        };
        unsigned width = 0;
        while (width + 1 < 1U << kWidthBits && size_with(width + 1) < size_with(width)) {
            ++width;
        }
        bits(width, kWidthBits);
        for (const std::uint32_t number : numbers) {
            for (std::uint32_t high = number >> width; high > 0; --high) {
                bits(1, 1);
            }
            bits(0, 1);
            bits(number, width);
        }
    }

private:
    std::vector<std::uint8_t>& bytes_;
    std::size_t written_ = 0;
};

/// Reads zeros past the end, and remembers that it did.
class BitReader {
public:
    explicit BitReader(std::span<const std::uint8_t> bytes) : bytes_{bytes} {}

    [[nodiscard]] std::size_t bytes_read() const { return (read_ + 7) / 8; }

    std::uint32_t bits(unsigned count) {
        std::uint32_t value = 0;
        for (unsigned bit = 0; bit < count; ++bit, ++read_) {
            if (read_ / 8 < bytes_.size()) {
                value |= (bytes_[read_ / 8] >> read_ % 8 & 1U) << bit;
            }
        }
        return value;
    }

    std::uint64_t rice(unsigned width) {
        std::uint64_t high = 0;
        while (bits(1) != 0) {
            ++high;
        }
        return high << width | bits(width);
    }

private:
    std::span<const std::uint8_t> bytes_;
    std::size_t read_ = 0;
};

} // namespace

void pack_ids(std::vector<UnitId> ids, std::vector<std::uint8_t>& bytes) {
    std::erase_if(ids, std::logical_not{});
    std::ranges::sort(ids, {}, [](UnitId id) { return std::pair{id.slot, -id.generation}; });
    ids.erase(std::ranges::unique(ids, {}, &UnitId::slot).begin(), ids.end());
    ids.resize(std::min(ids.size(), kMaxCommandEntities));

    serial::Writer{bytes}("count", static_cast<std::uint16_t>(ids.size()));
    if (ids.empty()) {
        return;
    }
    std::vector<std::uint32_t> gaps;
    std::vector<std::uint32_t> generations;
    std::uint32_t next_slot = 0;
    for (const UnitId id : ids) {
        gaps.push_back(id.slot - next_slot);
        generations.push_back(id.generation - 1U);
        next_slot = id.slot + 1U;
    }
    BitWriter writer{bytes};
    writer.rice(gaps);
    writer.rice(generations);
}

std::optional<std::vector<UnitId>> unpack_ids(std::span<const std::uint8_t>& bytes) {
    serial::Reader header{bytes};
    std::uint16_t count = 0;
    header("count", count);
    bytes = header.rest();
    if (!header.ok() || count > kMaxCommandEntities || count > 8 * bytes.size()) {
        return std::nullopt;
    }
    std::vector<UnitId> ids(count);
    if (ids.empty()) {
        return ids;
    }
    BitReader reader{bytes};
    bool in_range = true;
    const auto narrow = [&](std::uint64_t number) {
        in_range = in_range && number <= UINT16_MAX;
        return static_cast<std::uint16_t>(number);
    };
    const unsigned gap_width = reader.bits(kWidthBits);
    std::uint32_t next_slot = 0;
    for (UnitId& id : ids) {
        id.slot = narrow(next_slot + reader.rice(gap_width));
        next_slot = id.slot + 1U;
    }
    const unsigned generation_width = reader.bits(kWidthBits);
    for (UnitId& id : ids) {
        id.generation = narrow(reader.rice(generation_width) + 1);
    }
    if (!in_range || reader.bytes_read() > bytes.size()) {
        return std::nullopt;
    }
    bytes = bytes.subspan(reader.bytes_read());
    return ids;
}

} // namespace cohort::engine
