#pragma once

// Strong colour is kept for players and resources, so that those stand out.

#include "assets/baker/geometry/material.hpp"

namespace cohort::baker {

constexpr Material flat(std::uint32_t rgb) {
    return {Finish::Flat, rgb};
}
constexpr Material metal(std::uint32_t rgb) {
    return {Finish::Metal, rgb};
}
constexpr Material glow(std::uint32_t rgb, double opacity) {
    return {Finish::Glow, rgb, false, opacity};
}

inline constexpr Material kPlayer{Finish::Flat, 0xffffff, true};
inline constexpr Material kPlayerDark{Finish::Flat, 0xb4b4b4, true};
inline constexpr Material kPlayerTiles{Finish::Tiles, 0xd8d8d8, true};

inline constexpr Material kSkin = flat(0xe2a878);
inline constexpr Material kHair = flat(0x54341c);
inline constexpr Material kLinen = flat(0xe6dab8);
inline constexpr Material kWool = flat(0x8a6a44);
inline constexpr Material kLeather = flat(0x6e4628);
inline constexpr Material kBoot = flat(0x3c2a1c);
inline constexpr Material kFur{Finish::Wood, 0x8c7458};
inline constexpr Material kStraw = flat(0xdcbc68);
inline constexpr Material kDark = flat(0x1c1612);
inline constexpr Material kRed = flat(0xc83a28);
inline constexpr Material kMeat = flat(0xb8443c);
inline constexpr Material kBone = flat(0xeee4cc);

inline constexpr Material kSteel = metal(0x848e9c);
inline constexpr Material kBlade = metal(0xacb6c4);
inline constexpr Material kIron = metal(0x585e68);
inline constexpr Material kGold = metal(0xe4a41c);
inline constexpr Material kBronze = metal(0xb07c38);

inline constexpr Material kHaft = flat(0x7c5028);
inline constexpr Material kAsh = flat(0xb88c54);
inline constexpr Material kCutWood = flat(0xe0bc80);
inline constexpr Material kBeam{Finish::Wood, 0x56381f};
inline constexpr Material kLog{Finish::Wood, 0x7c5632};
inline constexpr Material kTimber{Finish::Wood, 0xa07444};
inline constexpr Material kPlanks{Finish::Planks, 0x94693e};

inline constexpr Material kMasonry{Finish::Masonry, 0xb0a894};
inline constexpr Material kPaleMasonry{Finish::Masonry, 0xdcd2b8};
inline constexpr Material kPaving{Finish::Masonry, 0xb4a88c};
inline constexpr Material kTrim{Finish::Rock, 0xb4ac98};
inline constexpr Material kPlaster{Finish::Plaster, 0xeee0c0};
inline constexpr Material kThatch{Finish::Thatch, 0xc0a262};
inline constexpr Material kClayTiles{Finish::Tiles, 0x9c563a};
inline constexpr Material kSlate{Finish::Tiles, 0x5c5e68};
inline constexpr Material kShingles{Finish::Tiles, 0x80623e};
inline constexpr Material kGreyRock{Finish::Crag, 0xa4a6a4};
inline constexpr Material kEarth{Finish::Soil, 0x685034};

} // namespace cohort::baker
