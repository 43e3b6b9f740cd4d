#include "game/platform/fonts.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <utility>

#include <imgui.h>

#include "game/base/locale/languages.hpp"
#include "game/base/text/message_catalogue.hpp"
#include "game/base/text/text.hpp"
#include "game/base/text/utf8.hpp"
#include "game/platform/line_breaks.hpp"
#include "game/platform/typefaces.hpp"

// ImGui draws the Latin letters into its atlas, and leaves a blank area there. Every other
// character is drawn into that area when it is first needed: all the kanji in every face would take
// seconds and hundreds of megabytes on a large screen.

namespace cohort::game {
namespace {

struct Face {
    Typeface typeface;
    float line_px;
    bool serif = false;     ///< Latin letters come from the serif, if it is installed.
    bool preloaded = false; ///< ImGui's own widgets use it, and they ask for no glyphs.
};

// In the order of `Font`.
constexpr std::array kFaces{
    Face{Typeface::Medium, 20, false, true},
    Face{Typeface::Medium, 17, false, true},
    Face{Typeface::Bold, 20},
    Face{Typeface::Bold, 28, true},
    Face{Typeface::Bold, 60, true},
    Face{Typeface::Code, 16, false, true},
};

// Latin letters, punctuation, arrows, signs of arithmetic, shapes and stars.
constexpr std::array<ImWchar, 13> kLatinRanges{
    0x20, 0x17f, 0x2010, 0x203a, 0x2190, 0x2193, 0x2212, 0x2265, 0x25a0, 0x25cf, 0x2605, 0x2606, 0};

/// ImGui's characters have 16 bits.
constexpr char32_t kCharacters = 0x10000;
constexpr int kAtlasWidth = 1024;
constexpr int kMostGrowth = 4;

/// The atlas's blank area, which is filled a row at a time.
class Shelves {
public:
    Shelves() = default;
    explicit Shelves(const ImFontAtlasCustomRect& area)
        : left_{area.X}, right_{area.X + area.Width}, bottom_{area.Y + area.Height}, x_{area.X},
          y_{area.Y} {}

    /// The top left corner of a free place, with a pixel to spare beside and below it.
    std::optional<std::pair<int, int>> take(int width, int height) {
        if (x_ + width >= right_) {
            x_ = left_;
            y_ += std::exchange(row_height_, 0);
        }
        if (y_ + height >= bottom_ || x_ + width >= right_) {
            return std::nullopt;
        }
        row_height_ = std::max(row_height_, height + 1);
        return std::pair{std::exchange(x_, x_ + width + 1), y_};
    }

private:
    int left_ = 0;
    int right_ = 0;
    int bottom_ = 0;
    int x_ = 0;
    int y_ = 0;
    int row_height_ = 0;
};

/// What goes with ImGui's atlas, of which there is one.
struct AtlasState {
    Texture texture;
    Shelves shelves;
    std::array<std::bitset<kCharacters>, kFaces.size()> tried;
    const Language* language = nullptr;
    int growth = 1;
    bool full = false;
};

AtlasState& atlas_state() {
    static AtlasState state;
    return state;
}

bool add_glyph(ImFont& to, Typeface typeface, char32_t character) {
    AtlasState& state = atlas_state();
    const std::optional<Letterform> form = draw_character(character, typeface, to.FontSize);
    if (!form) {
        return false;
    }
    const auto corner = state.shelves.take(form->width, form->height);
    if (!corner) {
        state.full = true;
        return false;
    }
    const auto [x, y] = *corner;
    Image& image = state.texture.edit();
    for (int row = 0; row < form->height; ++row) {
        const auto from = form->coverage.begin() + row * form->width;
        std::transform(from, from + form->width, image.row(y + row) + x,
                       [](Pixel alpha) { return alpha << 24 | 0xffffff; });
    }
    const auto across = [&](int px) { return static_cast<float>(px) / image.width(); };
    const auto down = [&](int px) { return static_cast<float>(px) / image.height(); };
    const float top = std::round(to.Ascent) + form->top;
    to.AddGlyph(nullptr, static_cast<ImWchar>(character), form->left, top, form->left + form->width,
                top + form->height, across(x), down(y), across(x + form->width),
                down(y + form->height), form->advance);
    return true;
}

void add_latin(ImFontAtlas& atlas, std::span<unsigned char> file, float line_px, bool merged) {
    // Glyphs sit on whole pixels, so that drawing one is a plain copy.
    ImFontConfig config;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    config.FontDataOwnedByAtlas = false;
    config.MergeMode = merged;
    atlas.AddFontFromMemoryTTF(file.data(), static_cast<int>(file.size()), std::round(line_px),
                               &config, kLatinRanges.data());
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

std::string all_text_of(const Language& spoken) {
    std::string text;
    for (const auto& [english, translation] : spoken.catalogue->entries()) {
        text += translation;
    }
    return text;
}

} // namespace

ImFont* font(Font which) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)];
}

void prepare_glyphs(std::string_view text, ImFont* face) {
    const ImVector<ImFont*>& fonts = ImGui::GetIO().Fonts->Fonts;
    const auto index = static_cast<std::size_t>(fonts.find(face) - fonts.begin());
    auto& tried = atlas_state().tried.at(index);
    bool added = false;
    while (!text.empty()) {
        const char32_t character = take_character(text);
        if (character > U'~' && character < kCharacters && !tried[character]) {
            tried.set(character);
            added |= face->FindGlyphNoFallback(static_cast<ImWchar>(character)) == nullptr &&
                     add_glyph(*face, kFaces.at(index).typeface, character);
        }
    }
    if (added) {
        face->BuildLookupTable();
    }
}

std::string wrap_text(std::string_view text, ImFont* face, float width_px) {
    prepare_glyphs(text, face);
    return break_lines(text, width_px, [&](char32_t character) {
        return face->GetCharAdvance(
            static_cast<ImWchar>(character < kCharacters ? character : kBrokenCharacter));
    });
}

Result<Texture> load_fonts(float scale) {
    AtlasState& state = atlas_state();
    state.growth = std::min(state.growth * (state.full ? 2 : 1), kMostGrowth);
    state.full = false;
    state.language = &language();
    for (const Face& face : kFaces) {
        if (const auto file = typeface_bytes(face.typeface); !file) {
            return tl::unexpected{file.error()};
        }
    }

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    atlas.Flags = ImFontAtlasFlags_NoPowerOfTwoHeight | ImFontAtlasFlags_NoBakedLines |
                  ImFontAtlasFlags_NoMouseCursors;
    const auto serif_file = typeface_bytes(Typeface::Serif);
    for (const Face& face : kFaces) {
        const bool serif = face.serif && serif_file;
        if (serif) {
            add_latin(atlas, *serif_file, face.line_px * scale, false);
        }
        add_latin(atlas, *typeface_bytes(face.typeface), face.line_px * scale, serif);
    }
    // Room for about 1,000 characters, or 5,000 with a translation.
    const std::string translated = all_text_of(language());
    const float rows = (translated.empty() ? 256.F : 1280.F) * static_cast<float>(state.growth);
    const int widening = static_cast<int>(std::ceil(scale));
    atlas.TexDesiredWidth = kAtlasWidth * widening;
    const int blank = atlas.AddCustomRectRegular(
        atlas.TexDesiredWidth - 4,
        static_cast<int>(rows * std::max(1.F, scale * scale) / widening));
    if (!atlas.Build()) {
        return fail(tr("The fonts are damaged: install the package {} again.", "fonts-mplus"));
    }
    state.texture = Texture{picture_of(atlas)};
    state.shelves = Shelves{*atlas.GetCustomRectByIndex(blank)};
    state.tried = {};
    atlas.ClearTexData();
    atlas.ClearInputData();
    for (std::size_t i = 0; i < kFaces.size(); ++i) {
        prepare_glyphs(kFaces[i].preloaded ? translated : "", font(static_cast<Font>(i)));
    }
    return state.texture;
}

bool fonts_outgrown() {
    return atlas_state().full || atlas_state().language != &language();
}

} // namespace cohort::game
