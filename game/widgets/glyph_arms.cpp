#include "game/widgets/glyph_art.hpp"

namespace cohort::game::ui {
namespace {

using namespace stuff;

void paint_blade(Emboss& e, float degrees) {
    e.turn(degrees);
    e.shape(kSteel, {{50, -8}, {58, 6}, {58, 72}, {42, 72}, {42, 6}});
    e.stroke(kOak, {{50, 76}, {50, 94}}, 9);
    e.stroke(kBrass, {{33, 73}, {67, 73}}, 8);
    e.disc(kBrass, {50, 98}, 6);
}

void paint_swords(Emboss& e) {
    paint_blade(e, -45);
    paint_blade(e, 45);
}

void paint_spear(Emboss& e) {
    e.turn(45);
    e.stroke(kOak, {{50, 30}, {50, 106}}, 8);
    e.shape(kSteel, {{50, -10}, {63, 24}, {50, 42}, {37, 24}});
    e.stroke(kCrimson, {{44, 45}, {56, 45}}, 7);
}

void paint_shield(Emboss& e) {
    e.shape(kSteel, {{16, 13}, {84, 13}, {84, 48}, {72, 74}, {50, 92}, {28, 74}, {16, 48}}, 2);
    e.shape(kAzure, {{24, 21}, {76, 21}, {76, 47}, {66, 68}, {50, 82}, {34, 68}, {24, 47}});
    e.disc(kBrass, {50, 45}, 10);
}

void paint_helmet(Emboss& e) {
    e.shape(kSteel,
            {{24, 84}, {24, 38}, {34, 20}, {50, 13}, {66, 20}, {76, 38}, {76, 84}, {50, 89}}, 4);
    e.stroke(kSoot, {{30, 50}, {70, 50}}, 6);
    e.stroke(kBrass, {{50, 14}, {50, 72}}, 8);
}

void paint_arrow(Emboss& e) {
    e.turn(45);
    e.shape(kCrimson, {{50, 70}, {62, 82}, {62, 102}, {50, 92}, {38, 102}, {38, 82}});
    e.stroke(kPine, {{50, 18}, {50, 96}}, 6);
    e.shape(kSteel, {{50, -8}, {65, 26}, {50, 20}, {35, 26}});
}

void paint_bow(Emboss& e) {
    e.turn(45);
    e.stroke(kBone, {{5, 52}, {50, 76}, {95, 52}}, 2);
    e.arc(kOak, {50, 80}, 54, 10, 212, 328);
    e.stroke(kPine, {{50, 10}, {50, 82}}, 5);
    e.shape(kSteel, {{50, -8}, {60, 16}, {40, 16}});
}

void paint_horseshoe(Emboss& e) {
    e.arc(kSteel, {50, 52}, 31, 19, -48, 228);
    for (const float degrees : {-100.F, -50.F, 0.F, 50.F, 100.F}) {
        e.turn(degrees);
        e.disc(kSoot, {50, 82}, 0.8F);
    }
}

void paint_tower(Emboss& e) {
    e.shape(kRock, {{26, 92}, {31, 36}, {69, 36}, {74, 92}});
    e.shape(kRock, {{20, 40},
                    {20, 9},
                    {34, 9},
                    {34, 21},
                    {43, 21},
                    {43, 9},
                    {57, 9},
                    {57, 21},
                    {66, 21},
                    {66, 9},
                    {80, 9},
                    {80, 40}});
    e.stroke(kSoot, {{50, 56}, {50, 72}}, 6);
}

void paint_wall(Emboss& e) {
    for (const float x : {8.F, 39.F, 70.F}) {
        e.box(kRock, {x, 18}, {x + 22, 38});
    }
    for (const float x : {8.F, 51.F}) {
        e.box(kRock, {x, 41}, {x + 41, 61});
    }
    for (const float x : {8.F, 37.F, 66.F}) {
        e.box(kRock, {x, 64}, {x + 26, 84});
    }
}

void paint_flame(Emboss& e) {
    e.shape(0xE8581F,
            {{52, 8},
             {66, 34},
             {74, 28},
             {81, 62},
             {70, 84},
             {50, 91},
             {30, 84},
             {19, 62},
             {28, 36},
             {37, 44}},
            2);
    e.shape(0xFFD84A, {{50, 52}, {60, 72}, {50, 83}, {40, 72}}, 4);
}

void paint_target(Emboss& e) {
    e.disc(kCrimson, {50, 50}, 41);
    e.disc(kBone, {50, 50}, 27);
    e.disc(kCrimson, {50, 50}, 12);
}

void paint_flag(Emboss& e) {
    e.shape(kCrimson, {{26, 15}, {50, 12}, {90, 20}, {74, 36}, {90, 54}, {50, 48}, {26, 53}});
    e.stroke(kPine, {{23, 12}, {23, 91}}, 7);
    e.disc(kBrass, {23, 11}, 6);
}

void paint_skull(Emboss& e) {
    e.box(kBone, {33, 60}, {67, 90}, 5);
    e.box(kBone, {16, 10}, {84, 72}, 27);
    e.disc(kSoot, {36, 45}, 8);
    e.disc(kSoot, {64, 45}, 8);
    e.shape(kSoot, {{50, 57}, {53, 64}, {47, 64}});
    e.stroke(kSoot, {{44, 79}, {44, 88}}, 0.5F);
    e.stroke(kSoot, {{56, 79}, {56, 88}}, 0.5F);
}

void paint_doorway(Emboss& e) {
    e.box(kRock, {38, 10}, {93, 90}, 3);
    e.shape(kSoot, {{52, 88}, {52, 40}, {59, 28}, {72, 28}, {79, 40}, {79, 88}});
}

void paint_enter(Emboss& e) {
    paint_doorway(e);
    e.shape(kLeaf, {{6, 52}, {38, 52}, {38, 37}, {68, 61}, {38, 85}, {38, 70}, {6, 70}});
}

void paint_leave(Emboss& e) {
    paint_doorway(e);
    e.shape(kBrass, {{66, 52}, {34, 52}, {34, 37}, {4, 61}, {34, 85}, {34, 70}, {66, 70}});
}

constexpr GlyphArt kArms[] = {
    {"sword", [](Emboss& e) { paint_blade(e, 45); }},
    {"swords", paint_swords},
    {"spear", paint_spear},
    {"shield", paint_shield},
    {"helmet", paint_helmet},
    {"arrow", paint_arrow},
    {"bow", paint_bow},
    {"horseshoe", paint_horseshoe},
    {"tower", paint_tower},
    {"wall", paint_wall},
    {"flame", paint_flame},
    {"target", paint_target},
    {"flag", paint_flag},
    {"skull", paint_skull},
    {"enter", paint_enter},
    {"leave", paint_leave},
};

} // namespace

std::span<const GlyphArt> arms_glyphs() {
    return kArms;
}

} // namespace cohort::game::ui
