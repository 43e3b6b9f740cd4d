#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "game/widgets/emboss.hpp"

namespace cohort::game::ui {

/// A glyph's name, and how it is painted.
struct GlyphArt {
    std::string_view name;
    void (*paint)(Emboss& canvas);
};

/// Resources, tools and the things of a town.
[[nodiscard]] std::span<const GlyphArt> goods_glyphs();
/// Weapons, armour and defences.
[[nodiscard]] std::span<const GlyphArt> arms_glyphs();
/// Arrows, marks and other signs.
[[nodiscard]] std::span<const GlyphArt> sign_glyphs();

/// What glyphs are made of.
namespace stuff {
constexpr std::uint32_t kSteel = 0xC3CCD6;
constexpr std::uint32_t kIron = 0x7F8893;
constexpr std::uint32_t kBrass = 0xEDB93C;
constexpr std::uint32_t kOak = 0x96602F;
constexpr std::uint32_t kPine = 0xE0B878;
constexpr std::uint32_t kRock = 0xABA79E;
constexpr std::uint32_t kBone = 0xF1E8D0;
constexpr std::uint32_t kSkin = 0xEBB68A;
constexpr std::uint32_t kCrimson = 0xCF3B2E;
constexpr std::uint32_t kAzure = 0x3B6FCC;
constexpr std::uint32_t kLeaf = 0x62B544;
constexpr std::uint32_t kSoot = 0x241A14;
} // namespace stuff

} // namespace cohort::game::ui
