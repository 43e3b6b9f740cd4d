#include "assets/sprites/sheet.hpp"

#include <algorithm>
#include <fstream>

#include <xxhash.h>

// The file is kMagic, a checksum of the rest, then the fields in the order of `visit_sheet`.
// Numbers are 32 bits, little end first; text and PNGs follow their length.

namespace cohort::sprites {
namespace {

constexpr std::string_view kMagic = "Cohort sheet 1\n";
constexpr std::size_t kNumberBytes = 4;
constexpr std::uintmax_t kMaxFileBytes = 64U << 20U;
constexpr int kMaxOffsetPixels = 4096;
constexpr int kMaxCount = 256;
constexpr int kMaxDurationMs = 60'000;

int checksum(std::string_view bytes) {
    return static_cast<int>(XXH32(bytes.data(), bytes.size(), 0));
}

struct FieldWriter {
    std::string bytes;

    void number(int value, int /*least*/ = 0, int /*most*/ = 0) {
        for (std::size_t i = 0; i < kNumberBytes; ++i) {
            bytes.push_back(static_cast<char>(static_cast<std::uint32_t>(value) >> (8 * i)));
        }
    }
    void text(const std::string& value) {
        number(static_cast<int>(value.size()));
        bytes += value;
    }
    template <class Item>
    void resize(const std::vector<Item>& /*items*/, int /*count*/) {}
};

struct FieldReader {
    std::string_view bytes;
    bool failed = false;

    std::string_view take(std::size_t count) {
        failed = failed || count > bytes.size();
        const std::string_view taken = bytes.substr(0, failed ? 0 : count);
        bytes.remove_prefix(taken.size());
        return taken;
    }
    int next() {
        std::uint32_t value = 0;
        const std::string_view field = take(kNumberBytes);
        for (std::size_t i = 0; i < field.size(); ++i) {
            value |= std::uint32_t{static_cast<std::uint8_t>(field[i])} << (8 * i);
        }
        return static_cast<int>(value);
    }
    void number(int& value, int least, int most) {
        value = next();
        failed = failed || value < least || value > most;
    }
    void text(std::string& value) { value = take(static_cast<std::uint32_t>(next())); }
    template <class Item>
    void resize(std::vector<Item>& items, int count) {
        items.resize(failed ? 0 : count);
    }
};

void visit_clip(auto& fields, auto& clip) {
    fields.text(clip.name);
    fields.number(clip.facings, 1, kMaxCount);
    fields.number(clip.frames, 1, kMaxCount);
    fields.number(clip.duration_ms, 0, kMaxDurationMs);
    fields.number(clip.strike_frame, 0, std::max(clip.frames, 1) - 1);
    fields.resize(clip.packed,
                  std::clamp(clip.facings, 1, kMaxCount) * std::clamp(clip.frames, 1, kMaxCount));
    for (auto& frame : clip.packed) {
        for (auto* layer : {&frame.body, &frame.shade, &frame.shadow}) {
            fields.number(layer->left, -kMaxOffsetPixels, kMaxOffsetPixels);
            fields.number(layer->top, -kMaxOffsetPixels, kMaxOffsetPixels);
            fields.text(layer->png);
        }
    }
}

void visit_sheet(auto& fields, auto& sheet) {
    fields.number(sheet.height_pixels, 0, kMaxOffsetPixels);
    auto clip_count = static_cast<int>(sheet.clips.size());
    fields.number(clip_count, 0, kMaxCount);
    fields.resize(sheet.clips, clip_count);
    for (auto& clip : sheet.clips) {
        visit_clip(fields, clip);
    }
}

PackedImage pack_layer(const Image& image) {
    return {image.left, image.top, encode_png(image)};
}

Image unpack_layer(const PackedImage& packed, int channels) {
    Image image = decode_png(packed.png, channels).value_or(Image{.channels = channels});
    image.left = packed.left;
    image.top = packed.top;
    return image;
}

tl::expected<std::string, std::string> read_sheet_file(const std::filesystem::path& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) {
        return tl::unexpected{error.message()};
    }
    if (size > kMaxFileBytes) {
        return tl::unexpected<std::string>{"it is too large to be a sprite sheet"};
    }
    std::string bytes(size, '\0');
    std::ifstream file{path, std::ios::binary};
    if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) {
        return tl::unexpected<std::string>{"it cannot be read"};
    }
    return bytes;
}

} // namespace

PackedFrame pack(const Frame& frame) {
    return {pack_layer(frame.body), pack_layer(frame.shade), pack_layer(frame.shadow)};
}

Frame Clip::frame(unsigned facing, unsigned index) const {
    const PackedFrame& stored = packed[facing % facings * frames + index % frames];
    return {unpack_layer(stored.body, 4), unpack_layer(stored.shade, 1),
            unpack_layer(stored.shadow, 1)};
}

const Clip* Sheet::find(std::string_view clip_name) const {
    const auto found = std::ranges::find(clips, clip_name, &Clip::name);
    return found == clips.end() ? nullptr : &*found;
}

std::string encode_sheet(const Sheet& sheet) {
    FieldWriter contents;
    visit_sheet(contents, sheet);
    FieldWriter file{std::string{kMagic}};
    file.number(checksum(contents.bytes));
    return file.bytes + contents.bytes;
}

tl::expected<Sheet, std::string> decode_sheet(std::string_view bytes) {
    FieldReader fields{bytes};
    if (fields.take(kMagic.size()) != kMagic) {
        return tl::unexpected<std::string>{"it is not a sprite sheet of this version"};
    }
    const int expected_checksum = fields.next();
    if (fields.failed || expected_checksum != checksum(fields.bytes)) {
        return tl::unexpected<std::string>{"it is damaged or cut short"};
    }
    Sheet sheet;
    visit_sheet(fields, sheet);
    if (fields.failed || !fields.bytes.empty()) {
        return tl::unexpected<std::string>{"its list of clips is malformed"};
    }
    return sheet;
}

std::filesystem::path sheet_path(const std::filesystem::path& folder, std::string_view model) {
    return folder / (std::u8string{model.begin(), model.end()} + u8".sheet");
}

tl::expected<Sheet, std::string> load_sheet(const std::filesystem::path& folder,
                                            std::string_view model) {
    // A model's name comes from the rules, which may be another player's.
    if (model.find_first_of(std::string_view{"/\\:\0", 4}) != std::string_view::npos) {
        return tl::unexpected<std::string>{"\"" + std::string{model} +
                                           "\" is not the name of a model"};
    }
    const std::filesystem::path path = sheet_path(folder, model);
    return read_sheet_file(path).and_then(decode_sheet).map_error([&](const std::string& cause) {
        const std::u8string name = path.u8string();
        return "Cannot load " + std::string{name.begin(), name.end()} + ": " + cause;
    });
}

} // namespace cohort::sprites
