#include "game/widgets/glyph_art.hpp"

namespace cohort::game::ui {
namespace {

using namespace stuff;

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

void paint_eye(Emboss& e) {
    e.shape(kBone, {{8, 50}, {28, 31}, {50, 25}, {72, 31}, {92, 50}, {72, 69}, {50, 75}, {28, 69}},
            2);
    e.disc(kAzure, {50, 50}, 19);
    e.disc(kSoot, {50, 50}, 6);
}

void paint_heart(Emboss& e) {
    e.shape(kCrimson,
            {{50, 80}, {20, 48}, {19, 32}, {32, 25}, {50, 42}, {68, 25}, {81, 32}, {80, 48}}, 9);
}

void paint_hand(Emboss& e) {
    e.stroke(kSkin, {{34, 20}, {37, 56}}, 11);
    e.stroke(kSkin, {{49, 12}, {49, 56}}, 11);
    e.stroke(kSkin, {{64, 17}, {61, 56}}, 11);
    e.stroke(kSkin, {{78, 30}, {72, 58}}, 10);
    e.shape(kSkin, {{15, 54}, {37, 68}, {37, 55}, {72, 56}, {66, 85}, {40, 85}}, 6);
}

void paint_patrol(Emboss& e) {
    for (const float degrees : {0.F, 180.F}) {
        e.turn(degrees);
        e.shape(kSteel, {{14, 22}, {62, 22}, {62, 8}, {92, 29}, {62, 50}, {62, 36}, {14, 36}});
    }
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

void paint_peace(Emboss& e) {
    paint_pointing(e, kSteel, 0);
    e.arc(kCrimson, {50, 50}, 39, 10);
    e.stroke(kCrimson, {{24, 24}, {76, 76}}, 10);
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

constexpr GlyphArt kSigns[] = {
    {"star", paint_star},
    {"eye", paint_eye},
    {"heart", paint_heart},
    {"hand", paint_hand},
    {"patrol", paint_patrol},
    {"repeat", paint_repeat},
    {"cancel", paint_cancel},
    {"peace", paint_peace},
    {"speech", paint_speech},
    {"menu", paint_menu},
    {"pause", paint_pause},
    {"chart", paint_chart},
    {"warning", paint_warning},
    {"pointer", paint_pointer},
    {"up", [](Emboss& e) { paint_pointing(e, kLeaf, 0); }},
    {"down", [](Emboss& e) { paint_pointing(e, kCrimson, 180); }},
    {"back", [](Emboss& e) { paint_pointing(e, kBrass, -90); }},
    {"forward", [](Emboss& e) { paint_pointing(e, kBrass, 90); }},
    {"check", [](Emboss& e) { e.stroke(kLeaf, {{18, 54}, {40, 77}, {83, 22}}, 18); }},
    {"unfold", [](Emboss& e) { e.shape(kBrass, {{18, 32}, {82, 32}, {50, 74}}, 2); }},
    {"stud", [](Emboss& e) { e.shape(kBrass, {{50, 8}, {92, 50}, {50, 92}, {8, 50}}, 2); }},
};

} // namespace

std::span<const GlyphArt> sign_glyphs() {
    return kSigns;
}

} // namespace cohort::game::ui
