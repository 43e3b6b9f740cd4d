#include "game/platform/typefaces.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <stb_truetype.h>

#include "game/base/files/files.hpp"
#include "game/base/files/folders.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

struct FontFile {
    const char* name;
    const char* system_folder;
    const char* package;
};

constexpr const char* kMplusFolder = "/usr/share/fonts/opentype/mplus";
// In the order of `Typeface`.
constexpr std::array kFontFiles{
    FontFile{"Mplus1-Medium.otf", kMplusFolder, "fonts-mplus"},
    FontFile{"Mplus1-Bold.otf", kMplusFolder, "fonts-mplus"},
    FontFile{"Mplus1Code-Medium.otf", kMplusFolder, "fonts-mplus"},
    FontFile{"Vollkorn-Bold.ttf", "/usr/share/fonts/truetype/vollkorn", "fonts-vollkorn"},
    FontFile{"VL-Gothic-Regular.ttf", "/usr/share/fonts/truetype/vlgothic", "fonts-vlgothic"},
};

struct OpenFont {
    std::vector<unsigned char> bytes;
    stbtt_fontinfo info{};
    bool usable = false;
};

OpenFont& open_font(Typeface typeface) {
    constexpr std::size_t kMaxFontBytes = 32 << 20;
    constexpr std::size_t kLeastFontBytes = 1 << 10;
    static std::map<Typeface, OpenFont> opened;
    const auto [entry, is_new] = opened.try_emplace(typeface);
    OpenFont& open = entry->second;
    if (is_new) {
        const FontFile& file = kFontFiles.at(static_cast<std::size_t>(typeface));
        auto bytes = read_file(assets_folder() / "fonts" / to_path(file.name), kMaxFontBytes);
        if (!bytes) {
            bytes = read_file(to_path(file.system_folder) / to_path(file.name), kMaxFontBytes);
        }
        if (bytes && bytes->size() >= kLeastFontBytes) {
            open.bytes.assign(bytes->begin(), bytes->end());
            open.usable = stbtt_GetFontOffsetForIndex(open.bytes.data(), 0) == 0 &&
                          stbtt_InitFont(&open.info, open.bytes.data(), 0) != 0;
        }
    }
    return open;
}

Letterform draw_outline(const stbtt_fontinfo& info, int index, float em_px) {
    const float scale = stbtt_ScaleForMappingEmToPixels(&info, em_px);
    Letterform form;
    int right = 0;
    int bottom = 0;
    int advance = 0;
    stbtt_GetGlyphBitmapBox(&info, index, scale, scale, &form.left, &form.top, &right, &bottom);
    stbtt_GetGlyphHMetrics(&info, index, &advance, nullptr);
    form.width = right - form.left;
    form.height = bottom - form.top;
    form.advance = std::round(static_cast<float>(advance) * scale);
    form.coverage.resize(static_cast<std::size_t>(form.width) * form.height);
    stbtt_MakeGlyphBitmap(&info, form.coverage.data(), form.width, form.height, form.width, scale,
                          scale, index);
    return form;
}

} // namespace

Result<std::span<unsigned char>> typeface_bytes(Typeface typeface) {
    OpenFont& open = open_font(typeface);
    if (!open.usable) {
        const FontFile& file = kFontFiles.at(static_cast<std::size_t>(typeface));
        return fail(tr("The font {} is missing or damaged: install the package {}.", file.name,
                       file.package));
    }
    return open.bytes;
}

std::optional<Letterform> draw_character(char32_t character, Typeface typeface, float line_px) {
    // Kanji blur together at sizes that Latin letters bear.
    constexpr float kLeastEmPx = 12;
    const OpenFont& first = open_font(typeface);
    if (!first.usable) {
        return std::nullopt;
    }
    const float em_px =
        std::max(kLeastEmPx, std::ceil(stbtt_ScaleForPixelHeight(&first.info, line_px) /
                                       stbtt_ScaleForMappingEmToPixels(&first.info, 1)));
    for (const Typeface source : {typeface, Typeface::Spare}) {
        const OpenFont& open = open_font(source);
        const int index =
            open.usable ? stbtt_FindGlyphIndex(&open.info, static_cast<int>(character)) : 0;
        if (index != 0) {
            return draw_outline(open.info, index, em_px);
        }
    }
    return std::nullopt;
}

} // namespace cohort::game
