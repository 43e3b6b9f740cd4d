#include "game/render/ground/ground_colour.hpp"

#include "game/render/drawing/canvas.hpp"
#include "game/render/drawing/noise.hpp"
#include "game/render/ground/simd.hpp"

namespace cohort::game {
namespace {

using lanes::Colours;
using lanes::Floats;

// The slow fields are worked out only at the corners of cells of this size.
constexpr int kCellWidthPx = 8;
constexpr int kCellHeightPx = 4;
/// Alpha 255 stands for this distance from the shore, or more.
constexpr float kSurfTiles = 2;

constexpr Pixel kDarkGrass = 0x62803a;
constexpr Pixel kLightGrass = 0x849a48;
constexpr Pixel kDryGrass = 0xa4a45a;
constexpr Pixel kWornGrass = 0x989448;
constexpr Pixel kMoss = 0x44502a;
constexpr Pixel kLeafMould = 0x66562f;
constexpr Pixel kDarkDirt = 0x9c8054;
constexpr Pixel kLightDirt = 0xc0a674;
constexpr Pixel kDarkScree = 0x6c665a;
constexpr Pixel kLightScree = 0xa09884;
constexpr Pixel kDarkSand = 0xd0b880;
constexpr Pixel kLightSand = 0xe4d2a0;
constexpr Pixel kWetSand = 0xa48e60;
constexpr Pixel kShallows = 0x62aca0;
constexpr Pixel kOpenWater = 0x347c98;
constexpr Pixel kDeeps = 0x24567c;
constexpr Pixel kFoam = 0xf2f6ec;

/// The fine texture of four pixels.
struct Grain {
    explicit Grain(FourPixels detail)
        : blades{lanes::channel(detail, 0)}, specks{lanes::channel(detail, 8)},
          clumps{lanes::channel(detail, 16)}, relief{lanes::channel(detail, 24) - 0.5f},
          ragged{(clumps - 0.5f) * 0.75f + (blades - 0.5f) * 0.3f} {}

    Floats blades, specks, clumps, relief;
    Floats ragged; ///< Frays the edge between two covers.
};

/// Colours one cell, passing over the covers that none of its corners has.
class CellColourist {
public:
    CellColourist(const GroundSample* upper, const GroundSample* lower)
        : upper_{upper}, lower_{lower}, forest_{most(kForestFloor) > 0.02f},
          dirt_{most(kDirt) > 0.01f}, rock_{most(kRock) > 0.05f}, sand_{most(kSand) > 0.01f},
          water_{most(kShoreTiles) > -0.05f}, land_{least(kShoreTiles) < 0.9f},
          edge_{least(kInsideTiles) < 0.1f} {}

    [[nodiscard]] bool has_water() const { return water_; }
    [[nodiscard]] bool off_map() const { return most(kInsideTiles) < -0.2f; }

    [[nodiscard]] FourPixels colour(int x, int y, const Grain& grain) {
        across_ = (Floats{0.5f, 1.5f, 2.5f, 3.5f} + static_cast<float>(x)) * (1.0f / kCellWidthPx);
        down_ = (static_cast<float>(y) + 0.5f) / kCellHeightPx;
        Colours colours = land_ ? land(grain) : Colours{};
        Floats depth{};
        if (water_) {
            const Floats shore = field(kShoreTiles) + (grain.clumps - 0.5f) * 0.06f;
            const Colours water =
                mix(lanes::mix(kShallows, kOpenWater, lanes::ramp(0.1f, 1.5f, shore)),
                    Colours::of(kDeeps), lanes::ramp(1.2f, 3.6f, shore));
            colours = mix(colours, water,
                          lanes::ramp(-0.03f, 0.05f, shore) *
                              (0.35f + 0.65f * lanes::ramp(0, 0.8f, shore)));
            depth = shore * (1 / kSurfTiles);
        }
        if (edge_) {
            const Floats inside = lanes::ramp(-0.03f, 0.06f, field(kInsideTiles));
            colours = mix(Colours::of(kDarkness), colours, inside);
            depth = inside > 0.9f ? depth : Floats{};
        }
        return colours.pixels() | lanes::bytes(depth) << 24;
    }

private:
    [[nodiscard]] float most(GroundField f) const {
        return std::max({upper_[0][f], upper_[1][f], lower_[0][f], lower_[1][f]});
    }
    [[nodiscard]] float least(GroundField f) const {
        return std::min({upper_[0][f], upper_[1][f], lower_[0][f], lower_[1][f]});
    }
    [[nodiscard]] Floats field(GroundField f) const {
        const float left = upper_[0][f] + (lower_[0][f] - upper_[0][f]) * down_;
        const float right = upper_[1][f] + (lower_[1][f] - upper_[1][f]) * down_;
        return left + (right - left) * across_;
    }

    [[nodiscard]] Colours land(const Grain& g) const {
        using lanes::ramp;
        Colours c = mix(lanes::mix(kDarkGrass, kLightGrass, field(kLushness)),
                        Colours::of(kDryGrass), field(kDryness)) *
                    (0.76f + 0.22f * g.clumps + 0.2f * g.blades + 0.06f * g.specks);
        if (forest_) {
            const Floats cover = field(kForestFloor) * (0.7f + 0.6f * g.clumps);
            c = mix(c, lanes::mix(kMoss, kLeafMould, g.clumps) * (0.8f + 0.4f * g.blades),
                    0.8f * ramp(0.1f, 0.9f, cover));
        }
        if (dirt_) {
            const Floats dirt = field(kDirt);
            const Floats cover = dirt + g.ragged * ramp(0, 0.2f, dirt);
            c = mix(c, Colours::of(kWornGrass) * (0.8f + 0.3f * g.blades),
                    0.5f * ramp(0.05f, 0.5f, cover));
            c = mix(c,
                    lanes::mix(kDarkDirt, kLightDirt, field(kDirtTone)) *
                        (0.94f + 0.11f * g.specks + 0.45f * g.relief),
                    ramp(0.4f, 0.66f, cover));
        }
        if (rock_) {
            c = mix(c,
                    lanes::mix(kDarkScree, kLightScree, g.clumps) *
                        (0.88f + 0.2f * g.specks + g.relief),
                    ramp(0.35f, 0.6f, field(kRock) + g.ragged));
        }
        const Floats slope = field(kSlope);
        c = {c.red * (1 + 0.8f * slope), c.green * (1 + 0.66f * slope),
             c.blue * (1 + 0.3f * slope)};
        if (sand_) {
            const Floats sand = field(kSand);
            const Colours dry = lanes::mix(kDarkSand, kLightSand, g.clumps) *
                                (0.96f + 0.07f * g.specks + 0.2f * g.relief);
            c = mix(c, mix(dry, Colours::of(kWetSand), ramp(-0.42f, 0.02f, field(kShoreTiles))),
                    ramp(0.25f, 0.75f, sand + g.ragged * 4.8f * sand * (1 - sand)));
        }
        return c;
    }

    const GroundSample* upper_;
    const GroundSample* lower_;
    bool forest_, dirt_, rock_, sand_, water_, land_, edge_;
    Floats across_{};
    float down_ = 0;
};

} // namespace

bool colour_ground(Image& image, const GroundFields& fields, Point origin, float zoom) {
    Plane<GroundSample> corners{image.width() / kCellWidthPx + 1,
                                image.height() / kCellHeightPx + 1};
    for (int j = 0; j < corners.height(); ++j) {
        for (int i = 0; i < corners.width(); ++i) {
            const Point offset{static_cast<float>(i * kCellWidthPx),
                               static_cast<float>(j * kCellHeightPx)};
            corners.at(i, j) = fields.at(unproject(origin + offset, zoom));
        }
    }

    const Noise& noise = Noise::tables();
    bool wet = false;
    for (int j = 0; j + 1 < corners.height(); ++j) {
        for (int i = 0; i + 1 < corners.width(); ++i) {
            CellColourist cell{&corners.at(i, j), &corners.at(i, j + 1)};
            const bool off_map = cell.off_map();
            wet = wet || (cell.has_water() && !off_map);
            for (int y = 0; y < kCellHeightPx; ++y) {
                for (int x = 0; x < kCellWidthPx; x += kPixelsAtOnce) {
                    const int column = i * kCellWidthPx + x;
                    const int row = j * kCellHeightPx + y;
                    const Grain grain{load_pixels(noise.detail(static_cast<int>(origin.x) + column,
                                                               static_cast<int>(origin.y) + row))};
                    store_pixels(&image.at(column, row),
                                 off_map ? four_of(kDarkness) : cell.colour(x, y, grain));
                }
            }
        }
    }
    return wet;
}

void stir_water(Pixel* to, const Pixel* still, int count, int x, int y, double seconds) {
    using lanes::ramp;
    constexpr double kDriftPxPerSecond = 9;
    constexpr double kSurfSeconds = 5.5;
    constexpr float kSurfStartTiles = 0.62f;
    const Noise& noise = Noise::tables();
    const auto drift = static_cast<int>(seconds * kDriftPxPerSecond);
    const auto slow_drift = static_cast<int>(seconds * kDriftPxPerSecond * 0.7);
    // A line of surf rises offshore, rolls in and dies on the sand.
    const auto phase = static_cast<float>(std::fmod(seconds / kSurfSeconds, 1.0));
    const float crest_tiles = kSurfStartTiles * (1 - phase);
    const float crest_strength = 3.2f * phase * (1 - phase);

    for (int i = 0; i < count; i += kPixelsAtOnce) {
        const FourPixels ground = load_pixels(still + i);
        if (((still[i] | still[i + 1] | still[i + 2] | still[i + 3]) & kOpaque) == 0) {
            store_pixels(to + i, ground);
            continue;
        }
        const Floats shore = lanes::channel(ground, 24) * kSurfTiles;
        const Floats one = lanes::load(noise.ripples(x + i + drift, y));
        const Floats other = lanes::load(noise.ripples(x + i - slow_drift, y + 101));
        const Floats open = lanes::clamped(shore * 2.5f, 0, 1);
        Floats white = lanes::clamped((one + other - 1.36f) * 1.5f, 0, 0.36f) * open;
        if (still[i] >> 24 < 128 || still[i + 3] >> 24 < 128) {
            const Floats off_crest = (shore - crest_tiles + (other - 0.5f) * 0.16f) * 16;
            white += ramp(0, 0.025f, shore) * (ramp(0.13f, 0.03f, shore) * (0.25f + 0.55f * one) +
                                               lanes::clamped(1 - off_crest * off_crest, 0, 1) *
                                                   crest_strength * one * 0.8f);
        }
        const FourPixels foam = lanes::bytes(white);
        const FourPixels shade = lanes::bytes((0.06f + (other - one) * 0.13f) * open + white);
        store_pixels(to + i, scaled(ground & ~kOpaque, kFullWeight - shade) +
                                 scaled(four_of(kFoam), foam < shade ? foam : shade));
    }
}

} // namespace cohort::game
