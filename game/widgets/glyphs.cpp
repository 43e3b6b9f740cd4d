#include "game/widgets/glyphs.hpp"

#include <algorithm>

#include "game/widgets/glyph_art.hpp"

namespace cohort::game::ui {
namespace {

const GlyphArt* find_glyph(std::string_view name) {
    for (const std::span<const GlyphArt> family : {goods_glyphs(), arms_glyphs(), sign_glyphs()}) {
        if (const auto found = std::ranges::find(family, name, &GlyphArt::name);
            found != family.end()) {
            return &*found;
        }
    }
    return nullptr;
}

} // namespace

std::vector<std::string_view> glyph_names() {
    std::vector<std::string_view> names;
    for (const std::span<const GlyphArt> family : {goods_glyphs(), arms_glyphs(), sign_glyphs()}) {
        for (const GlyphArt& glyph : family) {
            names.push_back(glyph.name);
        }
    }
    return names;
}

bool is_glyph(std::string_view name) {
    return find_glyph(name) != nullptr;
}

void paint_glyph(Emboss& canvas, std::string_view name) {
    find_glyph(is_glyph(name) ? name : "star")->paint(canvas);
    canvas.turn(0);
}

} // namespace cohort::game::ui
