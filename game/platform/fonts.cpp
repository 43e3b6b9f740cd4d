#include "game/platform/fonts.hpp"

#include <array>
#include <cmath>
#include <cstring>

#include <imgui.h>

#include "game/support/files.hpp"
#include "game/support/places.hpp"
#include "game/support/text.hpp"

namespace cohort::game {
namespace {

enum class Script { Latin, Kana, Japanese };

struct Face {
    const char* file;
    float line_px;
    Script script;
};

// In the order of `Font`.
constexpr std::array kFaces{
    Face{"Mplus1-Medium.otf", 20, Script::Japanese}, Face{"Mplus1-Medium.otf", 17, Script::Japanese},
    Face{"Mplus1-Bold.otf", 20, Script::Japanese},   Face{"Mplus1-Bold.otf", 29, Script::Japanese},
    Face{"Mplus1-ExtraBold.otf", 64, Script::Kana},  Face{"Mplus1Code-Medium.otf", 16, Script::Latin},
};

constexpr std::size_t kMaxFontBytes = 32 << 20;
// Latin letters, punctuation, arrows, signs of arithmetic, shapes and stars.
constexpr std::array<ImWchar, 13> kLatinRanges{0x20,   0x17f,  0x2010, 0x203a, 0x2190, 0x2193, 0x2212,
                                               0x2265, 0x25a0, 0x25cf, 0x2605, 0x2606, 0};
constexpr std::array<ImWchar, 3> kKanaRanges{0x3000, 0x30ff, 0};

Result<std::string> read_font(const char* file) {
    const std::filesystem::path system_folder = "/usr/share/fonts/opentype/mplus";
    for (const auto& folder : {assets_folder() / "fonts", system_folder}) {
        if (auto bytes = read_file(folder / file, kMaxFontBytes)) {
            return bytes;
        }
    }
    return fail(tr("The font {} is missing: install the package fonts-mplus.", file));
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
    std::array<std::string, kFaces.size()> files;
    for (std::size_t i = 0; i < kFaces.size(); ++i) {
        auto bytes = read_font(kFaces[i].file);
        if (!bytes) {
            return tl::unexpected{bytes.error()};
        }
        files[i] = std::move(*bytes);
    }

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    atlas.Flags = ImFontAtlasFlags_NoPowerOfTwoHeight | ImFontAtlasFlags_NoBakedLines |
                  ImFontAtlasFlags_NoMouseCursors;
    std::array<ImVector<ImWchar>, kFaces.size()> glyphs;
    for (std::size_t i = 0; i < kFaces.size(); ++i) {
        // Glyphs sit on whole pixels, so that drawing one is a plain copy.
        ImFontConfig config;
        config.OversampleH = 1;
        config.PixelSnapH = true;
        config.FontDataOwnedByAtlas = false;
        glyphs[i] = glyphs_of(kFaces[i].script, atlas);
        atlas.AddFontFromMemoryTTF(files[i].data(), static_cast<int>(files[i].size()),
                                   std::round(kFaces[i].line_px * scale), &config, glyphs[i].Data);
    }
    if (!atlas.Build()) {
        return fail(tr("The M+ fonts are damaged: install the package fonts-mplus again."));
    }
    Texture texture{picture_of(atlas)};
    atlas.ClearTexData();
    atlas.ClearInputData();
    return texture;
}

} // namespace cohort::game
