#include "game/widgets/glyph_art.hpp"

namespace cohort::game::ui {
namespace {

using namespace stuff;

void paint_food(Emboss& e) {
    e.turn(40);
    e.disc(kBone, {43, 92}, 7);
    e.disc(kBone, {57, 92}, 7);
    e.stroke(kBone, {{50, 60}, {50, 88}}, 11);
    e.shape(0xC4502E, {{44, 26}, {56, 26}, {56, 38}, {50, 50}, {44, 38}}, 21);
}

void paint_wood(Emboss& e) {
    for (const Point end : {Point{23, 72}, {57, 74}, {39, 45}}) {
        e.stroke(kOak, {end, {end.x + 23, end.y - 20}}, 31);
        e.disc(kPine, end, 15);
        e.disc(0xB98A4C, end, 3);
    }
}

void paint_gold(Emboss& e) {
    for (const Point at : {Point{28, 84}, {73, 84}, {50, 52}}) {
        e.shape(
            kBrass,
            {{at.x - 22, at.y}, {at.x - 15, at.y - 28}, {at.x + 15, at.y - 28}, {at.x + 22, at.y}},
            1);
    }
}

void paint_stone(Emboss& e) {
    e.shape(kRock, {{22, 62}, {28, 26}, {52, 13}, {76, 30}, {80, 64}}, 2);
    e.shape(0x8E8B85, {{50, 86}, {54, 58}, {78, 50}, {93, 66}, {88, 86}}, 2);
    e.shape(0xC2BEB4, {{8, 84}, {11, 62}, {32, 52}, {52, 66}, {49, 87}}, 2);
}

void paint_house(Emboss& e) {
    e.box(kBone, {20, 46}, {80, 90});
    e.box(kOak, {41, 62}, {59, 90});
    e.shape(0xC4502E, {{7, 52}, {50, 10}, {93, 52}}, 1);
}

void paint_person(Emboss& e) {
    e.shape(kAzure, {{22, 86}, {30, 66}, {70, 66}, {78, 86}}, 7);
    e.disc(kSkin, {50, 41}, 19);
    e.shape(kPine, {{18, 34}, {36, 24}, {42, 10}, {58, 10}, {64, 24}, {82, 34}}, 2);
}

void paint_axe(Emboss& e) {
    e.turn(30);
    e.stroke(kOak, {{54, 10}, {54, 96}}, 10);
    e.shape(kSteel, {{66, 20}, {66, 36}, {44, 38}, {24, 54}, {16, 30}, {22, 8}, {44, 19}}, 1);
}

void paint_pick(Emboss& e) {
    e.turn(35);
    e.stroke(kOak, {{50, 10}, {50, 98}}, 10);
    e.shape(kSteel,
            {{8, 38}, {26, 18}, {50, 11}, {74, 18}, {92, 38}, {70, 28}, {50, 26}, {30, 28}});
}

void paint_hammer(Emboss& e) {
    e.turn(35);
    e.stroke(kOak, {{50, 12}, {50, 96}}, 11);
    e.box(kSteel, {22, 12}, {78, 40}, 3);
}

void paint_wheat(Emboss& e) {
    e.turn(20);
    e.stroke(0xB9A23C, {{50, 30}, {50, 96}}, 6);
    e.stroke(kBrass, {{50, 10}, {50, 24}}, 13);
    for (const float y : {38.F, 55.F, 72.F}) {
        e.stroke(kBrass, {{30, y - 13}, {42, y}}, 13);
        e.stroke(kBrass, {{70, y - 13}, {58, y}}, 13);
    }
}

void paint_basket(Emboss& e) {
    e.arc(kOak, {50, 46}, 32, 7, 180, 360);
    for (const float x : {34.F, 66.F, 50.F}) {
        e.disc(kCrimson, {x, 45}, 11);
    }
    e.shape(kPine, {{14, 52}, {86, 52}, {74, 88}, {26, 88}}, 2);
    e.stroke(kOak, {{22, 70}, {78, 70}}, 4);
}

void paint_wheel(Emboss& e) {
    for (const float degrees : {0.F, 60.F, 120.F}) {
        e.turn(degrees);
        e.stroke(kPine, {{50, 14}, {50, 86}}, 7);
    }
    e.arc(kOak, {50, 50}, 37, 12);
    e.disc(kIron, {50, 50}, 10);
}

void paint_gear(Emboss& e) {
    for (const float degrees : {0.F, 45.F, 90.F, 135.F}) {
        e.turn(degrees);
        e.box(kIron, {42, 7}, {58, 93}, 2);
    }
    e.disc(kSteel, {50, 50}, 31);
    e.disc(kSoot, {50, 50}, 10);
}

void paint_book(Emboss& e) {
    e.box(0x8E2A24, {6, 26}, {94, 84}, 2);
    e.shape(kBone, {{12, 20}, {34, 17}, {49, 26}, {49, 78}, {34, 72}, {12, 75}});
    e.shape(kBone, {{88, 20}, {66, 17}, {51, 26}, {51, 78}, {66, 72}, {88, 75}});
    for (const float y : {35.F, 47.F, 59.F}) {
        e.stroke(kPine, {{21, y}, {40, y + 1}}, 1);
        e.stroke(kPine, {{79, y}, {60, y + 1}}, 1);
    }
}

void paint_scales(Emboss& e) {
    e.stroke(kBrass, {{50, 14}, {50, 84}}, 7);
    e.box(kBrass, {32, 82}, {68, 91}, 2);
    for (const float x : {22.F, 78.F}) {
        e.stroke(kBone, {{x - 13, 58}, {x, 27}, {x + 13, 58}}, 2);
        e.shape(kBrass, {{x - 17, 58}, {x + 17, 58}, {x + 9, 70}, {x - 9, 70}});
    }
    e.stroke(kBrass, {{20, 26}, {80, 26}}, 7);
}

void paint_bell(Emboss& e) {
    e.arc(kIron, {50, 15}, 7, 5);
    e.disc(kIron, {50, 83}, 10);
    e.shape(kBrass,
            {{15, 76}, {27, 60}, {31, 32}, {42, 22}, {58, 22}, {69, 32}, {73, 60}, {85, 76}}, 3);
}

void paint_crown(Emboss& e) {
    e.shape(kBrass, {{18, 76}, {10, 30}, {33, 50}, {50, 20}, {67, 50}, {90, 30}, {82, 76}}, 1);
    e.box(kBrass, {16, 72}, {84, 85}, 2);
    e.disc(kCrimson, {50, 57}, 7);
}

void paint_boot(Emboss& e) {
    e.shape(kOak, {{26, 20}, {54, 20}, {54, 55}, {84, 70}, {86, 82}, {24, 82}}, 4);
    e.box(kPine, {18, 10}, {62, 28}, 3);
    e.stroke(kSoot, {{22, 87}, {88, 87}}, 5);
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

constexpr GlyphArt kGoods[] = {
    {"food", paint_food},
    {"wood", paint_wood},
    {"gold", paint_gold},
    {"stone", paint_stone},
    {"house", paint_house},
    {"person", paint_person},
    {"axe", paint_axe},
    {"pick", paint_pick},
    {"hammer", paint_hammer},
    {"wheat", paint_wheat},
    {"basket", paint_basket},
    {"wheel", paint_wheel},
    {"gear", paint_gear},
    {"book", paint_book},
    {"scales", paint_scales},
    {"bell", paint_bell},
    {"crown", paint_crown},
    {"boot", paint_boot},
    {"hourglass", paint_hourglass},
};

} // namespace

std::span<const GlyphArt> goods_glyphs() {
    return kGoods;
}

} // namespace cohort::game::ui
