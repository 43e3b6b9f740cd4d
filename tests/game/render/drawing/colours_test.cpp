#include "game/render/drawing/colours.hpp"

#include <gtest/gtest.h>

#include "game/render/drawing/art.hpp"
#include "game/render/drawing/camera.hpp"
#include "tests/engine/support/shipped_rules.hpp"

namespace cohort::game {
namespace {

using Triple = std::array<double, 3>;
using Eyes = std::array<Triple, 3>;

/// CIELAB, as seen by eyes that mix linear red, green and blue in this way.
Triple perceived(Pixel pixel, const Eyes& eyes) {
    const auto mixed_by = [](const Eyes& rows, const Triple& in) {
        Triple out{};
        for (std::size_t i = 0; i < 9; ++i) {
            out[i / 3] += rows[i / 3][i % 3] * in[i % 3];
        }
        return out;
    };
    const auto linear = [&](int shift) { return std::pow((pixel >> shift & 0xff) / 255.0, 2.2); };
    Triple xyz = mixed_by({{{0.434, 0.376, 0.190}, {0.213, 0.715, 0.072}, {0.018, 0.109, 0.873}}},
                          mixed_by(eyes, {linear(16), linear(8), linear(0)}));
    for (double& part : xyz) {
        part = part > 0.008856 ? std::cbrt(part) : 7.787 * std::max(part, 0.0) + 16.0 / 116;
    }
    return {116 * xyz[1] - 16, 500 * (xyz[0] - xyz[1]), 200 * (xyz[1] - xyz[2])};
}

// Usual sight, then the model of Machado, Oliveira and Fernandes for no red, green or blue
// cones.
constexpr std::array<Eyes, 4> kKindsOfSight{{
    {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {{{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}}},
    {{{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}}},
    {{{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}}},
}};

/// How far apart the two most alike of the colours are, by the kind of sight that fares worst.
std::pair<double, std::string> least_difference(const std::array<Pixel, 8>& colours) {
    std::pair<double, std::string> least{1000, ""};
    for (std::size_t kind = 0; kind < kKindsOfSight.size(); ++kind) {
        for (std::size_t one = 0; one < colours.size(); ++one) {
            for (std::size_t other = 0; other < one; ++other) {
                const Triple a = perceived(colours[one], kKindsOfSight[kind]);
                const Triple b = perceived(colours[other], kKindsOfSight[kind]);
                least = std::min(least, {std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]),
                                         std::string{kPlayerColours[one].name} + " and " +
                                             kPlayerColours[other].name + ", sight " +
                                             std::to_string(kind)});
            }
        }
    }
    return least;
}

/// What a unit wears, lit and shaded as it is drawn.
struct Livery {
    std::array<Pixel, 8> colours{}; ///< The mean, for each player.
    double share = 0;               ///< Of the body.
};

Livery livery_of(Art& art, std::string_view model, unsigned facing) {
    const auto body = [&](Pixel colour) -> const Image& {
        return art.sprite({art.clip(model, "idle"), facing, 0, colour}, kNaturalZoomStep)
            ->body.values;
    };
    const Image& white = body(0xffffffff);
    const Image& black = body(0xff000000);
    std::vector<int> worn;
    int solid = 0;
    for (int i = 0; i < white.width() * white.height(); ++i) {
        const Pixel light = white.row(0)[i];
        solid += light >= kOpaque ? 1 : 0;
        if (light >= kOpaque && (light & 0xff) > 2 * (black.row(0)[i] & 0xff) + 20) {
            worn.push_back(i);
        }
    }
    Livery livery{.share = static_cast<double>(worn.size()) / solid};
    for (unsigned player = 0; player < livery.colours.size() && !worn.empty(); ++player) {
        const Pixel* pixels = body(player_colour(player)).row(0);
        for (const int shift : {0, 8, 16}) {
            std::size_t sum = 0;
            for (const int i : worn) {
                sum += pixels[i] >> shift & 0xff;
            }
            livery.colours[player] |= static_cast<Pixel>(sum / worn.size()) << shift;
        }
    }
    return livery;
}

TEST(PlayerColours, EveryPairStaysApartForEachKindOfColourBlindness) {
    std::array<Pixel, 8> colours{};
    std::ranges::transform(kPlayerColours, colours.begin(), &PlayerColour::pixel);
    const auto [difference, pair] = least_difference(colours);
    // About ten times the least difference that can be noticed.
    EXPECT_GT(difference, 20) << pair;
}

TEST(PlayerColours, EveryUnitWearsThemPlainlyFromEverySide) {
    Art art;
    for (const engine::UnitKind& kind : engine::shipped_rules()->units) {
        for (unsigned facing = 0; !kind.deposit && facing < 8; ++facing) {
            const Livery livery = livery_of(art, kind.model, facing);
            const auto [difference, pair] = least_difference(livery.colours);
            EXPECT_GT(livery.share, 0.1) << kind.id << " facing " << facing;
            EXPECT_GT(difference, 12) << kind.id << " facing " << facing << ": " << pair;
        }
    }
}

} // namespace
} // namespace cohort::game
