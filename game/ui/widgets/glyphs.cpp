#include "game/ui/widgets/glyphs.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "game/render/drawing/art.hpp"
#include "game/render/drawing/colours.hpp"
#include "game/ui/widgets/emboss.hpp"

namespace cohort::game::ui {
namespace {

constexpr std::uint32_t kBrass = 0xEDB93C;
constexpr std::uint32_t kOak = 0x96602F;
constexpr std::uint32_t kBone = 0xF1E8D0;
constexpr std::uint32_t kCrimson = 0xCF3B2E;
constexpr std::uint32_t kAzure = 0x3B6FCC;
constexpr std::uint32_t kLeaf = 0x62B544;
constexpr std::uint32_t kSoot = 0x241A14;
constexpr std::size_t kMostGlyphsKept = 1000;

void paint_house(Emboss& e) {
    e.box(kBone, {20, 46}, {80, 90});
    e.box(kOak, {41, 62}, {59, 90});
    e.shape(0xC4502E, {{7, 52}, {50, 10}, {93, 52}}, 1);
}

void paint_hourglass(Emboss& e) {
    e.shape(0xBFDDE6, {{26, 16},
                       {74, 16},
                       {70, 34},
                       {54, 50},
                       {70, 66},
                       {74, 84},
                       {26, 84},
                       {30, 66},
                       {46, 50},
                       {30, 34}});
    e.shape(kBrass, {{33, 82}, {50, 64}, {67, 82}});
    e.stroke(kOak, {{22, 12}, {78, 12}}, 10);
    e.stroke(kOak, {{22, 88}, {78, 88}}, 10);
}

void paint_pointing(Emboss& e, std::uint32_t colour, float degrees) {
    e.turn(degrees);
    e.shape(colour, {{50, 10}, {85, 50}, {63, 50}, {63, 88}, {37, 88}, {37, 50}, {15, 50}}, 1);
}

void paint_star(Emboss& e) {
    e.shape(kBrass, {{50, 7},
                     {62, 37},
                     {94, 39},
                     {69, 59},
                     {77, 90},
                     {50, 73},
                     {23, 90},
                     {31, 59},
                     {6, 39},
                     {38, 37}});
}

void paint_repeat(Emboss& e) {
    e.arc(kLeaf, {50, 54}, 30, 14, -10, 270);
    e.shape(kLeaf, {{48, 5}, {78, 25}, {48, 45}});
}

void paint_cancel(Emboss& e) {
    e.turn(45);
    e.shape(kCrimson,
            {{43, 8},
             {57, 8},
             {57, 43},
             {92, 43},
             {92, 57},
             {57, 57},
             {57, 92},
             {43, 92},
             {43, 57},
             {8, 57},
             {8, 43},
             {43, 43}},
            2);
}

void paint_speech(Emboss& e) {
    e.shape(kBone, {{18, 24}, {82, 24}, {82, 58}, {46, 58}, {28, 80}, {30, 58}, {18, 58}}, 9);
    for (const float x : {31.F, 50.F, 69.F}) {
        e.disc(kOak, {x, 42}, 3);
    }
}

void paint_menu(Emboss& e) {
    for (const float y : {24.F, 50.F, 76.F}) {
        e.stroke(kBrass, {{19, y}, {81, y}}, 13);
    }
}

void paint_pause(Emboss& e) {
    e.box(kBone, {22, 15}, {43, 85}, 2);
    e.box(kBone, {57, 15}, {78, 85}, 2);
}

void paint_chart(Emboss& e) {
    e.box(kAzure, {12, 52}, {34, 88});
    e.box(kBrass, {39, 14}, {61, 88});
    e.box(kCrimson, {66, 36}, {88, 88});
}

void paint_warning(Emboss& e) {
    e.shape(kBrass, {{50, 14}, {89, 84}, {11, 84}}, 5);
    e.stroke(kSoot, {{50, 38}, {50, 60}}, 5);
    e.disc(kSoot, {50, 75}, 3);
}

void paint_pointer(Emboss& e) {
    e.shape(kBrass, {{5, 4}, {60, 50}, {37, 53}, {49, 79}, {37, 84}, {25, 58}, {7, 74}});
}

/// A glyph that is painted here rather than baked.
struct Sign {
    std::string_view name;
    void (*paint)(Emboss& canvas);
};

constexpr Sign kSigns[] = {
    {"star", paint_star},
    {"house", paint_house},
    {"hourglass", paint_hourglass},
    {"repeat", paint_repeat},
    {"cancel", paint_cancel},
    {"speech", paint_speech},
    {"menu", paint_menu},
    {"pause", paint_pause},
    {"chart", paint_chart},
    {"warning", paint_warning},
    {"pointer", paint_pointer},
    {"up", [](Emboss& e) { paint_pointing(e, kLeaf, 0); }},
    {"down", [](Emboss& e) { paint_pointing(e, kCrimson, 180); }},
    {"forward", [](Emboss& e) { paint_pointing(e, kBrass, 90); }},
    {"check", [](Emboss& e) { e.stroke(kLeaf, {{18, 54}, {40, 77}, {83, 22}}, 18); }},
    {"unfold", [](Emboss& e) { e.shape(kBrass, {{18, 32}, {82, 32}, {50, 74}}, 2); }},
    {"stud", [](Emboss& e) { e.shape(kBrass, {{50, 8}, {92, 50}, {50, 92}, {8, 50}}, 2); }},
};

Art& baked_icons() {
    static Art art;
    return art;
}

const Sign* find_sign(std::string_view name) {
    const Sign* found = std::ranges::find(kSigns, name, &Sign::name);
    return found != std::end(kSigns) ? found : nullptr;
}

} // namespace

bool is_glyph(std::string_view name) {
    return find_sign(name) != nullptr || baked_icons().clip("icons", name) != nullptr;
}

const Texture& glyph_texture(std::string_view name, int side_px) {
    if (const Texture* baked = baked_icons().icon("icons", name, player_colour(0), side_px)) {
        return *baked;
    }
    static std::map<std::pair<const Sign*, int>, Texture> painted;
    if (painted.size() > kMostGlyphsKept) {
        painted.clear();
    }
    const Sign* sign = find_sign(is_glyph(name) ? name : "star");
    const auto [entry, is_new] = painted.try_emplace({sign, side_px});
    if (is_new) {
        Emboss canvas{side_px};
        sign->paint(canvas);
        entry->second = Texture{canvas.image()};
    }
    return entry->second;
}

} // namespace cohort::game::ui
