#include "engine/serial/dump.hpp"
#include "engine/serial/hasher.hpp"
#include "engine/serial/reader.hpp"
#include "engine/serial/writer.hpp"

// Inlined, so that a cross build needs the header alone.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

namespace cohort::engine::serial {
namespace {

constexpr std::uint8_t kMoreBytes = 0x80;
constexpr int kBitsPerByte = 7;
constexpr std::string_view kEquals = " = ";

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

std::string value_in(std::string_view line) {
    const std::size_t equals = line.find(kEquals);
    return std::string{equals == std::string_view::npos ? "nothing"
                                                        : line.substr(equals + kEquals.size())};
}

} // namespace

void Writer::varint(std::uint64_t value) {
    for (; value >= kMoreBytes; value >>= kBitsPerByte) {
        bytes_.push_back(static_cast<std::uint8_t>(value | kMoreBytes));
    }
    bytes_.push_back(static_cast<std::uint8_t>(value));
}

std::uint8_t Reader::byte() {
    if (bytes_.empty()) {
        failed_ = true;
        return 0;
    }
    const std::uint8_t first = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return first;
}

std::uint64_t Reader::varint() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += kBitsPerByte) {
        const std::uint64_t next = byte();
        value |= (next & (kMoreBytes - 1)) << shift;
        if (next < kMoreBytes) {
            return value;
        }
    }
    failed_ = true;
    return 0;
}

void Hasher::flush() {
    hash_ = XXH3_64bits_withSeed(buffer_.data(), used_, hash_);
    used_ = 0;
}

std::size_t Dumper::enter(std::string_view name) {
    const std::size_t outer = path_.size();
    if (!path_.empty() && !name.empty() && name.front() != '[') {
        path_ += '.';
    }
    path_ += name;
    return outer;
}

void Dumper::line(std::string_view value) {
    text_.append(path_).append(kEquals).append(value) += '\n';
}

std::optional<Difference> first_difference(std::string_view ours, std::string_view theirs) {
    while (!ours.empty() || !theirs.empty()) {
        const std::string_view our_line = take_line(ours);
        const std::string_view their_line = take_line(theirs);
        if (our_line != their_line) {
            const std::string_view named = our_line.empty() ? their_line : our_line;
            return Difference{std::string{named.substr(0, named.find(kEquals))}, value_in(our_line),
                              value_in(their_line)};
        }
    }
    return std::nullopt;
}

} // namespace cohort::engine::serial
