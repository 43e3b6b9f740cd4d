#include "game/platform/fonts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <imgui.h>

#include "game/support/files.hpp"
#include "game/support/places.hpp"
#include "game/support/text.hpp"

namespace cohort::game {
namespace {

struct FontFile {
    const char* name;
    const char* system_folder;
    const char* package;
};

constexpr const char* kMplusFolder = "/usr/share/fonts/opentype/mplus";
constexpr FontFile kMedium{"Mplus1-Medium.otf", kMplusFolder, "fonts-mplus"};
constexpr FontFile kBold{"Mplus1-Bold.otf", kMplusFolder, "fonts-mplus"};
constexpr FontFile kCode{"Mplus1Code-Medium.otf", kMplusFolder, "fonts-mplus"};
constexpr FontFile kSerif{"Vollkorn-Bold.ttf", "/usr/share/fonts/truetype/vollkorn",
                          "fonts-vollkorn"};

enum class Script { Latin, Kana, Japanese };

struct Face {
    const FontFile* file;
    float line_px;
    Script script;
    bool serif = false; ///< Latin letters come from the serif, if it is installed.
};

// In the order of `Font`.
constexpr std::array kFaces{
    Face{&kMedium, 20, Script::Japanese}, Face{&kMedium, 17, Script::Japanese},
    Face{&kBold, 20, Script::Japanese},   Face{&kBold, 28, Script::Japanese, true},
    Face{&kBold, 60, Script::Kana, true}, Face{&kCode, 16, Script::Latin},
};

constexpr std::size_t kMaxFontBytes = 32 << 20;
// Latin letters, punctuation, arrows, signs of arithmetic, shapes and stars.
constexpr std::array<ImWchar, 13> kLatinRanges{
    0x20, 0x17f, 0x2010, 0x203a, 0x2190, 0x2193, 0x2212, 0x2265, 0x25a0, 0x25cf, 0x2605, 0x2606, 0};
constexpr std::array<ImWchar, 3> kKanaRanges{0x3000, 0x30ff, 0};

/// Empty if it is missing.
std::string read_font(const FontFile& file) {
    return read_file(assets_folder() / "fonts" / file.name, kMaxFontBytes)
        .or_else([&](const Error&) {
            return read_file(std::filesystem::path{file.system_folder} / file.name, kMaxFontBytes);
        })
        .value_or("");
}

ImVector<ImWchar> glyphs_of(Script script, ImFontAtlas& atlas) {
    ImFontGlyphRangesBuilder builder;
    builder.AddRanges(kLatinRanges.data());
    if (script != Script::Latin) {
        builder.AddRanges(script == Script::Kana ? kKanaRanges.data()
                                                 : atlas.GetGlyphRangesJapanese());
    }
    ImVector<ImWchar> ranges;
    builder.BuildRanges(&ranges);
    return ranges;
}

void add_font(ImFontAtlas& atlas, std::string& file, float line_px, const ImWchar* glyphs,
              bool merged) {
    // Glyphs sit on whole pixels, so that drawing one is a plain copy.
    ImFontConfig config;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    config.FontDataOwnedByAtlas = false;
    config.MergeMode = merged;
    atlas.AddFontFromMemoryTTF(file.data(), static_cast<int>(file.size()), std::round(line_px),
                               &config, glyphs);
}

Image picture_of(ImFontAtlas& atlas) {
    unsigned char* coverage = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsAlpha8(&coverage, &width, &height);
    Image image{width, height};
    std::transform(coverage, coverage + width * height, image.row(0),
                   [](Pixel alpha) { return alpha << 24 | 0xffffff; });
    return image;
}

} // namespace

ImFont* font(Font which) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)];
}

Result<Texture> load_fonts(float scale) {
    std::map<const FontFile*, std::string> files;
    for (const FontFile* file : {&kMedium, &kBold, &kCode, &kSerif}) {
        files[file] = read_font(*file);
        if (files[file].empty() && file != &kSerif) {
            return fail(
                tr("The font {} is missing: install the package {}.", file->name, file->package));
        }
    }

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    atlas.Flags = ImFontAtlasFlags_NoPowerOfTwoHeight | ImFontAtlasFlags_NoBakedLines |
                  ImFontAtlasFlags_NoMouseCursors;
    std::array<ImVector<ImWchar>, kFaces.size()> glyphs;
    for (std::size_t i = 0; i < kFaces.size(); ++i) {
        const Face& face = kFaces[i];
        const bool serif = face.serif && !files[&kSerif].empty();
        if (serif) {
            add_font(atlas, files[&kSerif], face.line_px * scale, kLatinRanges.data(), false);
        }
        glyphs[i] = glyphs_of(face.script, atlas);
        add_font(atlas, files[face.file], face.line_px * scale, glyphs[i].Data, serif);
    }
    if (!atlas.Build()) {
        return fail(tr("The fonts are damaged: install the package {} again.", kMedium.package));
    }
    Texture texture{picture_of(atlas)};
    atlas.ClearTexData();
    atlas.ClearInputData();
    return texture;
}

} // namespace cohort::game
