#include "assets/sounds/instruments.hpp"
#include "assets/sounds/recipes.hpp"

namespace cohort::sounds {
namespace {

Wave on_horn(std::string_view tune, double beat) {
    Wave wave;
    for (const Note& note : notes_of(tune)) {
        wave.add(horn(note.pitch, note.beats * beat * 0.9), note.beat * beat);
    }
    return wave;
}

Wave picked(Wave (*instrument)(double), std::string_view tune, double beat) {
    Wave wave;
    for (const Note& note : notes_of(tune)) {
        wave.add(instrument(note.pitch), note.beat * beat);
    }
    return wave;
}

Recording nearby(const Wave& wave) {
    return in_hall({wave}, 0.7, 0.2);
}

Recording afar(const Wave& wave) {
    return in_hall({wave}, 1.6, 0.4);
}

Recording alarm_call(Chance& chance) {
    return afar(on_horn("A3 D4:2 A3 D4:5", 0.15).add(drum(98, chance), 0, 0.6));
}

Recording no_housing(Chance& chance) {
    return nearby(picked(lute, "A4 F4 A4 F4", 0.15).add(knock(220, 0.03, chance), 0, 0.5));
}

Recording building_done(Chance& chance) {
    return nearby(knock(470, 0.018, chance)
                      .add(knock(500, 0.018, chance), 0.11)
                      .add(picked(harp, "D4 A4 D5", 0.035), 0.22, 0.6));
}

Recording new_age(Chance& chance) {
    return afar(on_horn("D4 D4:0.5 D4:0.5 A4:2 G4 A4 D5:5", 0.2)
                    .add(on_horn("-:2 D4:2 E4 E4 F#4:5", 0.2), 0, 0.55)
                    .add(on_horn("-:6 D3:5", 0.2), 0, 0.5)
                    .add(drum(73, chance), 0)
                    .add(drum(73, chance), 1.2, 1.2));
}

/// The partials of a church bell: hum, prime, minor third, fifth, octave and above.
Recording town_bell(Chance& chance) {
    constexpr double kPrime = 440;
    const Wave stroke = ring({{kPrime * 0.5, 0.45, 0.4},
                              {kPrime, 0.36, 0.6},
                              {kPrime * 1.004, 0.36, 0.25},
                              {kPrime * 1.19, 0.3, 0.5},
                              {kPrime * 1.5, 0.18, 0.2},
                              {kPrime * 2, 0.26, 0.7},
                              {kPrime * 3.01, 0.13, 0.3},
                              {kPrime * 4.15, 0.08, 0.2}})
                            .add(clink(1400, 0.012, chance), 0, 0.5);
    return afar(Wave{stroke}.add(stroke, 0.43, 0.85).add(stroke, 0.87));
}

Recording triumph(Chance& chance) {
    constexpr double kBeat = 0.24;
    Wave wave = on_horn("A3 D4 F#4 A4:2 F#4 G4 A4 B4:2 C#5:2 D5:7", kBeat)
                    .add(on_horn("-:3 F#4:2 D4 E4 F#4 G4:2 E4:2 F#4:7", kBeat), 0, 0.55)
                    .add(on_horn("-:3 D3:5 G3:2 A3:2 D3:7", kBeat), 0, 0.55)
                    .add(picked(harp, "D4 F#4 A4 D5 F#5 A5 D6", 0.07), 12 * kBeat, 0.3);
    for (const double beat : {3.0, 8.0, 10.0, 11.5, 12.0}) {
        wave.add(drum(73, chance), beat * kBeat, 0.9);
    }
    return afar(wave);
}

Recording lament(Chance& chance) {
    constexpr double kBeat = 0.42;
    return afar(on_horn("A4:2 G4 F4 E4:2 D4:5", kBeat)
                    .add(on_horn("F4:2 D4:2 C#4:2 A3:5", kBeat), 0, 0.5)
                    .add(on_horn("D3:2 A#2:2 A2:2 D3:5", kBeat), 0, 0.5)
                    .add(drum(62, chance), 6 * kBeat)
                    .low(1400));
}

} // namespace

Recipes alert_recipes() {
    return {
        {Sound::Alarm, -15, alarm_call},
        {Sound::Housing, -21, no_housing},
        {Sound::Trained, -28, [](Chance&) { return nearby(picked(harp, "A4 D5", 0.08)); }},
        {Sound::Built, -23, building_done},
        {Sound::Researched, -22,
         [](Chance&) { return nearby(picked(harp, "D4 A4 D5 E5 A5", 0.075)); }},
        {Sound::Age, -16, new_age},
        {Sound::Bell, -18, town_bell},
        {Sound::Flare, -21, [](Chance&) { return afar(picked(chime, "A5 E6 A5 E6", 0.11)); }},
        {Sound::Chat, -26, [](Chance&) { return nearby(picked(chime, "E5 A5", 0.07)); }},
        {Sound::Herald, -21, [](Chance&) { return afar(on_horn("D4 G4:3", 0.2).low(1600)); }},
        {Sound::Lesson, -22, [](Chance&) { return nearby(picked(chime, "D5 F#5 A5", 0.08)); }},
        {Sound::Victory, -15, triumph},
        {Sound::Defeat, -18, lament},
    };
}

} // namespace cohort::sounds
